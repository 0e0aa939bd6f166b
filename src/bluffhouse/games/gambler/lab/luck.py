"""Luck in Gambler, which has no dice: all of it is in the draws from the players' mixes."""

import numpy as np

from bluffhouse.core import Seat
from bluffhouse.games.gambler.kernel import FATES
from bluffhouse.games.gambler.rules import GamblerState
from bluffhouse.games.gambler.solver.model import GamblerModel
from bluffhouse.games.gambler.solver.round import NUDGES, Solved, result_of
from bluffhouse.lab.luck import Drawn, Ledger, Odds, certain
from bluffhouse.solver.jit import Floats


class GamblerLedger(Ledger[GamblerModel, GamblerState]):
    def _luck(self, state: GamblerState, odds: Odds, drawn: Drawn, after: GamblerState) -> Floats:
        if all(len(each) == 1 for each in odds.values()):
            return np.zeros(state.game.players)
        seat = state.to_move[0]
        if state.phase in ("draft", "action"):
            worth = {move: self.model.estimate(state.play(seat, move).view(None)) for move in odds[seat]}
        else:
            solved = self.model.round(state.view(None))
            if (card := state.cards[state.leader]) is not None:
                return _worth(solved, state, card, certain(drawn)) - _worth(solved, state, card, odds)
            worth = {move: _worth(solved, state, move.number, {}) for move in odds[seat]}
        luck: Floats = worth[drawn[seat]] - np.array([*odds[seat].values()]) @ np.array([*worth.values()])
        return luck


def _worth(solved: Solved, state: GamblerState, opening: int, odds: Odds) -> Floats:
    """Each seat's chance, after the leader's open card. Seats that have yet to choose follow the solver."""
    solution, leader = solved.solutions[0], state.leader

    def mix(seat: Seat) -> Floats:
        """Over the leader's nudges, or over another seat's fate cards."""
        found = np.zeros(FATES)
        if seat in odds:
            found[[move.number + (seat == leader) for move in odds[seat]]] = list(odds[seat].values())
        elif seat != leader and (laid := state.cards[seat]) is not None:
            found[laid] = 1
        else:
            found += solution["mixes"][opening, seat]
        return found

    sums: Floats = np.ones(1)
    for seat in state.game.seats:
        sums = sums if seat == leader else np.convolve(sums, mix(seat))
    results = np.array([result_of(opening, nudge) + np.arange(len(sums)) for nudge in NUDGES])
    chances: Floats = mix(leader)[: len(NUDGES)] @ (sums @ solved.wins[solution["best"][results]])
    return chances


LEDGER = GamblerLedger
