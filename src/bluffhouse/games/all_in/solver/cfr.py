"""Counterfactual regret minimisation in vector form, over the card choice and the betting."""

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
from bluffhouse.solver.simd import Vector, above, larger, load, spread, store, summed

# How a seat comes by its range.
CHOSEN = 0  # it chooses its card
GIVEN = 1  # its card was laid earlier
GUARDED = 2  # likewise, but each card may leave for what an earlier solution promised it

# A range array is [seat, field, card], with these fields.
RANGE, LEGAL, RANGE_REGRET, RANGE_AVERAGE = range(4)
PRIOR, PROMISED, ENTERED, LEAVE_REGRET = range(4, 8)  # for a guarded range only
RANGE_FIELDS = 8

FLOOR = 1e-4  # the least chance of a legal card, so that the betting has an answer to each
TRUST = 0.25  # the part of a guarded range that stays as the earlier solution had it
TINY = 1e-20
NEGLIGIBLE = 2e-3  # an average strategy keeps traces of early mistakes, and these are dropped


class Rule(NamedTuple):
    """A regret rule: the exponents of Discounted CFR, and the weight of a prediction."""

    alpha: float
    beta: float
    gamma: float
    optimism: float


DISCOUNTED = Rule(alpha=1.5, beta=0.0, gamma=2.0, optimism=0.0)
PREDICTIVE = Rule(alpha=50.0, beta=-50.0, gamma=2.0, optimism=1.0)
HOPEFUL = Rule(alpha=1.5, beta=0.0, gamma=4.0, optimism=0.5)  # Between the two, and best beyond two seats.
WARY = Rule(alpha=1.5, beta=0.0, gamma=3.0, optimism=0.15)  # Best for two.


class Problem(NamedTuple):
    """All that the kernels read. The first four fields are those of a `Tree`."""

    nodes: Structs
    order: Ints
    starts: Ints
    outcomes: Ints
    totals: Ints
    chances: Floats
    modes: Ints
    trembles: Floats
    """[sequence]: the chance that every card makes this move, whatever its strategy."""


@compiled
def iterate(
    problem: Problem,
    table: Floats,
    work: Floats,
    ranges: Floats,
    values: Floats,
    rule: Rule,
    done: int,
    until: int,
) -> None:
    """Run the iterations after `done`, up to `until`. Seats update in turn."""
    players = len(problem.modes)
    leaves = problem.order[problem.starts[players] :]
    for step in range(done + 1, until + 1):
        keep_gain = np.float32(1 / (1 + float(step) ** -rule.alpha))
        keep_loss = np.float32(1 / (1 + float(step) ** -rule.beta))
        weight, optimism = np.float32(float(step) ** rule.gamma), np.float32(rule.optimism)
        for seat in range(players):
            worth = spread(0)
            for roll in range(len(problem.totals)):
                total = problem.totals[roll]
                add_leaves(problem.nodes, leaves, problem.outcomes, table, work, roll, total, seat, values)
                _update_betting(problem, work, values, roll, seat, keep_gain, keep_loss, optimism)
                worth += problem.chances[roll] * load(values, seat)
                store(values, seat, 0)
            _update_range(problem.modes[seat], ranges, seat, worth, keep_gain, keep_loss, optimism)
            average = load(ranges, seat, RANGE_AVERAGE) + weight * load(ranges, seat, RANGE)
            store(ranges, seat, RANGE_AVERAGE, average)
            push_reach(problem, work, ranges, seat, weight)


@inlined
def _discounted(regret: Vector, keep_gain: Vector, keep_loss: Vector) -> Vector:
    # TINY keeps a regret that only ever shrinks away from the slow subnormal numbers.
    return regret * above(regret, 0, keep_gain, keep_loss) - TINY


@inlined
def _update_betting(
    problem: Problem,
    work: Floats,
    values: Floats,
    roll: int,
    seat: int,
    keep_gain: Vector,
    keep_loss: Vector,
    optimism: Vector,
) -> None:
    """Back a seat's values up to its empty sequence, matching regrets on the way."""
    for place in range(problem.starts[seat + 1] - 1, problem.starts[seat] - 1, -1):
        node = problem.nodes[problem.order[place]]
        first, last = node.first, node.first + node.children
        value = wishes = spread(0)
        for child in range(first, last):
            value += load(work, roll, child, STRATEGY) * load(values, child)
        store(values, node.sequences[seat], load(values, node.sequences[seat]) + value)
        for child in range(first, last):
            gain = load(values, child) - value
            regret = _discounted(load(work, roll, child, REGRET) + gain, keep_gain, keep_loss)
            wish = larger(regret + optimism * gain, TINY)
            store(work, roll, child, REGRET, regret)
            store(values, child, wish)
            wishes += wish
        scale = 1 / wishes
        for child in range(first, last):
            chance = load(values, child) * scale
            store(work, roll, child, STRATEGY, above(chance, 1e-7, chance, 0))
            store(values, child, 0)


