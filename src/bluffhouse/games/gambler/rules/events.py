"""What can happen in Gambler × Gamble!, beside what happens in every game."""

from dataclasses import dataclass

from bluffhouse.core import Seat
from bluffhouse.core.events import ChipsMoved, Event


class Spent(ChipsMoved):
    """The leader has paid the bank for a nudge or for a gambler."""

    kind = "spent"


class Hit(ChipsMoved):
    """The round's number was a gambler's, and the bank has paid its holders."""

    kind = "hit"


class Fumbled(ChipsMoved):
    """Nobody held the round's number, and the richest have put half their coins on the fumble card."""

    kind = "fumble"


class FumbleShared(ChipsMoved):
    """The fumble card was full, and everyone has taken an equal share of it."""

    kind = "fumble-shared"


@dataclass(frozen=True)
class Jackpot(Event):
    """The round's number was that of a seat's jackpot card, which wins the game."""

    kind = "jackpot"
    seat: Seat
