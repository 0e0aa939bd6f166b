"""One seat's best response to opponent models, until the cards are next shown. Hints and the reader use it.

The other seats' mixes come from their models, and `choices.py` turns those into the chance of each successor
that the solver has already valued. `exploit.py` also asks a bot about the leader's action after the cards,
and for that has to play out every choice through the plain rules.
"""

from dataclasses import replace
from functools import cached_property

import numpy as np

from bluffhouse.core import Move, Seat, State, View, move
from bluffhouse.core.determinization import determinize, round_start
from bluffhouse.games.gambler.rules import Gambler, GamblerState, GamblerView
from bluffhouse.games.gambler.solver.choices import state_when_asked, successor_probabilities
from bluffhouse.games.gambler.solver.solutions import Solutions
from bluffhouse.solver import work
from bluffhouse.solver.jit import Floats, Struct
from bluffhouse.solver.model import BestResponse, Model
from bluffhouse.solver.opponent import Mix, OpponentModels
from bluffhouse.solver.rollouts import Successors, mixture

PICK_COST = 300  # In units of `solver.work`: for asking how one seat would pick in the draft.


class GamblerBestResponse(BestResponse):
    """The best play of a view's seat against opponent models."""

    def __init__(
        self,
        model: Model[Gambler, GamblerState, GamblerView],
        solutions: Solutions,
        view: GamblerView,
        opponents: OpponentModels,
    ) -> None:
        """Prepare to respond to opponent models from a view. Nothing is solved yet."""
        self._model, self._solutions, self._view, self._opponents = model, solutions, view, opponents
        self._known_choices: dict[Move, dict[Seat, Mix]] = {}

    def at(self, view: View) -> "GamblerBestResponse":
        """Return the response to the same models after another open card."""
        assert isinstance(view, GamblerView)
        return type(self)(self._model, self._solutions, view, self._opponents)

    @cached_property
    def values(self) -> dict[Move, float]:
        """The seat's chance to win after each legal move, against the opponent models."""
        return {each: self._value(self.successors(each)) for each in self._view.legal_moves}

    @property
    def beliefs(self) -> dict[Seat, dict[int, float]]:
        """The chance of each face-down fate card of each other follower, once the open card is laid."""
        if self._view.phase not in ("follow", "nudge"):
            return {}
        return {
            seat: {card.number: chance for card, chance in mix.items()}
            for seat, mix in self.hidden_choices.items()
            if seat != self._view.leader
        }

    @property
    def hidden_choices(self) -> dict[Seat, Mix]:
        """How each other seat lays its face-down card, or nudges if it leads, once the open card is laid."""
        return self._others_choices(self._open_card)

    def successors(self, made: Move | None = None) -> Successors:
        """Return the positions after the draft or the next showing of cards, after a move or the best one."""
        view = self._view
        if view.phase == "draft":
            return self._after_draft(made)
        if view.phase in ("follow", "nudge"):
            return self._after_cards(self._open_card, made)
        if view.seat == view.leader and (made or view.seat not in self._opponents):
            mix = {made or max(self.values, key=self.values.__getitem__): 1.0}
        else:
            mix = self._mix(determinize(view), view.leader)
        after = self._after_cards if view.phase == "lead" else self._after_action
        return mixture([(chance, after(each)) for each, chance in mix.items()])

    @property
    def _open_card(self) -> Move:
        """The fate card that the leader has laid face up."""
        return move("fate", self._view.cards[self._view.leader] or 0)

    @cached_property
    def _start(self) -> State:
        """The state in which the view's round began."""
        return round_start(self._view)

    @property
    def _step(self) -> tuple[Struct, Successors]:
        """The solved step that the view is in, and what its successors are worth."""
        return self._solutions.step(self._view)

    def _after_draft(self, made: Move | None) -> Successors:
        """Return the whole drafts that can follow a pick. Only a fixed policy changes a rival's picks."""
        usual = self._model.successors(self._view, made)
        if not any(opponent.fixed_policy for opponent in self._opponents.values()):
            return usual
        state = determinize(self._view)
        if made:
            state = state.play(state.to_move[0], made)
        return usual._replace(probabilities=self._draft_probabilities(state, usual))

    def _draft_probabilities(self, state: State, drafts: Successors) -> Floats:
        """Return the chance of each whole draft from a state, by the models and the seat's best picks."""
        if state.phase != "draft":
            return self._solutions.draft.probabilities([made.number for _, made in state.history])
        work.charge(PICK_COST)
        seat = state.to_move[0]

        def after(pick: Move) -> Floats:
            """Return the chance of each whole draft once the seat to move has made a pick."""
            return self._draft_probabilities(state.play(seat, pick), drafts)

        if seat == self._view.seat and seat not in self._opponents:
            options = map(after, state.legal_moves(seat))
            return max(options, key=lambda each: self._value(drafts._replace(probabilities=each)))
        return np.array(sum(chance * after(pick) for pick, chance in self._mix(state, seat).items()))

    def _after_action(self, action: Move) -> Successors:
        """Return the positions after the next round's cards, once the leader has made an action."""
        view = determinize(self._view).play(self._view.leader, action).view(self._view.seat)
        assert isinstance(view, GamblerView)
        without_claims = {seat: replace(each, claim_likelihoods={}) for seat, each in self._opponents.items()}
        return GamblerBestResponse(self._model, self._solutions, view, without_claims).successors()

    def _after_cards(self, opened: Move, made: Move | None = None) -> Successors:
        """Return the positions after an open card and the seat's own card or nudge, or else its best one."""
        view, seat = self._view, self._view.seat
        step, successors = self._step
        others = [(view.leader, {opened: 1.0}), *self._others_choices(opened).items()]
        if seat is None:
            return successors._replace(probabilities=successor_probabilities(step, view, others))
        card = None if seat == view.leader else view.cards[seat]
        if card is not None:
            made = move("fate", card)
        if made:
            options = [{made: 1.0}]
        elif seat in self._opponents:
            options = [self._mix(self._asking(opened, seat), seat)]
        else:
            options = [{each: 1.0} for each in self._asking(opened, seat).legal_moves(seat)]
        chances = (successor_probabilities(step, view, [*others, (seat, own)]) for own in options)
        return max((successors._replace(probabilities=each) for each in chances), key=self._value)

    def _others_choices(self, opened: Move) -> dict[Seat, Mix]:
        """Return how each other seat lays its face-down card, or nudges if it leads, after an open card."""
        if opened not in self._known_choices:
            mixes = {}
            for seat in self._view.game.seats:
                if seat == self._view.seat:
                    continue
                mixes[seat] = self._mix(self._asking(opened, seat), seat)
                if seat in self._opponents and seat != self._view.leader:
                    mixes[seat] = self._opponents[seat].given_talk(mixes[seat])
            self._known_choices[opened] = mixes
        return self._known_choices[opened]

    def _asking(self, opened: Move, seat: Seat) -> State:
        """Return a state of the view's round in which a seat owes its choice after an open card."""
        return state_when_asked(self._start.play(self._view.leader, opened), seat)

    def _mix(self, state: State, seat: Seat) -> Mix:
        """Return how one seat moves in a state: by its model, or else like the solver."""
        view = state.view(seat)
        assert isinstance(view, GamblerView)
        if seat in self._opponents:
            return self._opponents[seat].mix(view, self._model.trait_policies(view))
        return self._solutions.mix(view)

    def _value(self, successors: Successors) -> float:
        """Return the chance that the view's seat wins, averaged over some successors."""
        assert self._view.seat is not None
        return successors.value_to(self._view.seat)
