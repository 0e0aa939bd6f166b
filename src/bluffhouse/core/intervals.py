"""Means and win rates, with 95% confidence intervals. Every such interval in Bluffhouse is made here.

A mean gets Student's t interval. A rate gets the score interval of Wilson (1927), "Probable Inference, the
Law of Succession, and Statistical Inference", which stays honest near 0 and 1.
"""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

NORMAL_CRITICAL_VALUE = 1.96
# A few scores can miss a rare large one. So the spread is as if one more had been a third of a win off.
UNSEEN_SQUARED_ERROR = 0.12


class Estimate(NamedTuple):
    """A mean, and half the width of its 95% interval."""

    mean: float
    margin: float

    def __str__(self) -> str:
        return f"{self.mean:.1f} ± {self.margin:.1f}"


class Rate(NamedTuple):
    """A share from 0 to 1, such as a win rate, and the two ends of its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def width(self) -> float:
        """The distance between the interval's ends."""
        return self.high - self.low

    def __str__(self) -> str:
        return f"{100 * self.value:.1f}% ({100 * self.low:.1f}–{100 * self.high:.1f})"


def t_critical_value(count: int) -> float:
    """Return how many standard errors a 95% interval spans to each side, for a mean of `count` samples.

    This is a fit to Student's t distribution, to within 3%, which spares players the install of SciPy.
    """
    degrees = max(count - 1, 1)
    return NORMAL_CRITICAL_VALUE + 2.37 / degrees + 3.2 / degrees**2 + 5.2 / degrees**4


def estimate(samples: Sequence[float]) -> Estimate:
    """Return the mean of two or more independent samples, with its 95% margin."""
    standard_error = statistics.stdev(samples) / math.sqrt(len(samples))
    return Estimate(statistics.fmean(samples), t_critical_value(len(samples)) * standard_error)


def variance_of_mean(total: float, squares: float, count: int) -> float:
    """Return the squared standard error of a mean, from its samples' sum and the sum of their squares."""
    return max(squares - total**2 / count, 0) / (count - 1) / count


def rate(mean: float, variance: float, count: int) -> Rate:
    """Return a win rate with its 95% interval, from the mean of `count` scores and that mean's variance.

    It is Wilson's interval for as many coin flips as would have that variance. Scores that never varied
    count as a flip each.
    """
    critical, share = t_critical_value(count), min(max(mean, 0), 1)
    widened = variance + UNSEEN_SQUARED_ERROR / count**2
    if variance < 1e-14:
        flips = float(count)
    elif 0 < share < 1:
        flips = share * (1 - share) / widened
    else:  # Taking luck out can carry a mean past a bound.
        margin = critical * math.sqrt(widened)
        return Rate(mean, min(mean, share - margin), max(mean, share + margin))
    shrinkage = critical**2 / flips
    middle = share + shrinkage / 2
    margin = math.sqrt(shrinkage * share * (1 - share) + shrinkage**2 / 4)
    return Rate(
        mean, max((middle - margin) / (1 + shrinkage), 0), min((middle + margin) / (1 + shrinkage), 1)
    )


def proportion(hits: float, trials: int) -> Rate:
    """Return the share of independent trials that were hits, with Wilson's 95% interval."""
    return rate(hits / trials, 0, trials)
