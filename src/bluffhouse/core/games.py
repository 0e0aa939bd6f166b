"""The games, found by entry point and loaded when asked for."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from bluffhouse.core import Game, unknown
from bluffhouse.core.moves import tidy
from bluffhouse.core.settings import whole_number

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


@cache
def _installed() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # Slow to import.

    return {entry.name: entry for entry in entry_points(group="bluffhouse.games")}


def names() -> list[str]:
    return sorted(_installed())


def find(name: str) -> type[Game]:
    entry = _installed().get(tidy(str(name)).replace(" ", "-").replace("_", "-"))
    if entry is None:
        raise unknown("game", name, names())
    kind: type[Game] = entry.load()
    return kind


def configure(name: str, players: object, rules: Mapping[str, Any]) -> Game:
    """`load`, for rules that come from outside, where any key may turn up."""
    kind = find(name)
    counts = kind.player_counts
    count = counts[0] if players is None else whole_number("players", players, counts[0], counts[-1])
    return kind.configure(count, rules)


def load(name: str, players: int | None = None, **rules: Any) -> Game:
    """A game by name, for `players` (the fewest, if not given), with house rules as keywords."""
    return configure(name, players, rules)
