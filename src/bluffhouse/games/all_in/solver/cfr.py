"""Counterfactual regret minimisation (CFR) over the choice of cards and the betting of one round.

CFR (Zinkevich, Johanson, Bowling and Piccione, "Regret Minimization in Games with Incomplete Information",
2007) repeats three steps for each seat in turn:

1. Find the *counterfactual value* of each move: its payoff, weighed by how often the others let it arise.
2. Add to each move's *regret* how much better it was than the seat's present strategy.
3. Play each move in proportion to its positive regret. That is *regret matching*.

With two seats, the average of these strategies converges to an equilibrium. Ours discounts early iterations
(Brown and Sandholm, "Solving Imperfect-Information Games via Discounted Regret Minimization", 2019), and may
predict the next regret from the last (Farina, Kroer and Sandholm, "Faster Game Solving via Predictive
Blackwell Approachability", 2021).

It is in vector form: one walk of the public tree serves all of a seat's cards at once, in one SIMD vector.
`leaves.py` has the layout of the `work` and `table` arrays.

To solve the rest of a round again, one seat's range comes from the *re-solving gadget* (Burch, Johanson and
Bowling, "Solving Imperfect Information Games Using Decomposition", 2014). Each of its cards chooses between
entering the subgame and opting out for its earlier value, so the new strategy must leave no card better off.
"""

from typing import NamedTuple

import numpy as np

from bluffhouse.games.all_in.solver.leaves import (
    AVERAGE,
    REACH,
    REGRET,
    STRATEGY,
    add_leaves,
    set_reach,
)
from bluffhouse.solver.jit import Floats, Ints, Structs, as_int64, compiled, inlined
from bluffhouse.solver.simd import Vector, broadcast, load, maximum, store, sum_of, where_greater

# How a seat comes by its range, which is its chance of holding each card.
CHOSEN = 0  # It chooses its card.
GIVEN = 1  # Its card was laid earlier.
GADGET = 2  # Likewise, but each card may opt out for the value that it had in an earlier solution.

# A range array is [seat, field, card], with these fields.
RANGE, LEGAL, RANGE_REGRET, RANGE_AVERAGE = range(4)
PRIOR, OPT_OUT_VALUE, ENTER_CHANCE, OPT_OUT_REGRET = range(4, 8)  # For the gadget only.
RANGE_FIELDS = 8

FLOOR = 1e-4  # The least chance of a legal card, so that the betting has an answer to each.
PRIOR_WEIGHT = 0.25  # The part of the gadget's range that stays as the earlier solution had it.
TINY = 1e-20
NEGLIGIBLE = 2e-3  # An average strategy keeps traces of early mistakes. Chances below this are dropped.


class Parameters(NamedTuple):
    """Which variant of CFR to run: the three exponents of Discounted CFR, and the weight of a prediction."""

    alpha: float  # At iteration t, positive regrets are multiplied by t^alpha / (t^alpha + 1).
    beta: float  # The same, for negative regrets.
    gamma: float  # Iteration t has the weight t^gamma in the average strategy.
    prediction_weight: float  # How much of the latest regret is counted again, as a guess at the next.


DISCOUNTED = Parameters(alpha=1.5, beta=0.0, gamma=2.0, prediction_weight=0.0)
# What `python -m benchmarks.regret_rules` finds to leave the smallest gaps.
TUNED_FOR_TWO = Parameters(alpha=1.5, beta=0.0, gamma=3.0, prediction_weight=0.15)
TUNED_FOR_MORE = Parameters(alpha=1.5, beta=0.0, gamma=4.0, prediction_weight=0.5)


class Problem(NamedTuple):
    """All that the CFR kernels read about one game tree. The first four fields are those of a `Tree`."""

    nodes: Structs
    order: Ints
    starts: Ints
    outcomes: Ints
    totals: Ints
    """[roll]: the total of the dice."""
    chances: Floats
    """[roll]"""
    modes: Ints
    """[seat]: `CHOSEN`, `GIVEN` or `GADGET`."""
    trembles: Floats
    """[sequence]: the chance that every card makes this move, whatever its strategy."""


