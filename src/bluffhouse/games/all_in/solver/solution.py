"""Solving one tree: running CFR until a best response gains little, and reading off what it found."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bluffhouse.games.all_in.solver import cfr
from bluffhouse.games.all_in.solver.cfr import CHOSEN, GADGET, Problem
from bluffhouse.games.all_in.solver.leaves import FIELDS, REACH, STRATEGY
from bluffhouse.games.all_in.solver.payoffs import Payoffs
from bluffhouse.games.all_in.solver.purify import SELDOM, mark_strays, purified_cards, purify_betting
from bluffhouse.games.all_in.solver.tree import Tree
from bluffhouse.solver import simd
from bluffhouse.solver.jit import Flags, Floats, Ints

TREMBLE = 0.01  # How often every card is taken to make a stray move, so that the move gets a real answer.
FIRST_CHECK = 32  # The gap is measured after this many iterations, and then at each doubling.
# In units of `solver.work`: setting up a solve, and one seat's update of one node after one roll.
SETUP_COST, UPDATE_COST = 3000, 0.016


class CfrSettings(NamedTuple):
    """How to run CFR, and when to stop: at a gap, or else at a number of iterations. Never on the clock."""

    gap: float  # What a best response may gain, as a share of what can be won or lost in the round.
    iterations: int
    parameters: cfr.Parameters = cfr.DISCOUNTED
    purifies: bool = False  # Whether moves that are far behind are dropped from what is played.


class Subgame(NamedTuple):
    """What is known when a tree begins: the possible rolls, and each seat's range."""

    totals: Ints  # [roll]
    chances: Floats  # [roll]
    ranges: Floats  # [seat, card]
    modes: Ints  # [seat]: `cfr.CHOSEN`, `cfr.GIVEN` or `cfr.GADGET`.
    opt_out_values: Floats | None = None  # [card]: the gadget seat's values in the earlier solution.
    stray: int = 0  # A node that play has reached, and that must therefore be answered.


@dataclass(frozen=True)
class Solution:
    """A solved tree. Values are counterfactual, which is to say multiplied by the other seats' reach.

    `played_cards` and `strategy` are what the expert plays. The rest describes CFR's average strategy, from
    which they differ only as `purify.py` says.
    """

    tree: Tree
    totals: Ints  # [roll]
    chances: Floats  # [roll]
    mixes: Floats  # [seat, card]: the chance of laying each.
    played_cards: Floats  # [seat, card]
    strategy: Floats  # [roll, sequence, card]: the chance of the sequence's last move.
    reach: Floats  # [roll, sequence, card]: the chance of laying the card and making all those moves.
    is_stray: Flags  # [roll, node]: whether the betting is solved again after the move.
    values: Floats  # [roll, seat, card]: before the first bet.
    best: Floats  # [roll, sequence, card]: values if the sequence's seat goes on with a best response.
    wins: Floats  # `values`, without the weight on points.
    gains: Floats  # [seat]: what a best response in this tree adds.
    iterations: int

    @property
    def nbytes(self) -> int:
        """Roughly how much memory the solution takes."""
        return 3 * self.strategy.nbytes + sum(array.nbytes for array in self.tree)

    @property
    def cost(self) -> float:
        """The work that it took to solve, in units of `solver.work`."""
        updates = len(self.tree.nodes) * len(self.totals) * len(self.mixes) * self.iterations
        return SETUP_COST + UPDATE_COST * updates

    def by_card(self, values: Floats) -> Floats:
        """Average [roll, sequence, card] values over the rolls, into the value of each [seat, card]."""
        return _before_roll(self.chances, values, len(self.mixes))

    def by_seat(self, values: Floats) -> Floats:
        """Average [roll, sequence, card] values over the rolls and the cards, into each seat's value."""
        found: Floats = (self.by_card(values) * self.mixes).sum(1)
        return found


