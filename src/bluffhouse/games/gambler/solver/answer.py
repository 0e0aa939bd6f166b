"""One seat's answer to rivals who do not play like the solver, up to the next showing of the cards."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from bluffhouse.core import Move, Seat, State, View, move
from bluffhouse.core.determinization import determinize, round_start
from bluffhouse.games.gambler.rules import GamblerView
from bluffhouse.games.gambler.solver.odds import end_odds
from bluffhouse.solver import work
from bluffhouse.solver.jit import Floats
from bluffhouse.solver.model import Answer
from bluffhouse.solver.opponent import Mix, OpponentModels
from bluffhouse.solver.rollouts import Successors, mixed

if TYPE_CHECKING:
    from bluffhouse.games.gambler.solver.model import GamblerModel

PICK_COST = 300  # In units of `solver.work`: for asking how one seat would pick in the draft.


class GamblerAnswer(Answer):
    def __init__(self, model: "GamblerModel", view: GamblerView, rivals: OpponentModels) -> None:
        self.model, self.view, self.rivals = model, view, rivals
        self._known_choices: dict[Move, dict[Seat, Mix]] = {}

    def at(self, view: View) -> "GamblerAnswer":
        assert isinstance(view, GamblerView)
        return GamblerAnswer(self.model, view, self.rivals)

    @cached_property
    def values(self) -> dict[Move, float]:
        return {each: self._worth(self.ends(each)) for each in self.view.legal_moves}

    @property
    def beliefs(self) -> dict[Seat, dict[int, float]]:
        if self.view.phase not in ("follow", "nudge"):
            return {}
        choices = self._hidden(move("fate", self.view.cards[self.view.leader] or 0))
        return {
            seat: {card.number: chance for card, chance in mix.items()}
            for seat, mix in choices.items()
            if seat != self.view.leader
        }

    def ends(self, made: Move | None = None) -> Successors:
        view = self.view
        if view.phase == "draft":
            return self._drafted(made)
        if view.phase in ("follow", "nudge"):
            return self._shown(move("fate", view.cards[view.leader] or 0), made)
        if view.seat == view.leader and (made or view.seat not in self.rivals):
            mix = {made or max(self.values, key=self.values.__getitem__): 1.0}
        else:
            mix = self._mix(determinize(view), view.leader)
        after = self._shown if view.phase == "lead" else self._next_round
        return mixed([(chance, after(each)) for each, chance in mix.items()])

    def _drafted(self, made: Move | None) -> Successors:
        """No trait has a say in the draft, so only a rival with a fixed policy picks unlike the solver."""
        usual = self.model.ends(self.view, made)
        if not any(rival.fixed for rival in self.rivals.values()):
            return usual
        state = determinize(self.view)
        if made:
            state = state.play(state.to_move[0], made)
        return usual._replace(odds=self._draft_odds(state, usual))

    def _draft_odds(self, state: State, drafts: Successors) -> Floats:
        """The chance of each whole draft, from a state in the middle of it."""
        if state.phase != "draft":
            return self.model.draft_odds(state.history)
        work.charge(PICK_COST)
        seat = state.to_move[0]
        if seat == self.view.seat and seat not in self.rivals:
            options = [self._draft_odds(state.play(seat, pick), drafts) for pick in state.legal_moves(seat)]
            return max(options, key=lambda odds: self._worth(drafts._replace(odds=odds)))
        picks = self._mix(state, seat).items()
        return np.array(
            sum(chance * self._draft_odds(state.play(seat, pick), drafts) for pick, chance in picks)
        )

    def _next_round(self, action: Move) -> Successors:
        view = determinize(self.view).play(self.view.leader, action).view(self.view.seat)
        assert isinstance(view, GamblerView)
        rivals = {seat: replace(rival, told={}) for seat, rival in self.rivals.items()}
        return GamblerAnswer(self.model, view, rivals).ends()

    def _shown(self, opened: Move, made: Move | None = None) -> Successors:
        """After an open card and the seat's own card or nudge, or else its best."""
        view, (step, ends) = self.view, self.model.step(self.view)
        known = [(view.leader, {opened: 1.0}), *self._hidden(opened).items()]
        if view.seat is None:
            return ends._replace(odds=end_odds(step, view, known))
        if view.seat != view.leader and (card := view.cards[view.seat]) is not None:
            made = move("fate", card)
        if not made and view.seat in self.rivals:
            own = self._mix(self._asking(opened, view.seat), view.seat)
            return ends._replace(odds=end_odds(step, view, [*known, (view.seat, own)]))
        options = [made] if made else self._asking(opened, view.seat).legal_moves(view.seat)
        odds = (end_odds(step, view, [*known, (view.seat, {option: 1.0})]) for option in options)
        return max((ends._replace(odds=each) for each in odds), key=self._worth)

    def _hidden(self, opened: Move) -> dict[Seat, Mix]:
        if opened not in self._known_choices:
            self._known_choices[opened] = self._choices_after(opened)
        return self._known_choices[opened]

    def _choices_after(self, opened: Move) -> dict[Seat, Mix]:
        """The others' cards, and the nudge."""
        mixes = {}
        for seat in self.view.game.seats:
            if seat != self.view.seat:
                mix, rival = self._mix(self._asking(opened, seat), seat), self.rivals.get(seat)
                mixes[seat] = rival.given_talk(mix) if rival and seat != self.view.leader else mix
        return mixes

    def _asking(self, opened: Move, seat: Seat) -> State:
        state = self._start.play(self.view.leader, opened)
        while seat not in state.to_move:
            state = state.play(state.to_move[0], state.legal_moves(state.to_move[0])[0])
        return state

    @cached_property
    def _start(self) -> State:
        return round_start(self.view)

    def _mix(self, state: State, seat: Seat) -> Mix:
        view = state.view(seat)
        assert isinstance(view, GamblerView)
        rival = self.rivals.get(seat)
        return rival.mix(view, self.model.trait_policies(view)) if rival else self.model.mix(view)

    def _worth(self, ends: Successors) -> float:
        return float(ends.odds @ ends.wins[:, self.view.seat])