@inlined
def _update_range(
    mode: int,
    ranges: Floats,
    seat: int,
    worth: Vector,
    keep_gain: Vector,
    keep_loss: Vector,
    optimism: Vector,
) -> None:
    legal, regret = load(ranges, seat, LEGAL), load(ranges, seat, RANGE_REGRET)
    if mode == CHOSEN:
        chosen = load(ranges, seat, RANGE) - FLOOR * legal
        gain = worth - summed(worth * chosen) / summed(chosen)
        regret = _discounted(regret + gain, keep_gain, keep_loss)
        wish = larger(regret + optimism * gain, TINY) * legal
        free = 1 - FLOOR * summed(legal)
        store(ranges, seat, RANGE, wish / summed(wish) * free + FLOOR * legal)
    elif mode == GUARDED:
        # Each card matches its regrets for entering the round and for taking the promise.
        prior, entered = load(ranges, seat, PRIOR), load(ranges, seat, ENTERED)
        edge = worth - load(ranges, seat, PROMISED)
        gain, missed = (1 - entered) * edge, (0 - entered) * edge
        regret = _discounted(regret + gain, keep_gain, keep_loss)
        leaving = _discounted(load(ranges, seat, LEAVE_REGRET) + missed, keep_gain, keep_loss)
        wish = larger(regret + optimism * gain, TINY)
        entered = wish / (wish + larger(leaving + optimism * missed, TINY))
        store(ranges, seat, LEAVE_REGRET, leaving)
        store(ranges, seat, ENTERED, entered)
        store(ranges, seat, RANGE, TRUST * prior + entered * (prior + legal / summed(legal)))
    store(ranges, seat, RANGE_REGRET, regret)


@compiled
def push_reach(problem: Problem, work: Floats, ranges: Floats, seat: int, weight: Vector) -> None:
    """Carry a seat's range down its sequences, and add its strategy to the average."""
    for roll in range(len(problem.totals)):
        total = problem.totals[roll]
        set_reach(work, roll, seat, total, load(ranges, seat, RANGE))
        for place in range(problem.starts[seat], problem.starts[seat + 1]):
            node = problem.nodes[problem.order[place]]
            reach = load(work, roll, as_int64(node.sequences[seat]), REACH)
            # A card that never gets here still needs an average, for a player who strays.
            stake = weight * (reach + 1e-9)
            for child in range(node.first, node.first + node.children):
                chance = load(work, roll, child, STRATEGY)
                set_reach(work, roll, child, total, reach * (chance + problem.trembles[child]))
                store(work, roll, child, AVERAGE, load(work, roll, child, AVERAGE) + stake * chance)


@compiled
def average_strategy(problem: Problem, work: Floats, into: Floats) -> None:
    """Write the average strategy of `work`, or an even one before any iteration, to `into`."""
    for roll in range(len(problem.totals)):
        for place in range(problem.starts[len(problem.modes)]):
            node = problem.nodes[problem.order[place]]
            first, last = node.first, node.first + node.children
            everything = kept = spread(0)
            for child in range(first, last):
                everything += load(work, roll, child, AVERAGE)
            for child in range(first, last):
                weight = load(work, roll, child, AVERAGE) + TINY
                weight = above(weight, NEGLIGIBLE * everything, weight, 0)
                store(into, roll, child, STRATEGY, weight)
                kept += weight
            for child in range(first, last):
                store(into, roll, child, STRATEGY, load(into, roll, child, STRATEGY) / kept)


@compiled
def evaluate(problem: Problem, table: Floats, work: Floats, values: Floats, best: Floats) -> None:
    """Fill two zeroed [roll, sequence, card] arrays with counterfactual values.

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
            value, most = spread(0), load(best, roll, node.first)
            for child in range(node.first, node.first + node.children):
                value += load(work, roll, child, STRATEGY) * load(found, child)
                most = larger(most, load(best, roll, child))
            before = node.sequences[node.actor]
            store(found, before, load(found, before) + value)
            store(best, roll, before, load(best, roll, before) + most)
