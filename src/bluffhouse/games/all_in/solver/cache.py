"""What this process keeps of the rounds that it has solved, within a fixed amount of memory."""

from collections.abc import Hashable, MutableMapping
from operator import attrgetter
from typing import NamedTuple

from cachetools import LRUCache

from bluffhouse.games.all_in.solver.solution import Solution

MAX_SOLUTION_BYTES = 26_000_000
MAX_HAND_FACTORS = 16_000  # Each takes about 500 bytes.

_solutions: LRUCache[Hashable, Solution] = LRUCache(MAX_SOLUTION_BYTES, getsizeof=attrgetter("nbytes"))
_hand_factors: LRUCache[Hashable, bytes] = LRUCache(MAX_HAND_FACTORS)


class Caches(NamedTuple):
    """Where a round keeps what is costly to work out again."""

    owner: Hashable  # It is part of every key, and stands for the networks and the settings.
    solutions: MutableMapping[Hashable, Solution]
    hand_factors: MutableMapping[Hashable, bytes]


def shared(owner: Hashable) -> Caches:
    """Return the caches that all models in this process share, which forget what was used longest ago."""
    return Caches(owner, _solutions, _hand_factors)


def private() -> Caches:
    """Return new caches for one round alone, which forget nothing."""
    return Caches(None, {}, {})