@compiled
def iterate(
    problem: Problem,
    table: Floats,
    work: Floats,
    ranges: Floats,
    values: Floats,
    parameters: Parameters,
    done: int,
    until: int,
) -> None:
    """Run the CFR iterations after `done`, up to `until`, updating `work` and `ranges` in place.

    `table` has the payoffs, and `values` is zeroed room for a vector at each node. Seats update in turn.
    """
    players = len(problem.modes)
    leaves = problem.order[problem.starts[players] :]
    for step in range(done + 1, until + 1):
        positive_discount = np.float32(1 / (1 + float(step) ** -parameters.alpha))
        negative_discount = np.float32(1 / (1 + float(step) ** -parameters.beta))
        weight = np.float32(float(step) ** parameters.gamma)
        prediction_weight = np.float32(parameters.prediction_weight)
        for seat in range(players):
            card_values = broadcast(0)
            for roll in range(len(problem.totals)):
                total = problem.totals[roll]
                add_leaves(problem.nodes, leaves, problem.outcomes, table, work, roll, total, seat, values)
                _update_betting(
                    problem, work, values, roll, seat, positive_discount, negative_discount, prediction_weight
                )
                card_values += problem.chances[roll] * load(values, seat)
                store(values, seat, 0)
            _update_range(
                problem.modes[seat],
                ranges,
                seat,
                card_values,
                positive_discount,
                negative_discount,
                prediction_weight,
            )
            average = load(ranges, seat, RANGE_AVERAGE) + weight * load(ranges, seat, RANGE)
            store(ranges, seat, RANGE_AVERAGE, average)
            push_reach(problem, work, ranges, seat, weight)


@inlined
def _discounted(regret: Vector, positive_discount: Vector, negative_discount: Vector) -> Vector:
    """Return cumulative regrets after one iteration's discount, which depends on their sign."""
    # TINY keeps a regret that only ever shrinks away from the slow subnormal numbers.
    return regret * where_greater(regret, 0, positive_discount, negative_discount) - TINY


@inlined
def _update_betting(
    problem: Problem,
    work: Floats,
    values: Floats,
    roll: int,
    seat: int,
    positive_discount: Vector,
    negative_discount: Vector,
    prediction_weight: Vector,
) -> None:
    """Update one seat's regrets and betting strategy for one roll, from the leaves' values upward.

    It leaves the value of each of the seat's cards in `values[seat]`, and zeroes the rest of `values`.
    """
    for place in range(problem.starts[seat + 1] - 1, problem.starts[seat] - 1, -1):
        node = problem.nodes[problem.order[place]]
        first, last = node.first, node.first + node.children
        value = total_positive_regret = broadcast(0)
        for child in range(first, last):
            value += load(work, roll, child, STRATEGY) * load(values, child)
        store(values, node.sequences[seat], load(values, node.sequences[seat]) + value)
        for child in range(first, last):
            instant_regret = load(values, child) - value
            regret = _discounted(
                load(work, roll, child, REGRET) + instant_regret, positive_discount, negative_discount
            )
            positive_regret = maximum(regret + prediction_weight * instant_regret, TINY)
            store(work, roll, child, REGRET, regret)
            store(values, child, positive_regret)
            total_positive_regret += positive_regret
        scale = 1 / total_positive_regret
        for child in range(first, last):
            chance = load(values, child) * scale
            store(work, roll, child, STRATEGY, where_greater(chance, 1e-7, chance, 0))
            store(values, child, 0)


