"""The players, from random to expert. Importing this loads neither NumPy nor Numba."""

from importlib import import_module
from typing import NamedTuple

from bluffhouse.bots.base import Bot
from bluffhouse.core import unknown
from bluffhouse.solver.weights_folder import NEWEST

__all__ = ["Bot", "load", "names"]


NICKNAMES = ("Fox", "Owl", "Crow", "Otter")  # What bots are called at a table.


class _Entry(NamedTuple):
    module: str
    kind: str
    needs_solver: bool = False


_BOTS = {
    "random": _Entry("base", "RandomBot"),
    "casual": _Entry("casual", "CasualBot"),
    "sharp": _Entry("expert", "SharpBot", needs_solver=True),
    "expert": _Entry("expert", "ExpertBot", needs_solver=True),
    "bluffer": _Entry("characters", "BlufferBot", needs_solver=True),
    "mule": _Entry("characters", "MuleBot", needs_solver=True),
    "hunter": _Entry("characters", "HunterBot", needs_solver=True),
    "reader": _Entry("reader", "ReaderBot", needs_solver=True),
}


def names() -> list[str]:
    return list(_BOTS)


def needs_solver(name: str) -> bool:
    """Whether a bot compiles code and thinks hard, so that a server runs it in another process."""
    return _BOTS[versioned(name)[0]].needs_solver


def load(name: str, seed: int | None = None) -> Bot:
    """A bot by name, such as `expert`, or `expert-v0` for one version. With a seed, its draws repeat."""
    plain, version = versioned(name)
    module, kind, solves = _BOTS[plain]
    bot: Bot = getattr(import_module(f"{__name__}.{module}"), kind)(seed, *[version] * solves)
    return bot


def versioned(name: str) -> tuple[str, int]:
    """A bot's plain name and its version. A name without one means the newest."""
    for plain, entry in _BOTS.items():
        versions = range(1 + NEWEST * entry.needs_solver)
        known = {plain: versions[-1]} | {f"{plain}-v{version}": version for version in versions}
        if name in known:
            return plain, known[name]
    raise unknown("bot", name, [*_BOTS, *(f"expert-v{version}" for version in range(NEWEST + 1))])
