"""What can happen in All In, beside what happens in every game."""

from dataclasses import dataclass

from bluffhouse.core import Seat
from bluffhouse.core.events import ChipsMoved, Event


class AntesPaid(ChipsMoved):
    """Every living seat has paid its ante."""

    kind = "antes-paid"


class Staked(ChipsMoved):
    """A seat has put points into the pot, and after an all-in the others have taken back their excess."""

    kind = "staked"


class PotWon(ChipsMoved):
    """The winners of a round have taken the pot."""

    kind = "pot-won"


@dataclass(frozen=True)
class WentAllIn(Event):
    """A seat has put in its last point, by whatever move."""

    kind = "all-in"
    seat: Seat


@dataclass(frozen=True)
class Bluffed(Event):
    """Everyone has folded to a card that would have lost."""

    kind = "bluff"
    seat: Seat


@dataclass(frozen=True)
class Caught(Event):
    """The last to raise the stakes, beyond the least opening, has had to show a card above the total."""

    kind = "caught"
    seat: Seat
