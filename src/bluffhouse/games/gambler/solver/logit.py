"""The logit quantal response equilibrium of one small game of simultaneous choices.

At such an equilibrium every seat plays its options in proportion to exp(value / temperature) (McKelvey and
Palfrey, "Quantal Response Equilibria for Normal Form Games", 1995). As the temperature falls, these fixed
points form a curve that starts at even play and ends at a Nash equilibrium. Following it picks the same
equilibrium in similar positions, which regret matching does not.

The curve can bend back on itself, so it is traced by predictor-corrector continuation: a step along the
tangent, and then back to the curve by Newton's method (Turocy, "A Dynamic Homotopy Interpretation of the
Logistic Quantal Response Equilibrium Correspondence", 2005).
"""

import math
from typing import NamedTuple

import numpy as np

from bluffhouse.games.gambler.kernel import FATES, SEATS
from bluffhouse.solver import simd
from bluffhouse.solver.jit import Floats, Ints, as_int64, compiled, inlined, merged_into_caller
from bluffhouse.solver.simd import load, store

OPTIONS = SEATS * FATES
MAX_STEPS = 1000
MAX_TURN = 1.5  # 1 / cos² of its angle. A step that turns more may have jumped to another curve.
SHORT_STEP = 0.01  # So short a step may turn as it likes, or curves that cross could not be passed.
PRECISION_SCALE = 0.03  # Lengths count precision in proportion to itself and this, so steps grow as it does.

# Rows of `Scratch.vectors`. A point is each option's log odds against its seat's first option, and then the
# precision, which is 1 / temperature scaled to go from 0 to 1.
POINT, TRIAL, TANGENT, CHANCE, VALUE, NORMAL, CHANGE = range(7)


class Scratch(NamedTuple):
    """The description of one simultaneous game, and the room to trace its equilibrium."""

    starts: Ints
    """[seat]: where its options start, and at the end where the last seat's stop."""
    shifts: Ints
    """[option]: how far it moves the index into the payoffs."""
    vectors: Floats
    """[one of the rows above, option]"""
    given: Floats
    """[option, another seat's option]: the value of the first, if the second is played."""
    system: Floats
    """Newton's matrix, and two right-hand sides: for the correction, and for the tangent."""


def scratch(players: int) -> Scratch:
    """Return empty room for tracing the equilibrium of a game with so many players."""
    starts, shifts = np.zeros(players + 1, np.uint32), np.zeros(OPTIONS + 1, np.uint32)
    vectors, given = np.zeros((CHANGE + 1, OPTIONS + 1)), np.zeros((OPTIONS, OPTIONS))
    return Scratch(starts, shifts, vectors, given, simd.zeros(simd.WIDTH))


@compiled
def trace(work: Scratch, payoffs: Floats, temperature: float) -> None:
    """Find a game's logit equilibrium at a temperature, and leave the chances and values in `work`.

    `payoffs` is [index, seat], where an index is the sum of the `shifts` of the options that are played.
    """
    # Bold steps are quick, but now and then they lose the curve.
    for tolerance in (0.5, 0.05, 0.005):
        if _follow_curve(work, payoffs, 1 / temperature, tolerance):
            break
    _expected_values(work, payoffs, as_int64(POINT))


@merged_into_caller
def _follow_curve(work: Scratch, payoffs: Floats, scale: float, tolerance: float) -> bool:
    """Trace the curve of equilibria from even play. Return whether steps within `tolerance` get there."""
    size, vectors = work.starts[-1], work.vectors
    for option in range(size):
        vectors[POINT, option] = vectors[TANGENT, option] = vectors[NORMAL, option] = 0
    vectors[POINT, size] = 0
    vectors[TANGENT, size], vectors[NORMAL, size] = PRECISION_SCALE, 1 / PRECISION_SCALE
    step = 0.0  # The first step only finds the tangent.
    for _ in range(MAX_STEPS):
        arrives = vectors[POINT, size] + step * vectors[TANGENT, size] >= 1
        if arrives:
            step = (1 - vectors[POINT, size]) / vectors[TANGENT, size]
        for index in range(size + 1):
            vectors[TRIAL, index] = vectors[POINT, index] + step * vectors[TANGENT, index]
        miss, is_turned = _correct(work, payoffs, scale, arrives, tolerance)
        length = _squared_length(work, False)  # Of the new tangent: it grows with the angle to the old one.
        if miss >= tolerance or (step > SHORT_STEP and (is_turned or (length > MAX_TURN and not arrives))):
            step /= 2
            continue
        if vectors[TRIAL, size] < 0:
            break
        _squared_length(work, True)
        for index in range(size + 1):
            vectors[POINT, index] = vectors[TRIAL, index]
            vectors[TANGENT, index] = vectors[CHANGE, index] / math.sqrt(length)
            vectors[NORMAL, index] /= math.sqrt(length)
        if arrives:
            return True
        step = step * min(2.5, math.sqrt(0.5 * tolerance / (miss + 1e-9))) if step else 2 * tolerance
    return False


