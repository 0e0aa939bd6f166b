"""How much of what it has solved a process keeps in memory, and for how long."""

import math
from typing import NamedTuple


class Retention(NamedTuple):
    """The limits of a process's cache of solved rounds."""

    rounds: int  # Each takes about 200 kB, besides its solutions.
    solution_bytes: int
    seconds: float  # From when a round or a solution is added, however often it is used since.


# Most processes work on one question at a time, and may be asked about it again much later.
FOR_QUESTIONS = Retention(rounds=32, solution_bytes=26_000_000, seconds=math.inf)
# A process that moves a server's bots comes back to the current round of many tables, and never to an
# earlier one. So it has room for many more, but only for about the time that a round takes to play.
FOR_TABLES = Retention(rounds=256, solution_bytes=200_000_000, seconds=30)

_chosen = FOR_QUESTIONS


def choose(retention: Retention) -> None:
    """Set this process's limits. It must be done before the first solve, which makes the cache."""
    global _chosen
    _chosen = retention


def chosen() -> Retention:
    """Return this process's limits, which are `FOR_QUESTIONS` unless others were chosen."""
    return _chosen
