"""Luck in All In: in the dice, the cards, the roll and each bet.

The card of a known policy stays a range until it is shown, narrowed by each of its bets. So a score is
charged for what the policy does with every card that it might hold, and not for the one that it held.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from bluffhouse.core import CHANCE, Move, Played, Seat, move
from bluffhouse.games.all_in.rules import AllInState, AllInView
from bluffhouse.games.all_in.solver import tree
from bluffhouse.games.all_in.solver.model import AllInModel
from bluffhouse.games.all_in.solver.position import code, position_of, seats_of
from bluffhouse.games.all_in.solver.solution import Solution, evaluate_strategy
from bluffhouse.lab.luck import Drawn, Ledger, Odds, certain
from bluffhouse.solver import simd
from bluffhouse.solver.jit import Floats


class AllInLedger(Ledger[AllInModel, AllInState]):
    """The counter of luck in a game of All In. Arrays by seat are of the living, from the leader on."""

    _ranges: Floats  # [seat, card]: the chance of each, given all that has been public.

    def _contenders(self, state: AllInState) -> list[Seat]:
        """Return the seats that have not been knocked out."""
        return list(state.living)

    def _luck(self, state: AllInState, odds: Odds, drawn: Drawn, after: AllInState) -> Floats:
        """Return each seat's luck in one step, by the method for the step's phase."""
        if state.phase == "dice":
            view = state.view(None)
            self._round, self._seats = self.model.round_solver(position_of(view)), seats_of(view)
        step = {"dice": self._of_dice, "card": self._of_cards, "roll": self._of_roll, "bet": self._of_bet}
        luck = np.zeros(state.game.players)
        luck[list(self._seats)] = step[state.phase](state, odds, drawn, after)
        return luck

    def _of_dice(self, state: AllInState, odds: Odds, drawn: Drawn, after: AllInState) -> Floats:
        """Return each seat's luck in the leader's draw of a number of dice."""
        plans = {dice: self._round.blueprint(dice.number) for dice in odds[state.leader]}
        worth = {dice: plan.by_seat(plan.wins).astype(float) for dice, plan in plans.items()}
        got: Floats = worth[drawn[state.leader]]
        return got - _expectation(odds[state.leader], worth)

    def _of_cards(self, state: AllInState, odds: Odds, drawn: Drawn, after: AllInState) -> Floats:
        """Return each seat's luck in the draws of cards. A known policy's card stays a range."""
        before = self._mixes(odds)
        self._ranges = self._mixes(
            {**certain(drawn), **{seat: odds[seat] for seat in odds if seat in self.known}}
        )
        plan = self._round.blueprint(state.dice)
        worth = partial(_values, plan, slice(None), self._round.blueprint_payoffs.wins(before), plan.strategy)
        luck: Floats = plan.chances @ (worth(self._ranges) - worth(before))
        return luck

    def _of_roll(self, state: AllInState, odds: Odds, drawn: Drawn, after: AllInState) -> Floats:
        """Return each seat's luck in the roll, and in the cards too if the roll ends the round."""
        plan = self._round.blueprint(state.dice)
        worth = partial(
            _values, plan, slice(None), self._round.blueprint_payoffs.wins(self._ranges), plan.strategy
        )
        rows = {roll: np.searchsorted(plan.totals, sum(roll.numbers), "right") - 1 for roll in odds[CHANCE]}
        by_row = worth(self._ranges)
        got: Floats = (by_row if after.roll else worth(self._shown(state)))[rows[drawn[CHANCE]]]
        return got - _expectation(odds[CHANCE], {roll: by_row[row] for roll, row in rows.items()})

    def _of_bet(self, state: AllInState, odds: Odds, drawn: Drawn, after: AllInState) -> Floats:
        """Return each seat's luck in the draw of one betting move, and narrow the mover's range by it."""
        seat, before = state.to_move[0], self._ranges
        view, place = state.view(seat), self._seats.index(seat)
        spot = self.model.betting_node(view)
        solution, children, roll = spot.solution, spot.children, slice(spot.roll, spot.roll + 1)
        worth = partial(_values, solution, roll, self._round.payoffs(solution.tree.points).wins(before))

        def child(bet: Move) -> int:
            """Return the tree's node after a bet. A size that it lacks counts as the nearest."""
            return children[min(children, key=lambda each: abs(each - code(bet) - 0.1))]

        expected = _forced_path_to(spot.row, solution.tree, solution.strategy[roll])
        expected[0, list(children.values())] = 0
        made, self._ranges = expected.copy(), before.copy()
        made[0, child(drawn[seat])] = 1
        for card in np.flatnonzero(before[place]).tolist():
            policy = odds[seat] if card == view.card else self.known[seat](_view_with_card(view, state, card))
            self._ranges[place, card] *= policy.get(drawn[seat], 0)
            for bet, chance in policy.items():
                expected[0, child(bet), card] += chance
        self._ranges[place] /= self._ranges[place].sum()
        luck: Floats = worth(made, self._ranges if after.roll else self._shown(state)) - worth(
            expected, before
        )
        return luck.ravel()

    def _mixes(self, odds: Odds) -> Floats:
        """Return the probability of each card that each seat lays, as an array [seat, card]."""
        mixes = simd.zeros(len(self._seats))
        for place, seat in enumerate(self._seats):
            mixes[place, [card.number for card in odds[seat]]] = list(odds[seat].values())
        return mixes

    def _shown(self, state: AllInState) -> Floats:
        """Return the ranges, as [seat, card], once every seat's card has been shown."""
        return self._mixes(certain({seat: move("card", state.cards[seat]) for seat in self._seats}))


def _values(solution: Solution, rolls: slice, table: Floats, strategy: Floats, mixes: Floats) -> Floats:
    """Return each seat's chance to win, as [roll, seat], for these ranges and this betting strategy.

    It is linear in each seat's range, and in the strategy at any one node.
    """
    values = evaluate_strategy(solution.tree, table, solution.totals[rolls], mixes, strategy)[0]
    found: Floats = np.einsum("rsc,sc->rs", values[:, : len(mixes)], mixes, dtype=np.float64)
    return found


def _expectation(odds: Mapping[Move, float], worth: Mapping[Move, Floats]) -> Floats:
    """Return the mean of the moves' values, each weighted by its move's probability."""
    mean: Floats = np.sum([chance * worth[each] for each, chance in odds.items()], axis=0)
    return mean


def _view_with_card(view: AllInView, state: AllInState, card: int) -> AllInView:
    """Return the view as it would be, had its seat laid another card."""
    history = list(view.history)
    for index in state.hidden:
        if history[index].seat == view.seat:
            history[index] = Played(history[index].seat, move("card", card))
    return replace(view, card=card, history=tuple(history))


def _forced_path_to(node: int, grown: tree.Tree, strategy: Floats) -> Floats:
    """Return a copy of a strategy in which the moves that lead to a node are certain."""
    strategy = strategy.copy()
    while node != tree.ROOT:
        parent = grown.parent(node)
        strategy[0, [*grown.children(parent).values()]] = 0
        strategy[0, node], node = 1, parent
    return strategy


LEDGER = AllInLedger
