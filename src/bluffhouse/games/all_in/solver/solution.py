"""Solving a tree: running the kernels until the gap is small, and what they found."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bluffhouse.games.all_in.solver import cfr
from bluffhouse.games.all_in.solver.cfr import CHOSEN, GUARDED, Problem, Rule
from bluffhouse.games.all_in.solver.leaves import FIELDS, REACH, STRATEGY
from bluffhouse.games.all_in.solver.payoffs import Payoffs
from bluffhouse.games.all_in.solver.purify import purified_cards, purify_betting
from bluffhouse.games.all_in.solver.tree import Tree
from bluffhouse.solver import simd
from bluffhouse.solver.jit import Floats, Ints

TREMBLE = 0.01  # How often every card is taken to make a stray move, so that it gets a real answer.
FIRST_CHECK = 32  # The gap is measured after this many iterations, and then at each doubling.
SETUP_COST, UPDATE_COST = 3000, 0.016  # In units of `solver.work`: for a solve, and for a seat at a node.


class Effort(NamedTuple):
    """When to stop: at a gap, or else at a number of iterations. Never on the clock."""

    gap: float  # As a share of how much can be won or lost in the round.
    iterations: int
    rule: Rule = cfr.DISCOUNTED
    purifies: bool = False  # Whether moves that are far behind are dropped from what is played.


class Start(NamedTuple):
    """What is known when a tree begins."""

    totals: Ints
    chances: Floats
    ranges: Floats  # [seat, card]
    modes: Ints
    promised: Floats | None = None  # [card]: the guarded seat's counterfactual values.
    stray: int = 0  # A node that has been reached, and so must be answered.


@dataclass(frozen=True)
class Solution:
    """Arrays are [roll, sequence, card] unless they say otherwise. Values are counterfactual."""

    tree: Tree
    totals: Ints
    chances: Floats
    mixes: Floats  # [seat, card]
    played_cards: Floats  # [seat, card]
    strategy: Floats
    reach: Floats
    values: Floats  # [roll, seat, card], before the first bet.
    best: Floats  # Values if the sequence's seat goes on with a best response.
    wins: Floats  # `values`, without the weight on points.
    gains: Floats  # [seat]: what a best response in this tree adds.
    iterations: int

    @property
    def nbytes(self) -> int:
        return 3 * self.strategy.nbytes + sum(array.nbytes for array in self.tree)

    @property
    def cost(self) -> float:
        """The work that it took to solve, in units of `solver.work`."""
        return SETUP_COST + UPDATE_COST * len(self.tree.nodes) * len(self.totals) * self.iterations * len(
            self.mixes
        )

    def by_card(self, values: Floats) -> Floats:
        """[seat, card], before the roll."""
        found: Floats = np.einsum("r,rsc->sc", self.chances, values[:, : len(self.mixes)])
        return found

    def by_seat(self, values: Floats) -> Floats:
        """[seat], before the cards are chosen."""
        found: Floats = (self.by_card(values) * self.mixes).sum(1)
        return found


def solve(tree: Tree, payoffs: Payoffs, start: Start, effort: Effort) -> Solution:
    trembles = np.zeros(len(tree.nodes), np.float32)
    trembles[start.stray] = TREMBLE
    problem = Problem(*tree[:4], start.totals, start.chances, start.modes, trembles)
    legal = start.ranges > 0
    ranges = simd.zeros(len(legal), cfr.RANGE_FIELDS)
    ranges[:, cfr.LEGAL] = legal
    ranges[:, cfr.RANGE] = ranges[:, cfr.PRIOR] = mixes = _normalised(start.ranges)
    if start.promised is not None:
        ranges[:, cfr.PROMISED] = start.promised
    work, played = (simd.zeros(len(start.totals), len(tree.nodes), FIELDS) for _ in range(2))
    _follow(problem, work, work, ranges)
    wins, scratch = payoffs.wins(mixes), simd.zeros(len(tree.nodes))
    table, done = payoffs.aims(wins), 0
    target = effort.gap * np.ptp(table[:, :, 0, 0], axis=0).max()
    while True:
        until = min(effort.iterations, max(FIRST_CHECK, 2 * done))
        cfr.iterate(problem, table, work, ranges, scratch, effort.rule, done, until)
        done, average = until, ranges.copy()
        average[:, cfr.RANGE] = mixes = _settled(ranges, start.modes)
        if payoffs.depend_on_mixes and CHOSEN in start.modes:
            table = payoffs.aims(wins := payoffs.wins(mixes))
        _follow(problem, work, played, average)
        values, best = _evaluate(problem, table, played)
        gains = _gains(start, mixes, values, best)
        # A guarded range is no part of the strategy, so its gap says little until late.
        if done == effort.iterations or (gains.max() <= target and GUARDED not in start.modes):
            break
    strategy, reach = played[:, :, STRATEGY].copy(), played[:, :, REACH].copy()
    played_cards = mixes
    if effort.purifies:
        purify_betting(tree.nodes, len(mixes), reach, best, strategy, np.zeros(len(tree.nodes), np.int64))
        if CHOSEN in start.modes:
            played_cards = purified_cards(mixes, np.einsum("r,rsc->sc", start.chances, best[:, : len(mixes)]))
    return Solution(
        tree,
        start.totals,
        start.chances,
        mixes,
        played_cards,
        strategy,
        reach,
        values[:, : len(mixes)].copy(),
        best.copy(),
        _evaluate(problem, wins, played)[0][:, : len(mixes)].copy(),
        gains,
        done,
    )


def values_against(
    tree: Tree, table: Floats, totals: Ints, mixes: Floats, strategy: Floats
) -> tuple[Floats, Floats]:
    """`Solution.values` and `Solution.best`, for any mixes of cards and any strategy."""
    chances, trembles = np.ones(len(totals), np.float32), np.zeros(len(tree.nodes), np.float32)
    problem = Problem(*tree[:4], totals, chances, np.full(len(mixes), CHOSEN), trembles)
    work, ranges = simd.zeros(*strategy.shape[:2], FIELDS), simd.zeros(len(mixes), cfr.RANGE_FIELDS)
    work[:, :, STRATEGY], ranges[:, cfr.RANGE] = strategy, mixes
    for seat in range(len(mixes)):
        cfr.push_reach(problem, work, ranges, seat, np.float32(0))
    return _evaluate(problem, table, work)


def _evaluate(problem: Problem, table: Floats, work: Floats) -> tuple[Floats, Floats]:
    values, best = simd.zeros(2, *work.shape[:2])
    cfr.evaluate(problem, table, work, values, best)
    return values, best


def _follow(problem: Problem, work: Floats, into: Floats, ranges: Floats) -> None:
    """Put the average strategy into `into`, and each seat's reach under it."""
    cfr.average_strategy(problem, work, into)
    for seat in range(len(ranges)):
        cfr.push_reach(problem, into, ranges, seat, np.float32(0))


def _settled(ranges: Floats, modes: Ints) -> Floats:
    """The average ranges, with the chosen ones rid of traces of early mistakes."""
    mixes = _normalised(ranges[:, cfr.RANGE_AVERAGE])
    traces = (modes == CHOSEN)[:, None] & (mixes < cfr.NEGLIGIBLE)
    return _normalised(np.where(traces, cfr.FLOOR * ranges[:, cfr.LEGAL], mixes))


def _normalised(ranges: Floats) -> Floats:
    shares: Floats = ranges / ranges.sum(1, keepdims=True)
    return shares


def _gains(start: Start, mixes: Floats, values: Floats, best: Floats) -> Floats:
    now, most = (np.einsum("r,rsc->sc", start.chances, each[:, : len(mixes)]) for each in (values, best))
    free = np.where(start.modes == CHOSEN, np.where(mixes > 0, most, 0).max(1), (most * mixes).sum(1))
    gains: Floats = free - (now * mixes).sum(1)
    return gains
