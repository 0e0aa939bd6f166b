"""One seat's answer to rivals who do not play like the solver, for the rest of a round.

It keeps the solver's own trees. The rivals' ways take the place of the solution there, and a bet that a tree
lacks counts as the nearest that it has.
"""

from copy import copy
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from bluffhouse.core import CHANCE, Move, Seat, State, View, move
from bluffhouse.core.determinization import round_start
from bluffhouse.games.all_in.rules import AllInView
from bluffhouse.games.all_in.rules.pieces import rolls
from bluffhouse.games.all_in.solver.ends import Line, ends_of
from bluffhouse.games.all_in.solver.position import bets_of, code, position_of, seats_of
from bluffhouse.games.all_in.solver.round import Spot
from bluffhouse.games.all_in.solver.solution import values_against
from bluffhouse.games.all_in.solver.traits import Branches
from bluffhouse.games.all_in.solver.tree import ROOT
from bluffhouse.solver import simd, work
from bluffhouse.solver.jit import Floats
from bluffhouse.solver.model import Answer
from bluffhouse.solver.opponent import Mix, OpponentModel, OpponentModels
from bluffhouse.solver.rollouts import Successors

if TYPE_CHECKING:
    from bluffhouse.games.all_in.solver.model import AllInModel

UNSEEN = 1e-6  # A move that a rival never makes says nothing about its card.
NODE_COST = 4  # In units of `solver.work`: for valuing one node after one roll.


class Moment(NamedTuple):
    dice: int
    rolls: tuple[int, ...]  # Rows of the plan: all of them, before the roll.
    bets: tuple[int, ...] = ()


