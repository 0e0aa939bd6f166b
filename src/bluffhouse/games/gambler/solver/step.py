"""One step of the game, solved from what its ends are worth.

A step is the fate cards and the nudge, or else the leader's action. The *result* of the cards is their
number, and whether the leader paid for a nudge.
"""

import math
from typing import NamedTuple

import numpy as np

from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.kernel import ACTION, ACTIONS, FATES, SEATS
from bluffhouse.games.gambler.solver import logit
from bluffhouse.games.gambler.solver.logit import CHANCE, VALUE, Scratch
from bluffhouse.solver.jit import Floats, Struct, Structs, compiled, inlined, merged
from bluffhouse.solver.model import POINTS_WEIGHT

NUMBERS = SEATS * (FATES - 1) + 3  # From -1 up.
RESULTS = 2 * NUMBERS
NUDGES = (-1, 0, 1)
MOST_ENDS = 18  # Eight gamblers or a fumble, nudged or not; or else eight buys, eight flips or a pass.
FULL_STAKES = 0.3  # A step with less than this to play for is solved at a lower temperature.

STEP = np.dtype(
    [
        ("count", np.int64),
        ("end_of", np.int64, RESULTS),  # By result, or by action. -1 if that cannot happen.
        ("numbers", np.int64, MOST_ENDS),  # The one that leads to each end of the cards, or 0 for a fumble.
        ("wins_at", np.float64, (MOST_ENDS, SEATS)),
        ("odds", np.float64, MOST_ENDS),
        ("wins", np.float64, SEATS),
        ("opening", np.float64, FATES),  # The chance of each open card.
        # [open card, seat, option]. The leader's options are NUDGES, and the others' are fate cards.
        ("mixes", np.float64, (FATES, SEATS, FATES)),
    ]
)


class Warmth(NamedTuple):
    """Temperatures. A lower one is nearer to an equilibrium, and a higher one gives smoother values."""

    choices: float
    open_card: float
    action: float


@compiled
def result_of(cards: int, nudge: int) -> int:
    """The result's index, from the sum of the cards."""
    return cards + nudge + 1 + NUMBERS * (nudge != 0)


@inlined
def list_ends(state: Struct, settings: Struct, step: Struct, ends: Structs) -> None:
    step.count, sums = 0, 1
    for index in range(RESULTS):
        step.end_of[index] = -1
    if state.phase == ACTION:
        for action in range(ACTIONS):
            if rules.may_act(state, settings, action):
                ends[step.count], step.end_of[action] = state, step.count
                rules.act(ends[step.count], settings, action)
                step.numbers[step.count] = 0
                step.count += 1
        return
    for seat in range(state.players):
        before, sums = sums, 0
        for fate in range(FATES):
            sums |= (state.fates[seat] >> fate & 1) * before << fate
    for nudged in range(1 + rules.may_nudge(state)):
        possible, fumble = sums | sums << 2 if nudged else sums << 1, -1
        for index in range(NUMBERS):
            if not possible >> index & 1:
                continue
            is_fumble = not rules.holders(state, index - 1)
            if is_fumble and fumble >= 0:  # Every fumble ends alike.
                step.end_of[index + NUMBERS * nudged] = fumble
                continue
            fumble = step.count if is_fumble else fumble
            step.numbers[step.count] = 0 if is_fumble else index - 1
            ends[step.count], step.end_of[index + NUMBERS * nudged] = state, step.count
            rules.reveal(ends[step.count], settings, index - 1, nudged == 1)
            step.count += 1


@merged
def solve(
    state: Struct, settings: Struct, step: Struct, ends: Structs, warmth: Warmth, aims: Floats, work: Scratch
) -> None:
    """Fill in the step from its `wins_at`. `aims` is room for what each result or action is played for."""
    cooling = min(1.0, max(_aim(state, settings, step, ends, aims) / FULL_STAKES, 0.01))
    for end in range(step.count):
        step.odds[end] = 0
    if state.phase == ACTION:
        for action in range(ACTIONS):
            if step.end_of[action] >= 0:
                step.odds[step.end_of[action]] = aims[action, state.leader]
        _soften(step.odds[: step.count], cooling * warmth.action)
    else:
        for card in range(FATES):
            step.opening[card] = -math.inf
            if state.fates[state.leader] >> card & 1:
                step.opening[card] = _solve_choices(state, step, card, aims, cooling * warmth.choices, work)
        _soften(step.opening[:], cooling * warmth.open_card)
        for card in range(FATES):
            _add_odds(state, step, card, work)
    for seat in range(state.players):
        step.wins[seat] = 0
        for end in range(step.count):
            step.wins[seat] += step.odds[end] * step.wins_at[end, seat]


@inlined
def _aim(state: Struct, settings: Struct, step: Struct, ends: Structs, aims: Floats) -> float:
    """Returns the most that any seat has to play for."""
    stakes = 0.0
    for seat in range(state.players):
        low, high = 1.0, 0.0
        for index in range(RESULTS):
            end = step.end_of[index]
            if end >= 0:
                wealth = min(ends[end].coins[seat] / settings.goal, 1.0) / state.players
                aim = aims[index, seat] = (1 - POINTS_WEIGHT) * step.wins_at[
                    end, seat
                ] + POINTS_WEIGHT * wealth
                low, high = min(low, aim), max(high, aim)
        stakes = max(stakes, high - low)
    return stakes


@inlined
def _soften(values: Floats, temperature: float) -> None:
    """Turn values into chances."""
    top, total = -math.inf, 0.0
    for index in range(len(values)):
        top = max(top, values[index])
    for index in range(len(values)):
        values[index] = math.exp((values[index] - top) / temperature)
        total += values[index]
    for index in range(len(values)):
        values[index] /= total


@inlined
def _may_choose(state: Struct, seat: int, option: int) -> bool:
    if seat == state.leader:
        return option == 1 or (option < len(NUDGES) and rules.may_nudge(state))
    return bool(state.fates[seat] >> option & 1)


@merged
def _solve_choices(
    state: Struct, step: Struct, card: int, aims: Floats, temperature: float, work: Scratch
) -> float:
    """Returns the open card's value to the leader."""
    size = 0
    for seat in range(state.players):
        for option in range(FATES):
            if _may_choose(state, seat, option):
                work.shifts[size] = result_of(card, option - 1) if seat == state.leader else option
                size += 1
        work.starts[seat + 1] = size
    logit.trace(work, aims, temperature)
    size, value = 0, 0.0
    for seat in range(state.players):
        for option in range(FATES):
            step.mixes[card, seat, option] = 0
            if _may_choose(state, seat, option):
                step.mixes[card, seat, option] = work.vectors[CHANCE, size]
                value += work.vectors[CHANCE, size] * work.vectors[VALUE, size] * (seat == state.leader)
                size += 1
    return value


@inlined
def _add_odds(state: Struct, step: Struct, card: int, work: Scratch) -> None:
    if step.opening[card] == 0:
        return
    sums, most = work.vectors[VALUE], 0  # The chance of each sum of the face-down cards.
    for index in range(len(sums)):
        sums[index] = index == 0
    for seat in range(state.players):
        if seat != state.leader:
            most += FATES - 1
            for index in range(most, -1, -1):
                sums[index] *= step.mixes[card, seat, 0]
                for fate in range(1, min(index + 1, FATES)):
                    sums[index] += sums[index - fate] * step.mixes[card, seat, fate]
    for option in range(len(NUDGES)):
        for index in range(most + 1):
            chance = step.opening[card] * step.mixes[card, state.leader, option] * sums[index]
            if chance:
                step.odds[step.end_of[result_of(card + index, option - 1)]] += chance
