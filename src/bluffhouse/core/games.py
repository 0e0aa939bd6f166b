"""Loading a game by name, and the optional parts that its folder provides. Nothing loads until asked for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Generic, TypeVar, cast

from bluffhouse.core.errors import Refusal, unknown
from bluffhouse.core.game import Game
from bluffhouse.core.moves import tidy
from bluffhouse.core.settings import whole_number
from bluffhouse.locales import message
from bluffhouse.plugins import entry_points, folder, is_ours, locate, names

__all__ = ["Part", "configure", "find", "folder", "is_ours", "load", "names"]

T = TypeVar("T")


def find(name: str) -> type[Game]:
    """Return the class of the installed game with this name, however it was typed, or refuse the name."""
    entry = entry_points().get(tidy(str(name)).replace(" ", "-").replace("_", "-"))
    if entry is None:
        raise unknown("game", name, names())
    kind: type[Game] = entry.load()
    return kind


def configure(name: str, players: object, rules: Mapping[str, object]) -> Game:
    """Return a game as `load` does, from a number of players and house rules that are still unchecked."""
    kind = find(name)
    counts = kind.player_counts
    count = counts[0] if players is None else whole_number("players", players, counts[0], counts[-1])
    return kind.configure(count, rules)


def load(name: str, players: int | None = None, **rules: object) -> Game:
    """Return a game by name, for `players` (the fewest, if not given), with house rules as keywords."""
    return configure(name, players, rules)


@dataclass(frozen=True)
class Part(Generic[T]):
    """An optional feature that a game's package may provide, as an attribute of one of its modules.

    Shared code declares one, such as `Part("coach", "TEACHER")`, and so never imports a game.
    """

    module: str
    attribute: str

    def games(self) -> list[str]:
        """Return the names of the installed games that have this part."""
        return [name for name in names() if self._is_in(name)]

    def get(self, game: str) -> T | None:
        """Import and return a game's part, or None if the game lacks it."""
        return cast(T | None, _import_attribute(game, self.module, self.attribute))

    def check(self, game: str) -> None:
        """Refuse a game that lacks this part. For our own games, nothing is imported."""
        if not (game in entry_points() and self._is_in(game)):
            raise Refusal(message("error.no-part", game=game, part=self.module.partition(".")[0]))

    def of(self, game: str) -> T:
        """Import and return a game's part, and refuse a game that lacks it."""
        part = self.get(game)
        if part is None:
            self.check(game)
        return cast(T, part)

    def _is_in(self, game: str) -> bool:
        """Whether an installed game has this part."""
        if is_ours(game):
            return locate(game, self.module) is not None
        return bool(self.get(game))  # Another package may have such a module for ends of its own.


@cache
def _import_attribute(game: str, module: str, attribute: str) -> object:
    """Return an attribute of one of a game's modules, or None if either is missing."""
    location = locate(game, module) if game in entry_points() else None
    return getattr(import_module(location.module), attribute, None) if location else None
