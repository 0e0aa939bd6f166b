"""Solving rounds, many at once: the open card, the simultaneous choices, and the leader's action.

A round's *result* is its number, and whether the leader paid for a nudge.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.kernel import ACTIONS, FATES, OVER, SEATS
from bluffhouse.games.gambler.solver import logit
from bluffhouse.games.gambler.solver.logit import CHANCE, VALUE, Scratch
from bluffhouse.solver.jit import Floats, Ints, Struct, Structs, compiled, inlined
from bluffhouse.solver.model import POINTS_WEIGHT

NUMBERS = SEATS * (FATES - 1) + 3  # From -1 up.
RESULTS = 2 * NUMBERS
NUDGES = (-1, 0, 1)
MOST_ENDS = 18 * 17  # Eight gamblers or a fumble, nudged or not; then eight buys, eight flips or a pass.

# A lower temperature is nearer to an equilibrium, and a higher one gives smoother values.
PLAYING, VALUING = 0.004, 0.012
OPEN_CARD_COOLING = 0.2
FULL_STAKES = 0.3  # A round with less than this to play for is solved at a lower temperature.

SOLUTION = np.dtype(
    [
        ("spans", np.int64, (RESULTS, 2)),  # Where a result's ends start and stop. Empty if it cannot happen.
        ("best", np.int64, RESULTS),  # The end that the leader chooses.
        ("opening", np.float64, FATES),  # The chance of each open card,
        ("opening_values", np.float64, FATES),  # and its value to the leader.
        # [open card, seat, option]. The leader's options are NUDGES, and the others' are fate cards.
        ("mixes", np.float64, (FATES, SEATS, FATES)),
        ("values", np.float64, (FATES, SEATS, FATES)),
        ("results", np.float64, RESULTS),  # The chance of each.
        ("wins", np.float64, SEATS),
    ]
)


class Solved(NamedTuple):
    solutions: Structs
    ends: Structs
    """Each state in which a round can end: the start of the next one, or the end of the game."""
    actions: Ints
    """[end]: the leader's action that leads to it."""
    wins: Floats
    aims: Floats
    """[end, seat]: `wins`, with a small weight on coins."""


def solve(
    states: Structs, settings: Struct, win_chances: Callable[[Structs], Floats], temperature: float
) -> Solved:
    """Solve the rounds that start in `states`, given the win chances at their ends."""
    solutions = np.zeros(len(states), SOLUTION)
    ends, actions = (
        np.empty(len(states) * MOST_ENDS, rules.STATE),
        np.empty(len(states) * MOST_ENDS, np.int64),
    )
    count = _list_ends(states, settings, solutions, ends, actions)
    wins = win_chances(ends[:count])
    aims = aims_at(ends[:count], settings, wins)
    _solve(
        states,
        solutions,
        wins,
        aims,
        np.zeros((RESULTS, wins.shape[1])),
        temperature,
        logit.scratch(wins.shape[1]),
    )
    return Solved(solutions, ends[:count], actions[:count], wins, aims)


def aims_at(ends: Structs, settings: Struct, wins: Floats) -> Floats:
    players = wins.shape[1]
    wealth = np.minimum(ends["coins"][:, :players] / settings["goal"], 1) / players
    aims: Floats = (1 - POINTS_WEIGHT) * wins + POINTS_WEIGHT * wealth
    return aims


@compiled
def result_of(cards: int, nudge: int) -> int:
    """The result's index, from the sum of the cards."""
    return cards + nudge + 1 + NUMBERS * (nudge != 0)


@compiled
def _list_ends(states: Structs, settings: Struct, solutions: Structs, ends: Structs, actions: Ints) -> int:
    count = 0
    for row in range(len(states)):
        state, spans, sums = states[row], solutions[row].spans, 1
        for seat in range(state.players):
            before, sums = sums, 0
            for fate in range(FATES):
                sums |= (state.fates[seat] >> fate & 1) * before << fate
        for nudged in range(1 + rules.may_nudge(state)):
            possible, fumble = sums | sums << 2 if nudged else sums << 1, -1
            for index in range(NUMBERS):
                result = index + NUMBERS * nudged
                if not possible >> index & 1:
                    continue
                if not rules.holders(state, index - 1):
                    if fumble >= 0:  # Every fumble ends alike.
                        spans[result, 0], spans[result, 1] = spans[fumble, 0], spans[fumble, 1]
                        continue
                    fumble = result
                ends[count], spans[result, 0] = state, count
                rules.reveal(ends[count], settings, index - 1, nudged == 1)
                count = spans[result, 1] = _list_actions(settings, ends, actions, count)
    return count


