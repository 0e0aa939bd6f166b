"""The installed games, and the one lookup of their parts. Nothing is loaded until it is asked for."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from bluffhouse.core.errors import Refusal, unknown
from bluffhouse.core.game import Game
from bluffhouse.core.moves import tidy
from bluffhouse.core.settings import whole_number
from bluffhouse.locales import message

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint
    from pathlib import Path

T = TypeVar("T")


@cache
def _installed() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points  # Slow to import.

    return {entry.name: entry for entry in entry_points(group="bluffhouse.games")}


def names() -> list[str]:
    return sorted(_installed())


def is_ours(name: str) -> bool:
    return _installed()[name].module.startswith("bluffhouse.")


def find(name: str) -> type[Game]:
    entry = _installed().get(tidy(str(name)).replace(" ", "-").replace("_", "-"))
    if entry is None:
        raise unknown("game", name, names())
    kind: type[Game] = entry.load()
    return kind


def configure(name: str, players: object, rules: Mapping[str, object]) -> Game:
    """`load`, for rules that come from outside, where any key may turn up."""
    kind = find(name)
    counts = kind.player_counts
    count = counts[0] if players is None else whole_number("players", players, counts[0], counts[-1])
    return kind.configure(count, rules)


def load(name: str, players: int | None = None, **rules: object) -> Game:
    """A game by name, for `players` (the fewest, if not given), with house rules as keywords."""
    return configure(name, players, rules)


@cache
def _locate(game: str, part: str) -> tuple[str, "Path"] | None:
    """In the package that the game's entry point names, or in one around it, short of Bluffhouse's own.

    Nothing is imported, so a broken package spoils only its own game.
    """
    from importlib.util import find_spec
    from pathlib import Path

    top, *inner = _installed()[game].module.split(".")
    spec = find_spec(top)
    for depth in range(len(inner), len(inner) - 1 if is_ours(game) else -1, -1):
        for root in (spec and spec.submodule_search_locations) or ():
            path = Path(root, *inner[:depth], *part.split("."))
            if path.is_dir() or path.with_suffix(".py").is_file():
                return ".".join([top, *inner[:depth], part]), path
    return None


def folder(game: str, part: str) -> "Path | None":
    """That of a part which is files, such as `web` or `locales`."""
    found = _locate(game, part)
    return found and found[1]


@dataclass(frozen=True)
class Part(Generic[T]):
    """What a game's folder may provide: an attribute of one of its modules."""

    module: str
    attribute: str

    def games(self) -> list[str]:
        return [*filter(self._is_in, names())]

    def _is_in(self, game: str) -> bool:
        """Ours need not be imported to tell. Another package may have such a module for ends of its own."""
        return bool(_locate(game, self.module) if is_ours(game) else self.get(game))

    def get(self, game: str) -> T | None:
        return cast(T | None, _imported(game, self.module, self.attribute))

    def check(self, game: str) -> None:
        if not (game in _installed() and self._is_in(game)):
            raise Refusal(message("error.no-part", game=game, part=self.module.partition(".")[0]))

    def of(self, game: str) -> T:
        if (part := self.get(game)) is None:
            self.check(game)
        return cast(T, part)


@cache
def _imported(game: str, module: str, attribute: str) -> object:
    found = game in _installed() and _locate(game, module)
    return getattr(import_module(found[0]), attribute, None) if found else None
