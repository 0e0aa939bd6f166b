"""One equilibrium of the simultaneous choices, picked by following logit responses from even play.

At each temperature every seat plays its options in proportion to exp(value / temperature). These
fixed points form a curve that starts at even play and ends at an equilibrium. Following it picks
the same equilibrium in similar positions, which regret matching does not. The curve can bend back
on itself, so steps go by arc length: along the tangent, then back to the curve by Newton's method.
"""

import math
from typing import NamedTuple

import numpy as np

from bluffhouse.games.gambler.kernel import FATES, SEATS
from bluffhouse.solver.jit import Floats, Ints, compiled, inlined, whole

OPTIONS = SEATS * FATES
SCALE = 10.0  # The curve's last coordinate is 1 / (SCALE × temperature), to be of a size with the others.
MOST_STEPS = 1000
SHARPEST_TURN = 1.2  # 1 / cos² of its angle. A step that turns more may have jumped to another curve.

# Rows of `Scratch.vectors`. A point is the log of each option's chance, and then the last coordinate.
POINT, TRIAL, TANGENT, CHANCE, VALUE = range(5)


class Scratch(NamedTuple):
    starts: Ints
    """[seat]: where its options start, and at the end where the last seat's stop."""
    shifts: Ints
    """[option]: how far it moves the index into the payoffs."""
    picks: Ints
    vectors: Floats
    system: Floats
    """Newton's matrix, and two right-hand sides: for the correction, and for the tangent."""


def scratch(players: int) -> Scratch:
    starts, shifts, picks = (np.zeros(size, np.int64) for size in (players + 1, OPTIONS, players))
    return Scratch(
        starts, shifts, picks, np.zeros((VALUE + 1, OPTIONS + 1)), np.zeros((OPTIONS + 1, OPTIONS + 3))
    )


@compiled
def trace(work: Scratch, payoffs: Floats, temperature: float) -> None:
    """Leave the options' chances and values at `temperature` in `work`. `payoffs` is [index, seat]."""
    # Bold steps are quick, but in about one game in a thousand they lose the curve.
    for reach in (0.3, 0.03, 0.003):
        if _follow(work, payoffs, 1 / (SCALE * temperature), reach):
            break
    _expect(work, payoffs, whole(POINT))


@inlined
def _follow(work: Scratch, payoffs: Floats, goal: float, reach: float) -> bool:
    """Whether steps that each miss the curve by less than `reach` get to the goal."""
    size, vectors = work.starts[-1], work.vectors
    for seat in range(len(work.picks)):
        for option in range(work.starts[seat], work.starts[seat + 1]):
            vectors[POINT, option] = -math.log(work.starts[seat + 1] - work.starts[seat])
            vectors[TANGENT, option] = 0
    vectors[POINT, size], vectors[TANGENT, size] = 0, 1
    step = 0.0  # The first step only finds the tangent.
    for _ in range(MOST_STEPS):
        arrives = vectors[POINT, size] + step * vectors[TANGENT, size] >= goal
        if arrives:
            step = (goal - vectors[POINT, size]) / vectors[TANGENT, size]
        for index in range(size + 1):
            vectors[TRIAL, index] = vectors[POINT, index] + step * vectors[TANGENT, index]
        corrections = _correct(work, payoffs, arrives, reach)
        length = 0.0  # Of the new tangent: it grows with the angle to the old one.
        for index in range(size + 1):
            length += work.system[index, size + 2] ** 2
        if corrections == 0 or (length > SHARPEST_TURN and step > 1e-3 and not arrives):
            step /= 2
            continue
        if vectors[TRIAL, size] < 0:
            break
        for index in range(size + 1):
            vectors[POINT, index] = vectors[TRIAL, index]
            vectors[TANGENT, index] = work.system[index, size + 2] / math.sqrt(length)
        if arrives or vectors[POINT, size] >= goal:
            return True
        step = max(step * (2.0 if corrections < 3 else 1.2), 0.5 * (step == 0))
    return False


