"""What a move made happen. Events are worked out from views, and so are as secret as those."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from bluffhouse.core.moves import Move, Seat


@dataclass(frozen=True)
class Event:
    """The page shows the text `GAME.moment.KIND`, if there is one, as a banner."""

    kind: ClassVar[str]


@dataclass(frozen=True)
class Moved(Event):
    kind = "moved"
    seat: Seat
    move: Move  # Masked, if it lies face down.


@dataclass(frozen=True)
class ChipsMoved(Event):
    kind = "chips-moved"
    changes: tuple[int, ...]  # By seat.
    via: Literal["pot", "bank"] = "pot"


@dataclass(frozen=True)
class CardsShown(Event):
    """The view's `last_round` has the cards, and the story of what follows."""

    kind = "cards-shown"
    round: int


@dataclass(frozen=True)
class RoundBegan(Event):
    kind = "round-began"
    round: int


@dataclass(frozen=True)
class GameEnded(Event):
    kind = "game-ended"
    winners: tuple[Seat, ...]


def changes(before: tuple[int, ...], after: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([now - then for then, now in zip(before, after, strict=True)])