@inlined
def _list_actions(settings: Struct, ends: Structs, actions: Ints, first: int) -> int:
    """Replace the state at `first` with those after each action, and return where they stop."""
    count, actions[first] = first + 1, rules.PASS
    if ends[first].phase != OVER:
        for action in range(rules.PASS + 1, ACTIONS):
            if rules.may_act(ends[first], settings, action):
                ends[count], actions[count] = ends[first], action
                count += 1
        for end in range(first, count):
            rules.act(ends[end], settings, actions[end])
    return count


@compiled
def _solve(
    states: Structs,
    solutions: Structs,
    wins: Floats,
    aims: Floats,
    payoffs: Floats,
    warmest: float,
    work: Scratch,
) -> None:
    for row in range(len(states)):
        state, solution = states[row], solutions[row]
        stakes = _choose_actions(state, solution, aims, payoffs)
        temperature = warmest * min(1.0, max(stakes / FULL_STAKES, 0.01))
        top = 0.0
        for card in range(FATES):
            if state.fates[state.leader] >> card & 1:
                _solve_choices(state, solution, card, payoffs, temperature, work)
                top = max(top, solution.opening_values[card])
        total = 0.0
        for card in range(FATES):
            odds = math.exp((solution.opening_values[card] - top) / (OPEN_CARD_COOLING * temperature))
            solution.opening[card] = odds * (state.fates[state.leader] >> card & 1)
            total += solution.opening[card]
        for card in range(FATES):
            solution.opening[card] /= total
            _add_results(state, solution, card)
        for result in range(RESULTS):
            for seat in range(state.players):
                solution.wins[seat] += solution.results[result] * wins[solution.best[result], seat]


@inlined
def _choose_actions(state: Struct, solution: Struct, aims: Floats, payoffs: Floats) -> float:
    """Fill in what each result is worth, and return the most that any seat has to play for."""
    stakes = 0.0
    for result in range(RESULTS):
        best = solution.spans[result, 0]
        for end in range(best, solution.spans[result, 1]):
            if aims[end, state.leader] > aims[best, state.leader]:
                best = end
        solution.best[result] = best
    for seat in range(state.players):
        low, high = 1.0, 0.0
        for result in range(RESULTS):
            worth = payoffs[result, seat] = aims[solution.best[result], seat]
            if solution.spans[result, 1]:
                low, high = min(low, worth), max(high, worth)
        stakes = max(stakes, high - low)
    return stakes


@inlined
def _may_choose(state: Struct, seat: int, option: int) -> bool:
    if seat == state.leader:
        return option == 1 or (option < len(NUDGES) and rules.may_nudge(state))
    return bool(state.fates[seat] >> option & 1)


@inlined
def _solve_choices(
    state: Struct, solution: Struct, card: int, payoffs: Floats, temperature: float, work: Scratch
) -> None:
    size = 0
    for seat in range(state.players):
        for option in range(FATES):
            if _may_choose(state, seat, option):
                work.shifts[size] = result_of(card, option - 1) if seat == state.leader else option
                size += 1
        work.starts[seat + 1] = size
    logit.trace(work, payoffs, temperature)
    size = 0
    for seat in range(state.players):
        for option in range(FATES):
            if _may_choose(state, seat, option):
                chance, value = work.vectors[CHANCE, size], work.vectors[VALUE, size]
                solution.mixes[card, seat, option], solution.values[card, seat, option] = chance, value
                solution.opening_values[card] += chance * value * (seat == state.leader)
                size += 1


@inlined
def _add_results(state: Struct, solution: Struct, card: int) -> None:
    for options in range(FATES**state.players if solution.opening[card] else 0):
        chance, result = solution.opening[card], 0
        for seat in range(state.players):
            option = options >> 2 * seat & 3
            chance *= solution.mixes[card, seat, option]
            result += result_of(card, option - 1) if seat == state.leader else option
        if chance:
            solution.results[result] += chance
