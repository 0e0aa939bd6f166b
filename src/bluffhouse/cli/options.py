"""The arguments and flags that several commands share."""

import re
from pathlib import Path
from typing import Annotated

import typer

from bluffhouse import bots, records
from bluffhouse.core import Game, Refusal, games, message
from bluffhouse.core.errors import quoted

BOTS = f"{', '.join(bots.names())}, or your own as module:Class"
GAMES = "all-in, gambler, or a configuration such as all-in-small-v0."
GameName = Annotated[str, typer.Argument(metavar="GAME", help=GAMES)]
GameFlag = Annotated[str, typer.Option("--game", metavar="GAME", help=GAMES)]
Players = Annotated[int | None, typer.Option(metavar="N", help="How many play. Default: the fewest.")]
RulesFile = Annotated[Path | None, typer.Option("--rules", metavar="FILE", help="House rules, as TOML.")]
Seed = Annotated[int, typer.Option(min=0, metavar="N", help="The same seed gives the same results.")]
Workers = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Processes to use. Default: one for each core.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster, and not on this machine.")
]


def is_configuration(name: str) -> bool:
    """Whether a game's name is that of a research configuration, such as `all-in-small-v0`."""
    return bool(re.search(r"-v\d+$", name))


def chosen_game(name: str, players: int | None, rules: Path | None) -> Game:
    """Return the game that GAME, `--players` and `--rules` ask for."""
    if is_configuration(name):
        from bluffhouse.adapters import encoding  # It loads NumPy, which the terminal does without.

        if rules is not None:
            raise Refusal(message("terminal.error.configuration", name=quoted(name)))
        return encoding.load(name, players)
    game = games.load(name, players)
    return game if rules is None else records.read_rules(rules, game.name, players)
