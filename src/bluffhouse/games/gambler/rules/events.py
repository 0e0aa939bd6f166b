"""What can happen in Gambler × Gamble!, beside what happens in every game."""

from dataclasses import dataclass

from bluffhouse.core import Seat
from bluffhouse.core.events import ChipsMoved, Event


class Spent(ChipsMoved):
    """On a nudge or a gambler."""

    kind = "spent"


class Hit(ChipsMoved):
    kind = "hit"


class Fumbled(ChipsMoved):
    kind = "fumble"


class FumbleShared(ChipsMoved):
    kind = "fumble-shared"


@dataclass(frozen=True)
class Jackpot(Event):
    kind = "jackpot"
    seat: Seat
