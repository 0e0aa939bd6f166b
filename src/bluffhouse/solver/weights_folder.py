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
    """Return the game at each table size up to its own, smallest first.

    Where players can drop out, a solver needs the weights of the smaller tables too.
    """
    return tuple(replace(game, players=count) for count in game.player_counts if count <= game.players)


def own(game: Game) -> Path:
    """Return the path at which `bluffhouse train` puts the user's own weights for a game and its rules."""
    return _paths(game, os.environ.get("BLUFFHOUSE_WEIGHTS"))[0]


@lru_cache(maxsize=64)
def shipped(game: Game, version: int = NEWEST) -> Path:
    """Return the path of the package's weights for a game and table size. They are for the default rules."""
    newest = _paths(game, None)[1]
    older = newest.with_stem(f"{newest.stem}-v{version}")
    return older if older.exists() else newest


def find(game: Game, version: int = NEWEST) -> Path:
    """Return the path of the weights to play with: the user's for these rules, or else the shipped."""
    return own(game) if has_own(game) else shipped(game, version)


def is_trained(game: Game) -> bool:
    """Whether there are weights that were trained for exactly this game's rules."""
    return not game.house_rules or has_own(game)


def has_own(game: Game) -> bool:
    """Whether the user has trained weights of their own for this game and its rules."""
    return os.access(own(game), os.F_OK)  # `exists` raises in a data folder that is someone else's.


@lru_cache(maxsize=64)
def _paths(game: Game, folder: str | None) -> tuple[Path, Path]:
    """Return the paths of a game's own weights, in `folder` or the data folder, and of its shipped ones."""
    name = f"{game.name}-{game.players}"
    rules = json.dumps(game.house_rules, sort_keys=True).encode()
    suffix = "-" + hashlib.sha256(rules).hexdigest()[:10] if game.house_rules else ""
    shipped = Path(games.folder(game.name, "solver") or "", "trained")
    own = Path(folder or user_data_path("bluffhouse") / "weights")
    return own / f"{name}{suffix}.npz", shipped / f"{name}.npz"
