"""Writing to the terminal, in the reader's language. Users' text is never read as markup."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from bluffhouse import games, records
from bluffhouse.core import Game, Message
from bluffhouse.locales import system_language

GameName = Annotated[str, typer.Argument(metavar="GAME", help="all-in or gambler.")]
Players = Annotated[int | None, typer.Option(help="How many play. Default: the fewest.")]
RulesFile = Annotated[Path | None, typer.Option("--rules", metavar="FILE", help="House rules, as TOML.")]

console = Console(markup=False, highlight=False, emoji=False)
errors = Console(markup=False, highlight=False, emoji=False, stderr=True)


def words(what: Message | str, names: Sequence[str] = ()) -> str:
    return what if isinstance(what, str) else what.text(system_language(), names)


def say(what: Message | str, names: Sequence[str] = (), style: str | None = None) -> None:
    console.print(words(what, names), style=style, soft_wrap=True)


def complain(what: Message, names: Sequence[str] = ()) -> None:
    errors.print(words(what, names), style="red", soft_wrap=True)


def chosen_game(name: str, players: int | None, rules: Path | None) -> Game:
    """The game that GAME, `--players` and `--rules` ask for."""
    game = games.load(name, players)
    return game if rules is None else records.read_rules(rules, game.name, players)
