"""What is in the box, and the house rules."""

from bisect import bisect
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import product

from bluffhouse.core import Game, Move, Seat, move
from bluffhouse.core.settings import number

CARDS = range(1, 14)
HIGHEST_CARD = {1: 6, 2: 12, 3: 13}  # By the number of dice.
ANTE = 1


class Ending(IntEnum):
    """The ways in which a round can end for one seat, by which the solver and the coach group its ends."""

    FOLDED, UNOPPOSED, WON, SHARED, LOST, CARRIED = range(6)


@dataclass(frozen=True)
class AllInRules:
    """The house rules of All In, with their defaults and limits."""

    rounds: int = number(10, 1, 13)
    points: int = number(20, 2, 100)
    may_check: bool = False
    must_go_all_in: bool = False  # A seat that cannot call may not fold.
    cap_counts_folded: bool = True  # Otherwise the cap falls with each fold.


AllInSetup = Game[AllInRules]
"""A game of All In as its states and views know it: the number of players, and the house rules."""


@cache
def rolls(dice: int) -> dict[Move, float]:
    """Return each roll of so many dice, with its faces ascending, and its probability."""
    ways = Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=dice))
    return {move("roll", *faces): count / 6**dice for faces, count in ways.items()}


def playable(hand: tuple[int, ...], dice: int) -> tuple[int, ...]:
    """Return the cards of a sorted hand that the dice allow. A player with none of those lays any card."""
    return hand[: bisect(hand, HIGHEST_CARD[dice])] or hand


@cache
def others_clockwise(seats: tuple[Seat, ...], seat: Seat) -> tuple[Seat, ...]:
    """Return the other seats in the order of play, starting from the one after `seat`."""
    return (*(other for other in seats if other > seat), *(other for other in seats if other < seat))


def showdown_winners(cards: Mapping[Seat, int], total: int) -> tuple[Seat, ...]:
    """Return the seats that win a showdown: the highest card not above the total. Equal cards share."""
    best = max([card for card in cards.values() if card <= total] or [0])
    return tuple([seat for seat, card in cards.items() if card == best])
