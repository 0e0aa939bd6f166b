"""The arguments and flags that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from bluffhouse import bots, games, records
from bluffhouse.core import Game

BOTS = f"{', '.join(bots.names())}, or your own as module:Class"

GameName = Annotated[str, typer.Argument(metavar="GAME", help="all-in or gambler.")]
Players = Annotated[int | None, typer.Option(metavar="N", help="How many play. Default: the fewest.")]
RulesFile = Annotated[Path | None, typer.Option("--rules", metavar="FILE", help="House rules, as TOML.")]
Seed = Annotated[int, typer.Option(min=0, metavar="N", help="The same seed gives the same results.")]
Workers = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Processes to use. Default: one for each core.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster, and not on this machine.")
]


def chosen_game(name: str, players: int | None, rules: Path | None) -> Game:
    """The game that GAME, `--players` and `--rules` ask for."""
    game = games.load(name, players)
    return game if rules is None else records.read_rules(rules, game.name, players)