@inlined
def _correct(
    work: Scratch, payoffs: Floats, scale: float, arrives: bool, tolerance: float
) -> tuple[float, bool]:
    """Move the trial point on to the curve by Newton's method, and leave the tangent there in CHANGE.

    Returns how far off it was, or `tolerance` if too far, and whether the curve there runs the other way.
    """
    size, unknowns, limit, miss = work.starts[-1], work.starts[-1] - (len(work.starts) - 1), tolerance, 0.0
    for _ in range(8):
        _linearise(work, payoffs, scale, arrives)
        is_turned = _eliminate(work.system, unknowns + 1)
        _unpack_solution(work, unknowns + 1)
        moved = _correction_size(work)
        if not moved < limit:
            break
        miss = max(miss, moved)
        for index in range(size + 1):
            work.vectors[TRIAL, index] -= work.vectors[CHANGE, index]
        if moved < (0.003 if arrives else tolerance / 6):
            _unpack_solution(work, unknowns + 2)
            return miss, is_turned
        limit = 0.6 * moved
    return tolerance, False


@inlined
def _unpack_solution(work: Scratch, column: int) -> None:
    """Copy one solved column of the linear system into CHANGE, with 0 for each seat's first option."""
    players = len(work.starts) - 1
    for seat in range(players):
        work.vectors[CHANGE, work.starts[seat]] = 0
        for option in range(work.starts[seat] + 1, work.starts[seat + 1]):
            work.vectors[CHANGE, option] = work.system[option - seat - 1, column]
    work.vectors[CHANGE, work.starts[players]] = work.system[work.starts[players] - players, column]


@inlined
def _correction_size(work: Scratch) -> float:
    """Return the size of Newton's correction, which counts less for options that stay far behind."""
    vectors, size = work.vectors, work.starts[-1]
    most = abs(vectors[CHANGE, size]) / (PRECISION_SCALE + abs(vectors[TRIAL, size]))
    for seat in range(len(work.starts) - 1):
        top = work.starts[seat]
        for option in range(work.starts[seat], work.starts[seat + 1]):
            top = option if vectors[TRIAL, option] > vectors[TRIAL, top] else top
        for option in range(work.starts[seat], work.starts[seat + 1]):
            change = vectors[CHANGE, top] - vectors[CHANGE, option]
            behind = vectors[TRIAL, top] - vectors[TRIAL, option]
            most = max(abs(change) / max(1.0, min(behind, behind - change) - 2), most)
    return float(most)


@inlined
def _squared_length(work: Scratch, sets_normal: bool) -> float:
    """Return the squared length of CHANGE, with options weighed by their chances.

    With `sets_normal`, it also stores in NORMAL the direction across which the next correction must stay.
    """
    vectors, size = work.vectors, work.starts[-1]
    normal = vectors[CHANGE, size] / (PRECISION_SCALE + vectors[TRIAL, size]) ** 2
    length = normal * vectors[CHANGE, size]
    if sets_normal:
        vectors[NORMAL, size] = normal
    for seat in range(len(work.starts) - 1):
        mean = 0.0
        for option in range(work.starts[seat], work.starts[seat + 1]):
            mean += vectors[CHANCE, option] * vectors[CHANGE, option]
        for option in range(work.starts[seat], work.starts[seat + 1]):
            normal = vectors[CHANCE, option] * (vectors[CHANGE, option] - mean)
            length += normal * vectors[CHANGE, option]
            if sets_normal:
                vectors[NORMAL, option] = normal
    return float(length)