@inlined
def _update_range(
    mode: int,
    ranges: Floats,
    seat: int,
    card_values: Vector,
    positive_discount: Vector,
    negative_discount: Vector,
    prediction_weight: Vector,
) -> None:
    """Update which cards a seat holds by regret matching, if it chooses them or is the gadget's seat."""
    legal, regret = load(ranges, seat, LEGAL), load(ranges, seat, RANGE_REGRET)
    if mode == CHOSEN:
        chosen = load(ranges, seat, RANGE) - FLOOR * legal
        instant_regret = card_values - sum_of(card_values * chosen) / sum_of(chosen)
        regret = _discounted(regret + instant_regret, positive_discount, negative_discount)
        positive_regret = maximum(regret + prediction_weight * instant_regret, TINY) * legal
        free = 1 - FLOOR * sum_of(legal)
        store(ranges, seat, RANGE, positive_regret / sum_of(positive_regret) * free + FLOOR * legal)
    elif mode == GADGET:
        # Each card matches its regrets for entering the subgame and for opting out.
        prior, enter_chance = load(ranges, seat, PRIOR), load(ranges, seat, ENTER_CHANCE)
        edge = card_values - load(ranges, seat, OPT_OUT_VALUE)
        instant_regret, opt_out_instant = (1 - enter_chance) * edge, (0 - enter_chance) * edge
        regret = _discounted(regret + instant_regret, positive_discount, negative_discount)
        opt_out_regret = _discounted(
            load(ranges, seat, OPT_OUT_REGRET) + opt_out_instant, positive_discount, negative_discount
        )
        positive_regret = maximum(regret + prediction_weight * instant_regret, TINY)
        enter_chance = positive_regret / (
            positive_regret + maximum(opt_out_regret + prediction_weight * opt_out_instant, TINY)
        )
        store(ranges, seat, OPT_OUT_REGRET, opt_out_regret)
        store(ranges, seat, ENTER_CHANCE, enter_chance)
        store(ranges, seat, RANGE, PRIOR_WEIGHT * prior + enter_chance * (prior + legal / sum_of(legal)))
    store(ranges, seat, RANGE_REGRET, regret)


@compiled
def push_reach(problem: Problem, work: Floats, ranges: Floats, seat: int, weight: Vector) -> None:
    """Work out how often a seat makes each sequence with each card, and add to its average strategy."""
    for roll in range(len(problem.totals)):
        total = problem.totals[roll]
        set_reach(work, roll, seat, total, load(ranges, seat, RANGE))
        for place in range(problem.starts[seat], problem.starts[seat + 1]):
            node = problem.nodes[problem.order[place]]
            reach = load(work, roll, as_int64(node.sequences[seat]), REACH)
            # A card that never gets here still needs an average, for a player who strays.
            average_weight = weight * (reach + 1e-9)
            for child in range(node.first, node.first + node.children):
                chance = load(work, roll, child, STRATEGY)
                set_reach(work, roll, child, total, reach * (chance + problem.trembles[child]))
                store(work, roll, child, AVERAGE, load(work, roll, child, AVERAGE) + average_weight * chance)


@compiled
def average_strategy(problem: Problem, work: Floats, into: Floats) -> None:
    """Write the average strategy that `work` has gathered to `into`, without its negligible traces.

    Before any iteration, that is an even strategy.
    """
    for roll in range(len(problem.totals)):
        for place in range(problem.starts[len(problem.modes)]):
            node = problem.nodes[problem.order[place]]
            first, last = node.first, node.first + node.children
            everything = kept = broadcast(0)
            for child in range(first, last):
                everything += load(work, roll, child, AVERAGE)
            for child in range(first, last):
                weight = load(work, roll, child, AVERAGE) + TINY
                weight = where_greater(weight, NEGLIGIBLE * everything, weight, 0)
                store(into, roll, child, STRATEGY, weight)
                kept += weight
            for child in range(first, last):
                store(into, roll, child, STRATEGY, load(into, roll, child, STRATEGY) / kept)


@compiled
def evaluate(problem: Problem, table: Floats, work: Floats, values: Floats, best: Floats) -> None:
    """Fill two zeroed [roll, sequence, card] arrays with the counterfactual values of `work`'s strategy.

    In `values` the sequence's seat plays on by its strategy, and in `best` by a best response.
    """
    players = len(problem.modes)
    leaves = problem.order[problem.starts[players] :]
    for roll in range(len(problem.totals)):
        total, found = problem.totals[roll], values[roll]
        for seat in range(players):
            add_leaves(problem.nodes, leaves, problem.outcomes, table, work, roll, total, seat, found)
        for sequence in range(len(problem.nodes)):
            store(best, roll, sequence, load(found, sequence))
        for place in range(problem.starts[players] - 1, -1, -1):
            node = problem.nodes[problem.order[place]]
            value, best_value = broadcast(0), load(best, roll, node.first)
            for child in range(node.first, node.first + node.children):
                value += load(work, roll, child, STRATEGY) * load(found, child)
                best_value = maximum(best_value, load(best, roll, child))
            before = node.sequences[node.actor]
            store(found, before, load(found, before) + value)
            store(best, roll, before, load(best, roll, before) + best_value)
