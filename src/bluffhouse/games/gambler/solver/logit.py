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
from bluffhouse.solver import simd
from bluffhouse.solver.jit import Floats, Ints, as_int64, compiled, inlined, merged
from bluffhouse.solver.simd import load, store

OPTIONS = SEATS * FATES
MOST_STEPS = 1000
SHARPEST_TURN = 1.5  # 1 / cos² of its angle. A step that turns more may have jumped to another curve.
SHORT_STEP = 0.01  # So short a step may turn as it likes, or curves that cross could not be passed.
WARM = 0.03  # Lengths count sharpness in proportion to itself and this, so steps grow as it does.

# Rows of `Scratch.vectors`. A point is each option's log odds against its seat's first option, and then the
# sharpness, which goes from 0 to 1.
POINT, TRIAL, TANGENT, CHANCE, VALUE, ACROSS, CHANGE = range(7)


class Scratch(NamedTuple):
    starts: Ints
    """[seat]: where its options start, and at the end where the last seat's stop."""
    shifts: Ints
    """[option]: how far it moves the index into the payoffs."""
    vectors: Floats
    given: Floats
    """[option, another seat's option]: the value of the first, if the second is played."""
    system: Floats
    """Newton's matrix, and two right-hand sides: for the correction, and for the tangent."""


def scratch(players: int) -> Scratch:
    starts, shifts = np.zeros(players + 1, np.uint32), np.zeros(OPTIONS + 1, np.uint32)
    vectors, given = np.zeros((CHANGE + 1, OPTIONS + 1)), np.zeros((OPTIONS, OPTIONS))
    return Scratch(starts, shifts, vectors, given, simd.zeros(simd.WIDTH))


@compiled
def trace(work: Scratch, payoffs: Floats, temperature: float) -> None:
    """Leave the options' chances and values at `temperature` in `work`. `payoffs` is [index, seat]."""
    # Bold steps are quick, but now and then they lose the curve.
    for reach in (0.5, 0.05, 0.005):
        if _follow(work, payoffs, 1 / temperature, reach):
            break
    _expect(work, payoffs, as_int64(POINT))


@merged
def _follow(work: Scratch, payoffs: Floats, scale: float, reach: float) -> bool:
    """Whether steps that each miss the curve by less than `reach` get to the end."""
    size, vectors = work.starts[-1], work.vectors
    for option in range(size):
        vectors[POINT, option] = vectors[TANGENT, option] = vectors[ACROSS, option] = 0
    vectors[POINT, size], vectors[TANGENT, size], vectors[ACROSS, size] = 0, WARM, 1 / WARM
    step = 0.0  # The first step only finds the tangent.
    for _ in range(MOST_STEPS):
        arrives = vectors[POINT, size] + step * vectors[TANGENT, size] >= 1
        if arrives:
            step = (1 - vectors[POINT, size]) / vectors[TANGENT, size]
        for index in range(size + 1):
            vectors[TRIAL, index] = vectors[POINT, index] + step * vectors[TANGENT, index]
        miss, is_turned = _correct(work, payoffs, scale, arrives, reach)
        length = _length(work, False)  # Of the new tangent: it grows with the angle to the old one.
        if miss >= reach or (step > SHORT_STEP and (is_turned or (length > SHARPEST_TURN and not arrives))):
            step /= 2
            continue
        if vectors[TRIAL, size] < 0:
            break
        _length(work, True)
        for index in range(size + 1):
            vectors[POINT, index] = vectors[TRIAL, index]
            vectors[TANGENT, index] = vectors[CHANGE, index] / math.sqrt(length)
            vectors[ACROSS, index] /= math.sqrt(length)
        if arrives:
            return True
        step = step * min(2.5, math.sqrt(0.5 * reach / (miss + 1e-9))) if step else 2 * reach
    return False


@inlined
def _correct(work: Scratch, payoffs: Floats, scale: float, arrives: bool, reach: float) -> tuple[float, bool]:
    """Move the trial point on to the curve, and leave the tangent there in CHANGE.

    Returns how far off it was, or `reach` if too far, and whether the curve there runs the other way.
    """
    size, unknowns, limit, miss = work.starts[-1], work.starts[-1] - (len(work.starts) - 1), reach, 0.0
    for _ in range(8):
        _linearise(work, payoffs, scale, arrives)
        is_turned = _eliminate(work.system, unknowns + 1)
        _unpack(work, unknowns + 1)
        moved = _distance(work)
        if not moved < limit:
            break
        miss = max(miss, moved)
        for index in range(size + 1):
            work.vectors[TRIAL, index] -= work.vectors[CHANGE, index]
        if moved < (0.003 if arrives else reach / 6):
            _unpack(work, unknowns + 2)
            return miss, is_turned
        limit = 0.6 * moved
    return reach, False


