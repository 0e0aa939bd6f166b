"""Means and win rates, with 95% intervals."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

# A few scores can miss a rare large one. So the spread is as if one more had been a third of a win off.
UNSEEN = 0.12


class Estimate(NamedTuple):
    mean: float
    margin: float
    """Half the width of the interval."""

    def __str__(self) -> str:
        return f"{self.mean:.1f} ± {self.margin:.1f}"


class Rate(NamedTuple):
    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{100 * self.value:.1f}% ({100 * self.low:.1f}–{100 * self.high:.1f})"


def reach(count: int) -> float:
    """How many standard errors the interval reaches, for `count` samples: Student's t, to within 3%."""
    freedom = max(count - 1, 1)
    return 1.96 + 2.37 / freedom + 3.2 / freedom**2 + 5.2 / freedom**4


def estimate(samples: Sequence[float]) -> Estimate:
    """From independent samples, at least two."""
    error = statistics.stdev(samples) / math.sqrt(len(samples))
    return Estimate(statistics.fmean(samples), reach(len(samples)) * error)


def variance_of_mean(total: float, squares: float, count: int) -> float:
    return max(squares - total**2 / count, 0) / (count - 1) / count


def rate(mean: float, variance: float, count: int) -> Rate:
    """From the variance of the mean of `count` independent scores.

    It is Wilson's interval for as many coin flips as would have that variance, which stays honest near
    0 and 1 and is the usual one elsewhere. Scores that never varied count as a flip each.
    """
    student, share = reach(count), min(max(mean, 0), 1)
    if variance < 1e-14:
        flips = float(count)
    elif 0 < share < 1:
        flips = share * (1 - share) / (variance + UNSEEN / count**2)
    else:  # Taking luck out can carry a mean past a bound.
        margin = student * math.sqrt(variance + UNSEEN / count**2)
        return Rate(mean, min(mean, share - margin), max(mean, share + margin))
    pull = student**2 / flips
    middle, margin = share + pull / 2, math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    return Rate(mean, max((middle - margin) / (1 + pull), 0), min((middle + margin) / (1 + pull), 1))


def proportion(hits: float, trials: int) -> Rate:
    return rate(hits / trials, 0, trials)
