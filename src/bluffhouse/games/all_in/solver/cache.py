"""What this process keeps of the rounds that it has solved, within the limits of `solver.retention`.

A full cache forgets what was used longest ago.
"""

from collections.abc import Hashable, MutableMapping
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from cachetools import LRUCache, TTLCache

from bluffhouse.games.all_in.solver.solution import Solution
from bluffhouse.solver import retention

MAX_HAND_FACTORS = 16_000  # Each takes about 500 bytes.

_hand_factors: LRUCache[Hashable, bytes] = LRUCache(MAX_HAND_FACTORS)


class Caches(NamedTuple):
    """Where a round keeps what is costly to work out again."""

    owner: Hashable  # It is part of every key, and stands for the networks and the settings.
    solutions: MutableMapping[Hashable, Solution]
    hand_factors: MutableMapping[Hashable, bytes]


def shared(owner: Hashable) -> Caches:
    """Return the caches of solutions and hand factors that all models in this process share."""
    return Caches(owner, _solutions(), _hand_factors)


def private() -> Caches:
    """Return new caches for one round alone, which forget nothing."""
    return Caches(None, {}, {})


@cache
def rounds() -> MutableMapping[Hashable, Any]:
    """Return this process's one cache of round solvers, which is made at the first call."""
    limits = retention.chosen()
    return TTLCache(limits.rounds, limits.seconds)


@cache
def _solutions() -> MutableMapping[Hashable, Solution]:
    """Return this process's one cache of solutions, which is made at the first call."""
    limits = retention.chosen()
    return TTLCache(limits.solution_bytes, limits.seconds, getsizeof=attrgetter("nbytes"))
