"""One step of the game, solved from what its successors are worth.

A step is the fate cards and the nudge, or else the leader's action. The *result* of the cards is their
number, and whether the leader paid for a nudge. For each open card, the nudge and the face-down cards are one
simultaneous game, which `logit.py` solves. The open card and the action are chosen by a softmax.
"""

import math
from typing import NamedTuple

import numpy as np

from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.kernel import ACTION, ACTIONS, FATES, SEATS
from bluffhouse.games.gambler.solver import logit
from bluffhouse.games.gambler.solver.logit import CHANCE, VALUE, Scratch
from bluffhouse.solver.jit import Floats, Struct, Structs, compiled, inlined, merged_into_caller
from bluffhouse.solver.model import POINTS_WEIGHT

NUMBERS = SEATS * (FATES - 1) + 3  # From -1 up.
RESULTS = 2 * NUMBERS
NUDGES = (-1, 0, 1)
MAX_SUCCESSORS = 18  # Eight gamblers or a fumble, nudged or not; or else eight buys, eight flips or a pass.
FULL_STAKES = 0.3  # A step with less than this to play for is solved at a lower temperature.

STEP = np.dtype(
    [
        ("count", np.int64),
        ("successor_of", np.int64, RESULTS),  # By result, or by action. -1 if that cannot happen.
        ("numbers", np.int64, MAX_SUCCESSORS),  # The number that leads to each, or 0 for a fumble.
        ("successor_wins", np.float64, (MAX_SUCCESSORS, SEATS)),
        ("probabilities", np.float64, MAX_SUCCESSORS),
        ("wins", np.float64, SEATS),
        ("opening", np.float64, FATES),  # The chance of each open card.
        # [open card, seat, option]. The leader's options are NUDGES, and the others' are fate cards.
        ("mixes", np.float64, (FATES, SEATS, FATES)),
    ]
)


class Temperatures(NamedTuple):
    """The softmax temperature of each choice. Lower is nearer to an equilibrium, and higher is smoother."""

    choices: float
    open_card: float
    action: float


@compiled
def result_of(cards: int, nudge: int) -> int:
    """Return the index of a result among a step's results, from the sum of the fate cards and the nudge."""
    return cards + nudge + 1 + NUMBERS * (nudge != 0)


@inlined
def list_successors(state: Struct, settings: Struct, step: Struct, successors: Structs) -> None:
    """Fill `successors` with each state in which a step can end, and note in `step` what leads to which."""
    step.count = 0
    sums = 1  # A bit mask of what the fate cards can add up to.
    for index in range(RESULTS):
        step.successor_of[index] = -1
    if state.phase == ACTION:
        for action in range(ACTIONS):
            if rules.may_act(state, settings, action):
                successors[step.count], step.successor_of[action] = state, step.count
                rules.act(successors[step.count], settings, action)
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
                step.successor_of[index + NUMBERS * nudged] = fumble
                continue
            fumble = step.count if is_fumble else fumble
            step.numbers[step.count] = 0 if is_fumble else index - 1
            successors[step.count], step.successor_of[index + NUMBERS * nudged] = state, step.count
            rules.reveal(successors[step.count], settings, index - 1, nudged == 1)
            step.count += 1


@merged_into_caller
def solve(
    state: Struct,
    settings: Struct,
    step: Struct,
    successors: Structs,
    temperatures: Temperatures,
    utilities: Floats,
    work: Scratch,
) -> None:
    """Fill in a step's mixes, probabilities and win chances, from the win chances at its successors.

    `utilities` is room for what each result or action is worth to each seat.
    """
    scale = min(1.0, max(_set_utilities(state, settings, step, successors, utilities) / FULL_STAKES, 0.01))
    for successor in range(step.count):
        step.probabilities[successor] = 0
    if state.phase == ACTION:
        for action in range(ACTIONS):
            if step.successor_of[action] >= 0:
                step.probabilities[step.successor_of[action]] = utilities[action, state.leader]
        _softmax_in_place(step.probabilities[: step.count], scale * temperatures.action)
    else:
        for card in range(FATES):
            step.opening[card] = -math.inf
            if state.fates[state.leader] >> card & 1:
                step.opening[card] = _solve_choices(
                    state, step, card, utilities, scale * temperatures.choices, work
                )
        _softmax_in_place(step.opening[:], scale * temperatures.open_card)
        for card in range(FATES):
            _add_probabilities(state, step, card, work)
    for seat in range(state.players):
        step.wins[seat] = 0
        for successor in range(step.count):
            step.wins[seat] += step.probabilities[successor] * step.successor_wins[successor, seat]


@inlined
def _set_utilities(
    state: Struct, settings: Struct, step: Struct, successors: Structs, utilities: Floats
) -> float:
    """Fill in what each result or action is worth to each seat. Return the most that any has at stake."""
    stakes = 0.0
    for seat in range(state.players):
        low, high = 1.0, 0.0
        for index in range(RESULTS):
            successor = step.successor_of[index]
            if successor >= 0:
                wealth = min(successors[successor].coins[seat] / settings.goal, 1.0) / state.players
                utility = (1 - POINTS_WEIGHT) * step.successor_wins[successor, seat] + POINTS_WEIGHT * wealth
                utilities[index, seat] = utility
                low, high = min(low, utility), max(high, utility)
        stakes = max(stakes, high - low)
    return stakes


@inlined
def _softmax_in_place(values: Floats, temperature: float) -> None:
    """Turn values into probabilities by a softmax at a temperature, in place."""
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
    """Whether a seat has an option in the simultaneous game: a nudge for the leader, or else a fate card."""
    if seat == state.leader:
        return option == 1 or (option < len(NUDGES) and rules.may_nudge(state))
    return bool(state.fates[seat] >> option & 1)


@merged_into_caller
def _solve_choices(
    state: Struct, step: Struct, card: int, utilities: Floats, temperature: float, work: Scratch
) -> float:
    """Solve the simultaneous game after an open card into `step.mixes`. Return its value to the leader."""
    size = 0
    for seat in range(state.players):
        for option in range(FATES):
            if _may_choose(state, seat, option):
                work.shifts[size] = result_of(card, option - 1) if seat == state.leader else option
                size += 1
        work.starts[seat + 1] = size
    logit.trace(work, utilities, temperature)
    size, value = 0, 0.0
    for seat in range(state.players):
        for option in range(FATES):
            step.mixes[card, seat, option] = 0
            if _may_choose(state, seat, option):
                step.mixes[card, seat, option] = work.vectors[CHANCE, size]
                is_leaders = seat == state.leader
                value += work.vectors[CHANCE, size] * work.vectors[VALUE, size] * is_leaders
                size += 1
    return value


@inlined
def _add_probabilities(state: Struct, step: Struct, card: int, work: Scratch) -> None:
    """Add to each successor's probability the chance of getting there by way of one open card."""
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
                step.probabilities[step.successor_of[result_of(card + index, option - 1)]] += chance
