"""What `--help` prints.

Typer's own page shows Python's types, such as `<bool>` beside a flag that takes no value, and ranges such as
`[0<=x<=65535]`. This one shows only what a person types, what it does, and its default.
"""

from collections.abc import Iterable
from typing import Any

from rich.padding import Padding
from rich.table import Column, Table
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from bluffhouse.cli.terminal import console


class Command(TyperCommand):
    """A subcommand with our help page."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """Return the words that follow the command's name in its line of usage."""
        return ["[OPTIONS]", *(_as_typed(each) for each in self.params if isinstance(each, TyperArgument))]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        """Print the subcommand's help page."""
        _print_page(self, ctx)


class Group(TyperGroup):
    """The bare `bluffhouse` command, whose help page also lists the subcommands."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """Return the words that follow `bluffhouse` in its line of usage."""
        return ["[OPTIONS]", "[COMMAND]"]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        """Print the help page, with the first line of each subcommand's own."""
        _print_page(self, ctx)
        summaries = {name: (each.help or "").partition("\n")[0] for name, each in self.commands.items()}
        _print_section("Commands", summaries.items())


def _print_page(command: Command | Group, context: Any) -> None:
    """Print a command's usage, its docstring, and a row for each of its arguments and options."""
    console.print("Usage:", context.command_path, *command.collect_usage_pieces(context), style="bold")
    console.print(f"\n{command.help}", soft_wrap=True)
    parameters = command.get_params(context)
    arguments = [each for each in parameters if isinstance(each, TyperArgument)]
    options = [each for each in parameters if isinstance(each, TyperOption)]
    if arguments:
        _print_section("Arguments", [(_as_typed(each), each.help or "") for each in arguments])
    _print_section("Options", [(_as_typed(each), _description(each)) for each in options])


def _print_section(heading: str, rows: Iterable[tuple[str, str]]) -> None:
    """Print a heading, and under it two columns: what to type, and what it does."""
    table = Table.grid(Column(style="cyan", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for row in rows:
        table.add_row(*row)
    console.print(f"\n{heading}:", style="bold")
    console.print(Padding.indent(table, 2))


def _as_typed(parameter: TyperArgument | TyperOption) -> str:
    """Return a parameter as it is typed: `GAME`, `BOT...`, `--port N` or `--corrected, --raw`."""
    if isinstance(parameter, TyperArgument):
        return f"{parameter.metavar}{'' if parameter.nargs == 1 else '...'}"
    flags = ", ".join([*parameter.opts, *parameter.secondary_opts])
    return flags if parameter.is_flag else f"{flags} {parameter.metavar}"


def _description(option: TyperOption) -> str:
    """Return an option's help, with its default and its environment variable if it has them."""
    sentences = [option.help or ""]
    if not option.is_flag and option.default is not None:
        sentences.append(f"Default: {option.default}.")
    if option.envvar:
        sentences.append(f"Or set {option.envvar}.")
    return " ".join(sentences)
