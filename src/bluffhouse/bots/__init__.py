"""The players, from random to expert. Importing this loads neither NumPy nor Numba."""

from importlib import import_module
from typing import NamedTuple

from bluffhouse.bots.base import Bot
from bluffhouse.core import unknown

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
}


def names() -> list[str]:
    return list(_BOTS)


def needs_solver(name: str) -> bool:
    """Whether a bot compiles code and thinks hard, so that a server runs it in another process."""
    return _entry(name).needs_solver


def load(name: str, seed: int | None = None) -> Bot:
    """A bot by name. With a seed, its draws repeat."""
    entry = _entry(name)
    bot: Bot = getattr(import_module(f"{__name__}.{entry.module}"), entry.kind)(seed)
    return bot


def _entry(name: str) -> _Entry:
    if name not in _BOTS:
        raise unknown("bot", name, _BOTS)
    return _BOTS[name]
