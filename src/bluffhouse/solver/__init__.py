"""Each round solved when it arises, given learned values between rounds. `docs/solver.md` explains.

Importing this loads neither NumPy nor Numba: a game's model is imported when it is asked for.
"""

from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from bluffhouse.core import Game
from bluffhouse.solver import weights_folder
from bluffhouse.solver.registry import MODEL

if TYPE_CHECKING:
    from bluffhouse.solver.model import Model

__all__ = ["MODEL", "load"]


def load(game: Game, version: int = weights_folder.NEWEST) -> "Model":
    """The game's solver, with the best weights at hand. Callers share it, and so its solutions."""
    paths = tuple([weights_folder.find(table, version) for table in weights_folder.tables(game)])
    return _load(game, version, paths, tuple([path.exists() and path.stat().st_mtime_ns for path in paths]))


@lru_cache(maxsize=6)
def _load(game: Game, version: int, paths: tuple[Path, ...], written: tuple[int, ...]) -> "Model":
    """`written` is part of the key, so that a file that was trained again is read again."""
    from bluffhouse.solver import weights

    kind, files = MODEL.of(game.name), zip(weights_folder.tables(game), paths, strict=True)
    return kind(game, {table.players: weights.read(path, table).network for table, path in files}, version)