@inlined
def _expected_values(work: Scratch, payoffs: Floats, point: int) -> None:
    """Work out each option's chance at a point, its value, and its value given each rival's option."""
    players, starts, vectors = len(work.starts) - 1, work.starts, work.vectors
    for seat in range(players):
        top, total = 0.0, 0.0
        for option in range(starts[seat], starts[seat + 1]):
            top = max(top, vectors[point, option])
        for option in range(starts[seat], starts[seat + 1]):
            behind = top - vectors[point, option]
            if behind == 0:
                vectors[CHANCE, option] = 1.0
            else:
                vectors[CHANCE, option] = math.exp(-behind) if behind < 18 else 0.0
            total += vectors[CHANCE, option]
        for option in range(starts[seat], starts[seat + 1]):
            vectors[CHANCE, option] /= total
    for seat in range(players):
        for other in range(seat):
            _average_the_rest(work, payoffs, seat, other)
    for seat in range(players):
        other = as_int64(seat == 0)
        for option in range(starts[seat], starts[seat + 1]):
            value = 0.0
            for theirs in range(starts[other], starts[other + 1]):
                value += vectors[CHANCE, theirs] * work.given[option, theirs]
            vectors[VALUE, option] = value


@inlined
def _average_the_rest(work: Scratch, payoffs: Floats, seat: int, other: int) -> None:
    """Fill in `given` for two seats, by averaging their payoffs over the other seats' options.

    The others are at most two, and a spare option that is certain stands in for a seat that the table lacks.
    """
    starts, shifts, chances = work.starts, work.shifts, work.vectors[CHANCE]
    # The third seat's options run from a to b, and the fourth's from c to d.
    a = b = c = d = np.uint32(OPTIONS)
    b, d, chances[OPTIONS] = b + np.uint32(1), d + np.uint32(1), 1.0
    for third in range(len(starts) - 1):
        if third != seat and third != other:
            a, b, c, d = starts[third], starts[third + 1], a, b
    for own in range(starts[seat], starts[seat + 1]):
        for theirs in range(starts[other], starts[other + 1]):
            mine = yours = 0.0
            for fourth in range(c, d):
                index = shifts[own] + shifts[theirs] + shifts[fourth]
                for third in range(a, b if chances[fourth] else a):
                    chance = chances[third] * chances[fourth]
                    mine += chance * payoffs[index + shifts[third], np.uint64(seat)]
                    yours += chance * payoffs[index + shifts[third], np.uint64(other)]
            work.given[own, theirs], work.given[theirs, own] = mine, yours


@inlined
def _linearise(work: Scratch, payoffs: Floats, scale: float, fixes_precision: bool) -> None:
    """Build Newton's linear system at the trial point.

    It has a row for each option but a seat's first, and one that keeps the correction across the tangent.
    """
    _expected_values(work, payoffs, as_int64(TRIAL))
    players, starts, vectors, system = len(work.starts) - 1, work.starts, work.vectors, work.system
    size, last = starts[players], starts[players] - players
    precision = scale * vectors[TRIAL, size]
    for row in range(last + 1):
        store(system, row, 0)
    for seat in range(players):
        first = starts[seat]
        for option in range(first + np.uint32(1), starts[seat + 1]):
            row, edge = option - seat - 1, vectors[VALUE, option] - vectors[VALUE, first]
            for other in range(players):
                for theirs in range(starts[other] + np.uint32(1), starts[other + (other != seat)]):
                    gain = work.given[option, theirs] - work.given[first, theirs] - edge
                    system[row, np.uint64(theirs - other - 1)] = -precision * vectors[CHANCE, theirs] * gain
            system[row, row], system[row, last] = 1, -scale * edge
            system[row, last + 1] = vectors[TRIAL, option] - precision * edge
            system[last, row] = 0 if fixes_precision else vectors[NORMAL, option]
    system[last, last], system[last, last + 2] = 1 if fixes_precision else vectors[NORMAL, size], 1


@inlined
def _eliminate(system: Floats, size: int) -> bool:
    """Solve a linear system in place by Gauss-Jordan steps. Return whether its determinant is negative.

    The columns after the square matrix turn into the solutions.
    """
    is_negative = False
    for column in range(np.uint64(size)):
        pivot = column
        for row in range(column, np.uint64(size)):
            pivot = row if abs(system[row, column]) > abs(system[pivot, column]) else pivot
        is_negative ^= (pivot != column) != (system[pivot, column] < 0)
        scaled = load(system, pivot) * (np.float32(1) / system[pivot, column])
        store(system, pivot, load(system, column))
        for row in range(np.uint64(size)):
            store(system, row, load(system, row) - system[row, column] * scaled)
        store(system, column, scaled)
    return is_negative
