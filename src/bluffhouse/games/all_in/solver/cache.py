"""The rounds that this process has solved, as many as fit in a number of bytes."""

from collections.abc import Callable, Hashable

from bluffhouse.games.all_in.solver.round import Round

MOST_BYTES = 200_000_000

_rounds: dict[Hashable, Round] = {}  # The one that was used longest ago comes first.


def cached(key: Hashable, make: Callable[[], Round]) -> Round:
    """A round grows as it is used, so all are weighed whenever one is added."""
    found = _rounds.pop(key, None)
    if found is None:
        found, excess = make(), sum(each.nbytes for each in _rounds.values()) - MOST_BYTES
        while excess > 0:
            excess -= _rounds.pop(next(iter(_rounds))).nbytes
    _rounds[key] = found
    return found
