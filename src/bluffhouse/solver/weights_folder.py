"""Where weights are kept: those for the default rules in the package, and a user's own beside their data."""

import hashlib
import json
import os
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from platformdirs import user_data_path

from bluffhouse.core import Game, games

NEWEST = 1  # The expert's version. Each has its settings in the solvers, and may have weights of its own.


@lru_cache(maxsize=64)
def tables(game: Game) -> tuple[Game, ...]:
    """The game, after each smaller table. Where players drop out, it needs the values of those too."""
    return tuple(replace(game, players=count) for count in game.player_counts if count <= game.players)


def own(game: Game) -> Path:
    """Where `bluffhouse train` puts the weights for a game."""
    return _paths(game, os.environ.get("BLUFFHOUSE_WEIGHTS"))[0]


@lru_cache(maxsize=64)
def shipped(game: Game, version: int = NEWEST) -> Path:
    """The package's weights for this game and table, which are for the default rules."""
    newest = _paths(game, None)[1]
    return older if (older := newest.with_stem(f"{newest.stem}-v{version}")).exists() else newest


def find(game: Game, version: int = NEWEST) -> Path:
    """The user's weights for these very rules, or else the shipped ones."""
    return own(game) if has_own(game) else shipped(game, version)


def is_trained(game: Game) -> bool:
    return not game.house_rules or has_own(game)


def has_own(game: Game) -> bool:
    return os.access(own(game), os.F_OK)  # `exists` raises in a data folder that is someone else's.


@lru_cache(maxsize=64)
def _paths(game: Game, folder: str | None) -> tuple[Path, Path]:
    rules, name = json.dumps(game.house_rules, sort_keys=True).encode(), f"{game.name}-{game.players}"
    suffix = "-" + hashlib.sha256(rules).hexdigest()[:10] if game.house_rules else ""
    shipped = Path(games.folder(game.name, "solver") or "", "trained")
    own = Path(folder or user_data_path("bluffhouse") / "weights")
    return own / f"{name}{suffix}.npz", shipped / f"{name}.npz"
