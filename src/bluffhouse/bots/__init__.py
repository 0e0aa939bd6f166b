"""The players, from random to expert. Importing this loads neither NumPy nor Numba."""

from importlib import import_module
from typing import NamedTuple

from bluffhouse.bots.base import Bot
from bluffhouse.core import unknown
from bluffhouse.solver.weights_folder import NEWEST

__all__ = ["Bot", "load", "names"]


NICKNAMES = ("Fox", "Owl", "Crow", "Otter")  # What bots are called at a table.


class _Entry(NamedTuple):
    """Where a bot's class is, so that it is imported only when it is asked for."""

    module: str
    class_name: str
    needs_solver: bool = False


_BOTS = {
    "random": _Entry("base", "RandomBot"),
    "casual": _Entry("casual", "CasualBot"),
    "student": _Entry("student", "StudentBot"),
    "sharp": _Entry("expert", "SharpBot", needs_solver=True),
    "expert": _Entry("expert", "ExpertBot", needs_solver=True),
    "bluffer": _Entry("characters", "BlufferBot", needs_solver=True),
    "mule": _Entry("characters", "MuleBot", needs_solver=True),
    "hunter": _Entry("characters", "HunterBot", needs_solver=True),
    "reader": _Entry("reader", "ReaderBot", needs_solver=True),
}


def names() -> list[str]:
    """Return the names of the built-in bots."""
    return list(_BOTS)


def needs_solver(name: str) -> bool:
    """Whether a bot compiles code and thinks hard, so that a server runs it in another process."""
    return _BOTS[versioned(name)[0]].needs_solver


def load(name: str, seed: int | None = None) -> Bot:
    """Make a bot by name, such as `expert`, or `expert-v0` for one version. With a seed, its draws repeat."""
    plain, version = versioned(name)
    entry = _BOTS[plain]
    bot_class = getattr(import_module(f"{__name__}.{entry.module}"), entry.class_name)
    bot: Bot = bot_class(seed, version) if entry.needs_solver else bot_class(seed)
    return bot


def versioned(name: str) -> tuple[str, int]:
    """Split a name such as `expert-v0` into the plain name and the version, or else the newest version."""
    for plain, entry in _BOTS.items():
        newest = NEWEST if entry.needs_solver else 0
        versions = {plain: newest} | {f"{plain}-v{version}": version for version in range(newest + 1)}
        if name in versions:
            return plain, versions[name]
    raise unknown("bot", name, [*_BOTS, *(f"expert-v{version}" for version in range(NEWEST + 1))])
