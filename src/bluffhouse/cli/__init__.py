"""The `bluffhouse` command. Each module here that has a function `command` is a subcommand."""

import os
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from bluffhouse.cli import terminal
from bluffhouse.core import Refusal, unknown
from bluffhouse.locales import LANGUAGES, nearest_language

EXAMPLES = "Examples: `bluffhouse`, `bluffhouse play all-in`, `bluffhouse --lang ja replay game.toml`."


def _app() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, epilog=EXAMPLES)
    for module in pkgutil.iter_modules(__path__):
        if command := getattr(import_module(f"{__name__}.{module.name}"), "command", None):
            app.command(module.name)(command)

    @app.callback(invoke_without_command=True)
    def options(
        context: typer.Context,
        lang: Annotated[
            str | None, typer.Option(help="en, zh-Hant, vi or ja. Default: your locale's.")
        ] = None,
    ) -> None:
        """Play, learn and study All In and Gambler × Gamble! With no command, serve the page."""
        if lang is not None:
            if nearest_language(lang) is None:
                raise unknown("language", lang, LANGUAGES)
            os.environ["BLUFFHOUSE_LANG"] = lang
        if context.invoked_subcommand is None:
            serve = typer.main.get_group(app).commands["serve"]
            serve.invoke(serve.make_context("serve", [], context))  # This reads its environment variables.

    return app


def main() -> None:
    for stream in (sys.stdin, sys.stdout):  # A name that the terminal cannot show is no reason to stop.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    try:
        _app()(prog_name="bluffhouse")
    except Refusal as error:
        terminal.complain(error.reason)
        sys.exit(1)
