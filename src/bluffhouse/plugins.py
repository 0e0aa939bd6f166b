"""Finding the installed games and their files, without importing any game.

A game is installed through an entry point in the group `bluffhouse.games`. The slower imports are made late,
to keep `import bluffhouse` instant.
"""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint
    from pathlib import Path


class Location(NamedTuple):
    """Where a part of a game is: the name to import it by, and its path without any `.py`."""

    module: str
    path: "Path"


@cache
def entry_points() -> dict[str, "EntryPoint"]:
    """Return the entry point of each installed game, by the game's name."""
    from importlib import metadata

    return {entry.name: entry for entry in metadata.entry_points(group="bluffhouse.games")}


def names() -> list[str]:
    """Return the names of all installed games, in alphabetical order."""
    return sorted(entry_points())


def is_ours(name: str) -> bool:
    """Whether a game comes with Bluffhouse, and not from another package."""
    return entry_points()[name].module.startswith("bluffhouse.")


@cache
def locate(game: str, part: str) -> Location | None:
    """Find a game's module or folder, such as `coach` or `env.batch`, if the game has it.

    It is looked for in the package that the game's entry point names, and for another package's game also in
    the packages around that one. Nothing is imported, so a broken package spoils only its own game.
    """
    from importlib.util import find_spec
    from pathlib import Path

    top, *inner = entry_points()[game].module.split(".")
    spec = find_spec(top)
    roots = (spec and spec.submodule_search_locations) or ()
    depths = [len(inner)] if is_ours(game) else reversed(range(len(inner) + 1))
    for depth in depths:
        for root in roots:
            path = Path(root, *inner[:depth], *part.split("."))
            if path.is_dir() or path.with_suffix(".py").is_file():
                return Location(".".join([top, *inner[:depth], part]), path)
    return None


def folder(game: str, part: str) -> "Path | None":
    """Return the folder that holds a game's files of one kind, such as `web` or `locales`, if it has one."""
    location = locate(game, part)
    return location.path if location else None