@inlined
def _unpack(work: Scratch, column: int) -> None:
    """A solution of the system, into CHANGE."""
    players = len(work.starts) - 1
    for seat in range(players):
        work.vectors[CHANGE, work.starts[seat]] = 0
        for option in range(work.starts[seat] + 1, work.starts[seat + 1]):
            work.vectors[CHANGE, option] = work.system[option - seat - 1, column]
    work.vectors[CHANGE, work.starts[players]] = work.system[work.starts[players] - players, column]


@inlined
def _distance(work: Scratch) -> float:
    """The size of a correction. It counts less for an option that is far behind, before it and after."""
    vectors, size = work.vectors, work.starts[-1]
    most = abs(vectors[CHANGE, size]) / (WARM + abs(vectors[TRIAL, size]))
    for seat in range(len(work.starts) - 1):
        top = work.starts[seat]
        for option in range(work.starts[seat], work.starts[seat + 1]):
            top = option if vectors[TRIAL, option] > vectors[TRIAL, top] else top
        for option in range(work.starts[seat], work.starts[seat + 1]):
            change, behind = (
                vectors[CHANGE, top] - vectors[CHANGE, option],
                vectors[TRIAL, top] - vectors[TRIAL, option],
            )
            most = max(abs(change) / max(1.0, min(behind, behind - change) - 2), most)
    return float(most)


@inlined
def _length(work: Scratch, keeps: bool) -> float:
    """The squared length of CHANGE, with options weighed by their chances. It may be kept as ACROSS."""
    vectors, size = work.vectors, work.starts[-1]
    across = vectors[CHANGE, size] / (WARM + vectors[TRIAL, size]) ** 2
    length = across * vectors[CHANGE, size]
    if keeps:
        vectors[ACROSS, size] = across
    for seat in range(len(work.starts) - 1):
        mean = 0.0
        for option in range(work.starts[seat], work.starts[seat + 1]):
            mean += vectors[CHANCE, option] * vectors[CHANGE, option]
        for option in range(work.starts[seat], work.starts[seat + 1]):
            across = vectors[CHANCE, option] * (vectors[CHANGE, option] - mean)
            length += across * vectors[CHANGE, option]
            if keeps:
                vectors[ACROSS, option] = across
    return float(length)


@inlined
def _expect(work: Scratch, payoffs: Floats, point: int) -> None:
    """Each option's chance, its value, and its value given each option of another seat."""
    players, starts, vectors = len(work.starts) - 1, work.starts, work.vectors
    for seat in range(players):
        top, total = 0.0, 0.0
        for option in range(starts[seat], starts[seat + 1]):
            top = max(top, vectors[point, option])
        for option in range(starts[seat], starts[seat + 1]):
            behind = top - vectors[point, option]
            vectors[CHANCE, option] = 1.0 if behind == 0 else math.exp(-behind) if behind < 18 else 0.0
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
    """Fill in `given` for two seats. The rest are at most two, and the spare option stands in for none."""
    starts, shifts, chances = work.starts, work.shifts, work.vectors[CHANCE]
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
def _linearise(work: Scratch, payoffs: Floats, scale: float, keeps_sharpness: bool) -> None:
    """A row for each option but a seat's first, and one that keeps the correction across the tangent."""
    _expect(work, payoffs, as_int64(TRIAL))
    players, starts, vectors, system = len(work.starts) - 1, work.starts, work.vectors, work.system
    size, last = starts[players], starts[players] - players
    sharpness = scale * vectors[TRIAL, size]
    for row in range(last + 1):
        store(system, row, 0)
    for seat in range(players):
        first = starts[seat]
        for option in range(first + np.uint32(1), starts[seat + 1]):
            row, edge = option - seat - 1, vectors[VALUE, option] - vectors[VALUE, first]
            for other in range(players):
                for theirs in range(starts[other] + np.uint32(1), starts[other + (other != seat)]):
                    gain = work.given[option, theirs] - work.given[first, theirs] - edge
                    system[row, np.uint64(theirs - other - 1)] = -sharpness * vectors[CHANCE, theirs] * gain
            system[row, row], system[row, last] = 1, -scale * edge
            system[row, last + 1] = vectors[TRIAL, option] - sharpness * edge
            system[last, row] = 0 if keeps_sharpness else vectors[ACROSS, option]
    system[last, last], system[last, last + 2] = 1 if keeps_sharpness else vectors[ACROSS, size], 1


@inlined
def _eliminate(system: Floats, size: int) -> bool:
    """Gauss-Jordan, which turns the columns after the matrix into solutions. Is the determinant negative?"""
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
