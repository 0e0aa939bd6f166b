"""What a game tells the bots about how to play it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from bluffhouse.core import Move, View
from bluffhouse.core.games import Part

V = TypeVar("V", bound=View)


@dataclass(frozen=True)
class Style(Generic[V]):
    """What one game provides so that the casual, sharp and character bots can play it."""

    rules_of_thumb: Callable[[V], Mapping[Move, float]]  # The casual bot's weight for each move.
    claims: Callable[[V], Mapping[str, float]]  # And for what it may say after one.
    lapses: float  # How often the sharp bot plays like the casual one.
    weak_spots: tuple[str, ...]  # The kinds of decision in which a character gives in to its habit.
    tells: Mapping[str, Callable[[V], str | None]]  # By a character's habit: what it says after its move.


STYLE: Part[Style[View]] = Part("bots", "STYLE")
