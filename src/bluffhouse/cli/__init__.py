"""The `bluffhouse` command. Each module here that has a function `command` is a subcommand.

That function's docstring is its `--help`: a line that says what it does, and at the end `Examples:` with an
indented command line for each. A test parses them.
"""

import io
import os
import pkgutil
import sys
from importlib import import_module, metadata
from typing import TYPE_CHECKING, Annotated

from bluffhouse.cli import interrupts
from bluffhouse.core import Refusal, unknown
from bluffhouse.locales import LANGUAGES, nearest_language

if TYPE_CHECKING:
    import typer


def application() -> "typer.Typer":
    """Build the Typer application, with a subcommand for each module here that has a `command`."""
    import typer  # Late, like the terminal below, so that an early Ctrl-C is already watched for.

    from bluffhouse.cli.help_pages import Command, Group

    app = typer.Typer(cls=Group, add_completion=False, pretty_exceptions_enable=False)
    for module in pkgutil.iter_modules(__path__):
        command = getattr(import_module(f"{__name__}.{module.name}"), "command", None)
        if command:
            app.command(module.name, cls=Command)(command)

    @app.callback(invoke_without_command=True)
    def start(
        context: typer.Context,
        lang: Annotated[
            str | None, typer.Option(metavar="TAG", help="en, zh-Hant, vi or ja. Default: your locale's.")
        ] = None,
        version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
    ) -> None:
        """Play, learn and study All In and Gambler × Gamble!

        With no command, serve the page. Each command has its own --help.

        Examples:
          bluffhouse
          bluffhouse play all-in
          bluffhouse --lang ja replay game.toml
        """
        if version:
            print(f"bluffhouse {metadata.version('bluffhouse')}")
            raise typer.Exit
        if lang is not None:
            if nearest_language(lang) is None:
                raise unknown("language", lang, LANGUAGES)
            os.environ["BLUFFHOUSE_LANG"] = lang
        if context.invoked_subcommand is None:
            serve = typer.main.get_group(app).commands["serve"]
            serve.invoke(serve.make_context("serve", [], context))  # This reads its environment variables.

    return app


def main() -> None:
    """Run the command that the program's arguments name. Bad input ends it with one line and status 1."""
    _set_stream_encodings()
    interrupts.watch()
    try:
        with interrupts.stoppable():
            application()(prog_name="bluffhouse")
    except Refusal as error:
        from bluffhouse.cli import terminal

        terminal.complain(error.reason)
        sys.exit(1)


def _set_stream_encodings() -> None:
    """Make each standard stream UTF-8 if it is a file or a pipe. A terminal keeps its own encoding.

    Windows would give them its ANSI code page, which lacks most of the world's letters.
    """
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            # A name that the terminal cannot show is no reason to stop.
            stream.reconfigure(encoding=encoding, errors="replace")
    if sys.stderr and not sys.stderr.isatty():
        os.environ["PYTHONIOENCODING"] = "utf-8"  # For worker processes, which write there too.
