"""Each round solved when it arises, given learned values between rounds. `docs/solver.md` explains.

Importing this loads neither NumPy nor Numba: a game's model is imported when it is asked for.
"""

from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from bluffhouse.core import Game, Refusal, message
from bluffhouse.solver import shelf

if TYPE_CHECKING:
    from bluffhouse.solver.model import Model

_MODELS = {"all-in": ("all_in.model", "AllInModel"), "gambler": ("gambler.model", "GamblerModel")}


def games() -> list[str]:
    """The games that can be solved."""
    return list(_MODELS)


def model_type(game: Game) -> type["Model"]:
    if game.name not in _MODELS:
        raise Refusal(message("solver.no-model", game=game.name))
    module, name = _MODELS[game.name]
    kind: type[Model] = getattr(import_module(f"{__name__}.{module}"), name)
    return kind


def load(game: Game) -> "Model":
    """The game's solver, with the best weights at hand. Callers share it, and so its solutions."""
    paths = tuple([shelf.find(table) for table in shelf.tables(game)])
    return _load(game, paths, tuple([path.exists() and path.stat().st_mtime_ns for path in paths]))


@lru_cache(maxsize=8)
def _load(game: Game, paths: tuple[Path, ...], written: tuple[int, ...]) -> "Model":
    """`written` is part of the key, so that a file that was trained again is read again."""
    from bluffhouse.solver import weights

    kind, tables = model_type(game), shelf.tables(game)
    networks = {
        table.players: weights.read(path, table, kind.blank(table.players)).network
        for table, path in zip(tables, paths, strict=True)
    }
    return kind(game, networks)
