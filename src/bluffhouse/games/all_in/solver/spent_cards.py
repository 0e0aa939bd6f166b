"""A bound on how many different sets of hands a round is taken to leave.

Who takes the pot is worked out for every deal. But the network must also be told which cards are left, and
four players who may lay any card have 28,561 ways to spend them. So where there are too many, an unlikely
card counts as the nearest likelier one when it is spent: a hand without its 6 is much like one without its 7.
"""

import math
from itertools import pairwise

import numpy as np

from bluffhouse.solver.jit import Floats, Ints

# The most ways to spend cards: if one seat's card is known, and so each of its cards may be asked about,
# and if none is.
MAX_WAYS_FOR_ONE_CARD, MAX_WAYS = 220, 400


def spent_as(ranges: Floats, is_last_round: bool) -> Ints:
    """Return the card that each [seat, card] counts as once it is spent, given the chance of each."""
    counted_as = np.tile(np.arange(ranges.shape[1]), (len(ranges), 1))
    if is_last_round:  # What is left in the hands no longer matters.
        counted_as[:] = ranges.argmax(1)[:, None]
        return counted_as
    kept = [{card: chance for card, chance in enumerate(own) if chance} for own in ranges.tolist()]
    most = MAX_WAYS_FOR_ONE_CARD if min(map(len, kept)) == 1 else MAX_WAYS
    while math.prod(map(len, kept)) > most:
        _, seat, card, neighbour = min(_cheapest_merge(seat, own) for seat, own in enumerate(kept))
        kept[seat][neighbour] += kept[seat].pop(card)
        counted_as[seat, counted_as[seat] == card] = neighbour
    return counted_as


def _cheapest_merge(seat: int, chances: dict[int, float]) -> tuple[float, int, int, int]:
    """Find a seat's cheapest merge of one card into another. Return its cost, the seat and both cards."""
    neighbours = [*pairwise(chances), *pairwise(reversed(chances))]
    merges = ((chances[card] * abs(card - other), seat, card, other) for card, other in neighbours)
    return min(merges, default=(math.inf, seat, 0, 0))