def solve(tree: Tree, payoffs: Payoffs, subgame: Subgame, settings: CfrSettings) -> Solution:
    """Find an approximate equilibrium of a betting tree by CFR, with the cards if they are not yet laid."""
    players = len(subgame.ranges)
    trembles = np.zeros(len(tree.nodes), np.float32)
    trembles[subgame.stray] = TREMBLE
    problem = Problem(*tree[:4], subgame.totals, subgame.chances, subgame.modes, trembles)
    mixes = _normalised(subgame.ranges)
    ranges = simd.zeros(players, cfr.RANGE_FIELDS)
    ranges[:, cfr.LEGAL] = subgame.ranges > 0
    ranges[:, cfr.RANGE] = ranges[:, cfr.PRIOR] = mixes
    if subgame.opt_out_values is not None:
        ranges[:, cfr.OPT_OUT_VALUE] = subgame.opt_out_values
    current = simd.zeros(len(subgame.totals), len(tree.nodes), FIELDS)
    average = simd.zeros(len(subgame.totals), len(tree.nodes), FIELDS)
    scratch = simd.zeros(len(tree.nodes))
    _load_average_strategy(problem, current, current, ranges)

    wins = payoffs.wins(mixes)
    table = payoffs.utilities(wins)
    target_gap = settings.gap * np.ptp(table[:, :, 0, 0], axis=0).max()
    done = 0
    while True:
        until = min(settings.iterations, max(FIRST_CHECK, 2 * done))
        cfr.iterate(problem, table, current, ranges, scratch, settings.parameters, done, until)
        done = until
        mixes = _average_mixes(ranges, subgame.modes)
        if payoffs.depend_on_mixes and CHOSEN in subgame.modes:
            wins = payoffs.wins(mixes)
            table = payoffs.utilities(wins)
        average_ranges = ranges.copy()
        average_ranges[:, cfr.RANGE] = mixes
        _load_average_strategy(problem, current, average, average_ranges)
        values, best = _evaluate(problem, table, average)
        gains = _best_response_gains(subgame, mixes, values, best)
        # The gadget's range is no part of the strategy, so its gap says little until late.
        if done == settings.iterations or (gains.max() <= target_gap and GADGET not in subgame.modes):
            break

    strategy = average[:, :, STRATEGY].copy()
    reach = average[:, :, REACH].copy()
    # A re-solve is already the answer to a stray move, so only a blueprint marks those that are seldom made.
    is_blueprint = CHOSEN in subgame.modes
    seldom = SELDOM if settings.purifies and is_blueprint else 0.0
    is_stray = np.zeros(strategy.shape[:2], np.bool_)
    mark_strays(tree.nodes, players, reach, best, strategy, seldom, is_stray)
    played_cards = mixes
    if settings.purifies:
        purify_betting(tree.nodes, players, reach, best, strategy, is_stray, np.zeros_like(is_stray[0]))
        if is_blueprint:
            played_cards = purified_cards(mixes, _before_roll(subgame.chances, best, players))
    return Solution(
        tree=tree,
        totals=subgame.totals,
        chances=subgame.chances,
        mixes=mixes,
        played_cards=played_cards,
        strategy=strategy,
        reach=reach,
        is_stray=is_stray,
        values=values[:, :players].copy(),
        best=best,
        wins=_evaluate(problem, wins, average)[0][:, :players].copy(),
        gains=gains,
        iterations=done,
    )


def evaluate_strategy(
    tree: Tree, table: Floats, totals: Ints, mixes: Floats, strategy: Floats
) -> tuple[Floats, Floats]:
    """Return the [roll, sequence, card] counterfactual values of any mixes of cards and any betting strategy.

    In the first array the sequence's seat goes on by the strategy, and in the second by a best response.
    Every best response in All In comes from this one walk.
    """
    chances = np.ones(len(totals), np.float32)
    trembles = np.zeros(len(tree.nodes), np.float32)
    problem = Problem(*tree[:4], totals, chances, np.full(len(mixes), CHOSEN), trembles)
    work = simd.zeros(*strategy.shape[:2], FIELDS)
    work[:, :, STRATEGY] = strategy
    ranges = simd.zeros(len(mixes), cfr.RANGE_FIELDS)
    ranges[:, cfr.RANGE] = mixes
    for seat in range(len(mixes)):
        cfr.push_reach(problem, work, ranges, seat, np.float32(0))
    return _evaluate(problem, table, work)


def _evaluate(problem: Problem, table: Floats, work: Floats) -> tuple[Floats, Floats]:
    """Return the counterfactual values of the strategy in `work`: as played, and with a best response."""
    values, best = simd.zeros(*work.shape[:2]), simd.zeros(*work.shape[:2])
    cfr.evaluate(problem, table, work, values, best)
    return values, best


def _load_average_strategy(problem: Problem, work: Floats, into: Floats, ranges: Floats) -> None:
    """Put the average strategy of `work` into `into`, with each seat's reach under it."""
    cfr.average_strategy(problem, work, into)
    for seat in range(len(ranges)):
        cfr.push_reach(problem, into, ranges, seat, np.float32(0))


def _average_mixes(ranges: Floats, modes: Ints) -> Floats:
    """Return each seat's average chance of each card, with chosen cards rid of traces of early mistakes."""
    mixes = _normalised(ranges[:, cfr.RANGE_AVERAGE])
    is_trace = (modes == CHOSEN)[:, None] & (mixes < cfr.NEGLIGIBLE)
    return _normalised(np.where(is_trace, cfr.FLOOR * ranges[:, cfr.LEGAL], mixes))


def _normalised(ranges: Floats) -> Floats:
    """Return [seat, card] weights scaled so that each seat's sum to 1."""
    shares: Floats = ranges / ranges.sum(1, keepdims=True)
    return shares


def _before_roll(chances: Floats, values: Floats, players: int) -> Floats:
    """Average [roll, sequence, card] values over the rolls, into each [seat, card] value before the roll."""
    found: Floats = np.einsum("r,rsc->sc", chances, values[:, :players])
    return found


def _best_response_gains(subgame: Subgame, mixes: Floats, values: Floats, best: Floats) -> Floats:
    """Return what each seat would gain by a best response, including its card if it may still choose."""
    as_played = _before_roll(subgame.chances, values, len(mixes))
    at_best = _before_roll(subgame.chances, best, len(mixes))
    with_best_card = np.where(mixes > 0, at_best, 0).max(1)
    with_same_cards = (at_best * mixes).sum(1)
    responding = np.where(subgame.modes == CHOSEN, with_best_card, with_same_cards)
    gains: Floats = responding - (as_played * mixes).sum(1)
    return gains
