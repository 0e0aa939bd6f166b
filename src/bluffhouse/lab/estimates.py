"""A mean, and how far to trust it."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple


class Estimate(NamedTuple):
    mean: float
    margin: float
    """Half the width of the 95% interval."""


def estimate(samples: Sequence[float]) -> Estimate:
    """From independent samples, at least two."""
    freedom = len(samples) - 1
    student = 1.96 + 2.37 / freedom + 3.2 / freedom**2 + 5.2 / freedom**4  # Student's t, to within 3%.
    return Estimate(statistics.fmean(samples), student * statistics.stdev(samples) / math.sqrt(len(samples)))
