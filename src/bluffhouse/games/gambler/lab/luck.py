"""Luck in Gambler, which has no dice: all of it is in the draws from the players' mixes."""

import numpy as np

from bluffhouse.core import move
from bluffhouse.games.gambler.rules import GamblerState
from bluffhouse.games.gambler.solver.choices import successor_probabilities
from bluffhouse.games.gambler.solver.model import GamblerModel
from bluffhouse.lab.luck import Drawn, Ledger, Odds, certain
from bluffhouse.solver.jit import Floats


class GamblerLedger(Ledger[GamblerModel, GamblerState]):
    """The counter of luck in a game of Gambler."""

    def _luck(self, state: GamblerState, odds: Odds, drawn: Drawn, after: GamblerState) -> Floats:
        """Return each seat's chance to win after the moves drawn, less its mean over their odds."""
        if all(len(each) == 1 for each in odds.values()):
            return np.zeros(state.game.players)
        if state.phase == "draft":
            ((seat, mix),) = odds.items()
            worth = {pick: self.model.estimate(state.play(seat, pick).view(None)) for pick in mix}
            return np.array(worth[drawn[seat]] - np.array([*mix.values()]) @ np.array([*worth.values()]))
        view = state.view(None)
        step, ends = self.model.solutions.step(view)
        cards = () if state.phase == "action" else enumerate(state.cards)
        laid = [(seat, {move("fate", card): 1.0}) for seat, card in cards if card is not None]
        got, expected = (
            successor_probabilities(step, view, [*laid, *each.items()]) for each in (certain(drawn), odds)
        )
        return np.array((got - expected) @ ends.wins)


LEDGER = GamblerLedger
