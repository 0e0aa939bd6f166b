"""What this process keeps of the rounds that it has solved, within a fixed amount of memory."""

from collections.abc import Hashable, MutableMapping
from operator import attrgetter
from typing import Any, NamedTuple

from cachetools import LRUCache, TTLCache

from bluffhouse.games.all_in.solver.solution import Solution
from bluffhouse.solver.retention import serves_tables

MAX_ROUNDS, MAX_SOLUTION_BYTES = 32, 26_000_000  # A round takes about 200 kB, besides its solutions.
# For tables there is room for many more, but each is dropped after about the time that a round takes to play.
MAX_TABLE_ROUNDS, MAX_TABLE_SOLUTION_BYTES, TABLE_SECONDS = 256, 200_000_000, 30
MAX_HAND_FACTORS = 16_000  # Each takes about 500 bytes.

_size = attrgetter("nbytes")
_rounds: LRUCache[Hashable, Any] = LRUCache(MAX_ROUNDS)
_solutions: LRUCache[Hashable, Solution] = LRUCache(MAX_SOLUTION_BYTES, getsizeof=_size)
_table_rounds: TTLCache[Hashable, Any] = TTLCache(MAX_TABLE_ROUNDS, TABLE_SECONDS)
_table_solutions: TTLCache[Hashable, Solution] = TTLCache(
    MAX_TABLE_SOLUTION_BYTES, TABLE_SECONDS, getsizeof=_size
)
_hand_factors: LRUCache[Hashable, bytes] = LRUCache(MAX_HAND_FACTORS)


class Caches(NamedTuple):
    """Where a round keeps what is costly to work out again."""

    owner: Hashable  # It is part of every key, and stands for the networks and the settings.
    solutions: MutableMapping[Hashable, Solution]
    hand_factors: MutableMapping[Hashable, bytes]


def shared(owner: Hashable) -> Caches:
    """Return the caches that all models in this process share, which forget what was used longest ago."""
    return Caches(owner, _table_solutions if serves_tables.get() else _solutions, _hand_factors)


def rounds() -> MutableMapping[Hashable, Any]:
    """Return the cache of round solvers that all models in this process share."""
    return _table_rounds if serves_tables.get() else _rounds


def private() -> Caches:
    """Return new caches for one round alone, which forget nothing."""
    return Caches(None, {}, {})
