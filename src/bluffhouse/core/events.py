"""What a move made happen. Events are worked out from views, and so are as secret as those."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from bluffhouse.core.moves import Move, Seat


@dataclass(frozen=True)
class Event:
    """Something that happened in a game. The page shows the text `GAME.moment.KIND`, if any, as a banner."""

    kind: ClassVar[str]


@dataclass(frozen=True)
class Moved(Event):
    """A seat, or chance, made a move."""

    kind = "moved"
    seat: Seat
    move: Move  # Masked, if it lies face down.


@dataclass(frozen=True)
class ChipsMoved(Event):
    """Seats gained or lost chips, from or to the pot or the bank."""

    kind = "chips-moved"
    changes: tuple[int, ...]  # By seat.
    via: Literal["pot", "bank"] = "pot"


@dataclass(frozen=True)
class CardsShown(Event):
    """The round's cards were turned up. The view's `last_round` has them, and what followed."""

    kind = "cards-shown"
    round: int


@dataclass(frozen=True)
class RoundBegan(Event):
    """A new round began."""

    kind = "round-began"
    round: int


@dataclass(frozen=True)
class GameEnded(Event):
    """The game ended."""

    kind = "game-ended"
    winners: tuple[Seat, ...]


def changes(before: tuple[int, ...], after: tuple[int, ...]) -> tuple[int, ...]:
    """Return how much each seat's number has risen from `before` to `after`."""
    return tuple([now - then for then, now in zip(before, after, strict=True)])