@inlined
def _correct(work: Scratch, payoffs: Floats, keeps_temperature: bool, reach: float) -> int:
    """Move the trial point on to the curve. Returns the steps that it took, or 0 if it is too far off."""
    size, limit = work.starts[-1], reach
    for corrections in range(1, 7):
        _linearise(work, payoffs)
        for index in range(size + 1):
            work.system[size, index] = index == size if keeps_temperature else work.vectors[TANGENT, index]
        work.system[size, size + 1], work.system[size, size + 2] = 0, 1
        _eliminate(work.system, size + 1)
        moved = 0.0
        for index in range(size + 1):
            work.vectors[TRIAL, index] -= work.system[index, size + 1]
            moved += work.system[index, size + 1] ** 2
        if not math.sqrt(moved) < limit:
            break
        if math.sqrt(moved) < reach / 150:
            return corrections
        limit = 0.5 * math.sqrt(moved)
    return 0


@inlined
def _expect(work: Scratch, payoffs: Floats, point: int) -> None:
    """Each option's chance and value, and in `system` how values change with the log chances."""
    players, size, picks, vectors = len(work.picks), work.starts[-1], work.picks, work.vectors
    for option in range(size):
        vectors[CHANCE, option], vectors[VALUE, option] = math.exp(vectors[point, option]), 0
        for other in range(size):
            work.system[option, other] = 0
    for seat in range(players):
        picks[seat] = work.starts[seat]
    while picks[0] < work.starts[1]:
        index = 0
        for seat in range(players):
            index += work.shifts[picks[seat]]
        for seat in range(players):
            part = payoffs[index, seat]
            for other in range(players):
                part *= vectors[CHANCE, picks[other]] if other != seat else 1.0
            vectors[VALUE, picks[seat]] += part
            for other in range(players):
                work.system[picks[seat], picks[other]] += part * (other != seat)
        seat = players - 1
        picks[seat] += 1
        while seat > 0 and picks[seat] == work.starts[seat + 1]:
            picks[seat] = work.starts[seat]
            seat -= 1
            picks[seat] += 1


@inlined
def _linearise(work: Scratch, payoffs: Floats) -> None:
    """A seat's first row says that its chances sum to 1, and each other compares an option with the first."""
    _expect(work, payoffs, whole(TRIAL))
    size, vectors, system = work.starts[-1], work.vectors, work.system
    sharpness = SCALE * vectors[TRIAL, size]
    for seat in range(len(work.picks)):
        first, last = work.starts[seat], work.starts[seat + 1]
        for option in range(first + 1, last):
            edge = vectors[VALUE, option] - vectors[VALUE, first]
            for other in range(size):
                system[option, other] = sharpness * (system[first, other] - system[option, other])
            system[option, option], system[option, first], system[option, size] = 1, -1, -SCALE * edge
            system[option, size + 1] = vectors[TRIAL, option] - vectors[TRIAL, first] - sharpness * edge
            system[option, size + 2] = 0
        for index in range(size + 3):
            system[first, index] = vectors[CHANCE, index] if first <= index < last else 0.0
        system[first, size + 1] = -1
        for option in range(first, last):
            system[first, size + 1] += vectors[CHANCE, option]


@inlined
def _eliminate(system: Floats, size: int) -> None:
    """Gauss-Jordan with partial pivoting. The two columns after the matrix become the solutions."""
    for column in range(size):
        pivot = column
        for row in range(column + 1, size):
            if abs(system[row, column]) > abs(system[pivot, column]):
                pivot = row
        scale = 1 / system[pivot, column]
        for index in range(column, size + 2):
            scaled = system[pivot, index] * scale
            system[pivot, index] = system[column, index]
            system[column, index] = scaled
        for row in range(size):
            factor = system[row, column]
            if row != column and factor != 0:
                for index in range(column, size + 2):
                    system[row, index] -= factor * system[column, index]