class AllInAnswer(Answer):
    def __init__(self, model: "AllInModel", view: AllInView, rivals: OpponentModels) -> None:
        self.model, self.view, self.seats = model, view, seats_of(view)
        self.solver, self._start = model.round(position_of(view)), round_start(view)
        self.hero = self.seats.index(view.seat) if view.seat in self.seats else -1
        self.rivals = {place: rivals[seat] for place, seat in enumerate(self.seats) if seat in rivals}
        self._known_ranges: dict[Moment, Floats] = {}
        self._known_answers: dict[Moment, tuple[Floats, Floats]] = {}

    def at(self, view: View) -> "AllInAnswer":
        assert isinstance(view, AllInView)
        other = copy(self)
        other.view = view
        return other

    def valued_as(self, move: Move) -> Move:
        """A supposed seat's own bet counts as the nearest in the tree, just as it does for the others."""
        if self.hero not in self.rivals or self.view.phase != "bet":
            return move
        children = self._spot(self._now()).children
        nearest = _nearest(children, code(move))
        return next(each for each in self.view.legal_moves if children.get(code(each)) == nearest)

    @property
    def values(self) -> dict[Move, float]:
        view, moves = self.view, self.view.legal_moves
        if view.phase == "dice":
            return {each: float(self._own_cards(each.number) @ self._by_card(each.number)) for each in moves}
        if view.phase == "card":
            return {each: float(self._by_card(view.dice)[each.number]) for each in moves}
        children, best = self._spot(now := self._now()).children, self._answered(now)[1][0, :, view.card]
        return {each: float(best[children[code(each)]]) for each in moves if code(each) in children}

    @property
    def beliefs(self) -> dict[Seat, dict[int, float]]:
        return self.model.beliefs(self.view, self._ranges(self._now())) if self.view.dice else {}

    def ends(self, made: Move | None = None) -> Successors:
        view, lines = self.view, []
        if view.legal_moves and not made:
            values = self.values
            made = max(values, key=values.__getitem__)
        if view.dice:
            choices = {move("dice", view.dice): 1.0}
        else:
            choices = {made: 1.0} if made else self._mix(self._start, 0)
        for dice, share in choices.items():
            now = self._now(dice.number)
            ranges, chances = self._ranges(now).copy(), self.solver.plan(dice.number).chances
            if self.hero >= 0:
                card = made.number if made and view.phase == "card" else view.card
                ranges[self.hero] = np.arange(simd.WIDTH) == card if card else self._own_cards(dice.number)
            odds = {roll: 1.0 if view.roll else share * float(chances[roll]) for roll in now.rolls}
            lines.append(
                Line(dice.number, odds, (*now.bets, code(made)) if view.roll and made else now.bets, ranges)
            )
        return ends_of(self.solver, self.seats, view.game.players, lines, self.hero, self._play)

    def _play(self, line: Line) -> Floats:
        return self._answered(Moment(line.dice, tuple(line.rolls), line.bets))[0]

    def _now(self, dice: int = 0) -> Moment:
        view = self.view
        if view.roll:
            return Moment(
                view.dice, (self.solver.roll(view.dice, sum(view.roll)),), tuple(map(code, bets_of(view)))
            )
        return self._before_roll(dice or view.dice)

    def _before_roll(self, dice: int) -> Moment:
        return Moment(dice, tuple(range(len(self.solver.plan(dice).totals))))

    def _spot(self, moment: Moment) -> Spot:
        return self.solver.spot(moment.dice, moment.rolls[0], moment.bets)

    def _by_card(self, dice: int) -> Floats:
        plan, best = self.solver.plan(dice), self._answered(self._before_roll(dice))[1]
        return np.where(plan.mixes[self.hero] > 0, plan.by_card(best)[self.hero], -1)

    def _own_cards(self, dice: int) -> Floats:
        """The hero's chance to lay each card: as it is supposed to, or else its best card for certain."""
        if self.hero in self.rivals:
            return np.array(self._ranges(self._before_roll(dice))[self.hero])
        return np.array(np.arange(simd.WIDTH) == self._by_card(dice).argmax(), np.float32)

    def _ranges(self, moment: Moment) -> Floats:
        if moment not in self._known_ranges:
            self._known_ranges[moment] = self._ranges_at(moment)
        return self._known_ranges[moment]

    def _answered(self, moment: Moment) -> tuple[Floats, Floats]:
        if moment not in self._known_answers:
            self._known_answers[moment] = self._answer_at(moment)
        return self._known_answers[moment]

    def _mix(self, state: State, place: int) -> Mix:
        view = state.view(self.seats[place])
        assert isinstance(view, AllInView)
        return self.rivals.get(place, OpponentModel()).mix(view, self.model.trait_policies(view))

    def _ranges_at(self, moment: Moment) -> Floats:
        """[seat, card], given the moves so far."""
        spot = self._spot(moment)
        ranges = spot.reach + UNSEEN * self.solver.plan(moment.dice).mixes
        if moment.bets:
            earlier = moment._replace(bets=moment.bets[:-1])
            before = self._spot(earlier)
            for place in self.rivals:
                ranges[place] = self._ranges(earlier)[place]
            if before.actor in self.rivals:
                child = _nearest(before.children, moment.bets[-1])
                ranges[before.actor] *= self._strategy(earlier, is_deep=False)[0][0, child] + UNSEEN
        else:
            state = self._start.play(self.seats[0], move("dice", moment.dice))
            for place, rival in self.rivals.items():
                mix = rival.given_talk(self._mix(state, place))
                ranges[place] = UNSEEN * (ranges[place] > 0)
                ranges[place, [card.number for card in mix]] = [*mix.values()]
        return np.array(ranges / ranges.sum(1, keepdims=True))

    def _answer_at(self, moment: Moment) -> tuple[Floats, Floats]:
        """[roll, sequence, card]: how all play from here, and the hero's values."""
        spot, ranges = self._spot(moment), self._ranges(moment)
        tree, node = spot.solution.tree, spot.node
        if spot.actor < 0:
            strategy, branches = spot.solution.strategy[self._rows(moment)], None
        else:
            strategy, branches = self._strategy(moment, is_deep=True)
        while node != ROOT:
            strategy[:, node], node = 1, tree.parent(node)
        payoffs = (
            self.solver.outline[1] if tree is self.solver.outline[0] else self.solver.payoffs(tree.points)
        )
        totals = spot.solution.totals[self._rows(moment)]
        work.charge(NODE_COST * len(tree.nodes) * len(totals))
        as_played, best = values_against(tree, payoffs.aims(payoffs.wins(ranges)), totals, ranges, strategy)
        if self.hero in self.rivals:
            return strategy, as_played
        if branches:
            values, is_own = best[:, branches.nodes], branches.before["actor"] == self.hero
            chosen = np.array(values == branches.among_siblings(np.maximum, values, 1), np.float32)
            strategy[:, branches.nodes[is_own]] = (chosen / branches.among_siblings(np.add, chosen, 1))[
                :, is_own
            ]
        return strategy, best

    def _rows(self, moment: Moment) -> list[int]:
        return [self._spot(moment).roll] if moment.bets else [*moment.rolls]

    def _strategy(self, moment: Moment, is_deep: bool) -> tuple[Floats, Branches]:
        """The solution, but for the rivals' moves."""
        spot, rows = self._spot(moment), self._rows(moment)
        branches = Branches(self.solver, self.seats, moment.dice, spot, rows, is_deep)
        strategy, urge = spot.solution.strategy[rows], cache(branches.urge)
        for place, rival in self.rivals.items():
            for kind, is_kind in (
                ("open", branches.before["level"] == 0),
                ("reply", branches.before["level"] > 0),
            ):
                if (own := is_kind & (branches.before["actor"] == place)).any():
                    mixes = (weight * urge(trait)[:, own] for trait, weight in rival.weights(kind).items())
                    strategy[:, branches.nodes[own]] = sum(mixes)
        if any(rival.fixed for rival in self.rivals.values()):
            for row, roll in enumerate(moment.rolls):
                self._fix(self._state_at(moment, roll), spot, spot.node, strategy[row], is_deep)
        return strategy, branches

    def _state_at(self, moment: Moment, roll: int) -> State:
        """With any cards, and any roll that fits."""
        state = self._start.play(self.seats[0], move("dice", moment.dice))
        for seat in self.seats:
            state = state.play(seat, state.legal_moves(seat)[0])
        fitting = (
            each for each in rolls(moment.dice) if self.solver.roll(moment.dice, sum(each.numbers)) == roll
        )
        state = state.play(CHANCE, move("roll", *self.view.roll) if self.view.roll else next(fitting))
        for bet in moment.bets:
            state = _betting(state, bet)
        return state

    def _fix(self, state: State, spot: Spot, node: int, strategy: Floats, is_deep: bool) -> None:
        """Ask the rivals that have a policy about each of their cards, here and below."""
        nodes, children = spot.solution.tree.nodes, spot.solution.tree.children(node)
        place, rows = int(nodes["actor"][node]), [*children.values()]
        cards = np.flatnonzero(spot.solution.mixes[place])
        if (rival := self.rivals.get(place)) and rival.fixed:
            seen, fixed = vars(state.view(self.seats[place])), np.zeros((len(rows), simd.WIDTH), np.float32)
            work.charge(rival.cost * len(cards))
            for card in cards.tolist():
                for made, chance in rival.fixed(AllInView._of(dict(seen), card=card)).items():
                    fixed[_nearest(children, code(made)) - rows[0], card] += chance
            strategy[rows] = fixed + np.maximum(1 - fixed.sum(0), 0) * strategy[rows]
        for bet, child in children.items() if is_deep else ():
            if nodes["actor"][child] >= 0 and (place == self.hero or strategy[child, cards].max() > UNSEEN):
                self._fix(_betting(state, bet), spot, child, strategy, is_deep)


def _betting(state: State, bet: int) -> State:
    seat = state.to_move[0]
    return state.play(seat, next(each for each in state.legal_moves(seat) if code(each) == bet))


def _nearest(children: dict[int, int], bet: int) -> int:
    """A raise stays a raise, if there is one."""
    return children.get(bet) or children[min(children, key=lambda each: abs(each - bet) + 1e3 * (each <= 0))]
