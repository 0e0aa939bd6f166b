"""The draft, which hides nothing and so is solved backward from its last pick."""

from collections.abc import Sequence

import numpy as np

from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.rules import Gambler, GamblerState
from bluffhouse.games.gambler.rules.pieces import DRAFTED, draft_order
from bluffhouse.solver.jit import Floats, Structs
from bluffhouse.solver.network import softmax

TEMPERATURE = 0.002  # Picks that are almost equally good are mixed.

Picks = tuple[int, ...]


class Draft:
    """The solved draft: how the expert picks, given what each whole draft is worth."""

    def __init__(self, drafts: list[Picks], states: Structs, wins: Floats) -> None:
        """Solve the draft by backward induction, from the [draft, seat] win chances of whole drafts."""
        self.states = states
        self.wins = wins
        self._picks = np.array(drafts)
        self._pick_chances = np.ones(np.shape(drafts))  # [draft, turn]
        players = wins.shape[1]
        for turn, seat in reversed([*enumerate(draft_order(players))]):
            decisions = len({picks[:turn] for picks in drafts})
            options = wins.reshape(decisions, -1, players)
            mixes = softmax(options[:, :, seat] / TEMPERATURE)
            self._pick_chances[:, turn] = mixes.repeat(len(drafts) // mixes.size)
            wins = np.einsum("do,dos->ds", mixes, options)

    def probabilities(self, picks: Sequence[int]) -> Floats:
        """Return the probability of each whole draft, if experts go on from these picks."""
        fits = (self._picks[:, : len(picks)] == picks).all(1)
        return np.array(fits * self._pick_chances[:, len(picks) :].prod(1))

    def pick_chance(self, picks: Sequence[int], pick: int) -> float:
        """Return how often the expert picks a gambler next, after these picks."""
        return float(self.probabilities(picks) @ (self._picks[:, len(picks)] == pick))


def outcomes(game: Gambler) -> tuple[list[Picks], Structs]:
    """Return every way in which the draft can go, and the state in which each leaves round 1."""
    settings, states = rules.settings_of(game.rules), rules.state_of(GamblerState.deal(game).view(None))
    drafts: list[Picks] = [()]
    for seat in draft_order(game.players):
        rows, options = np.nonzero(states["held"][:, seat, DRAFTED] == 0)
        drafts = [(*drafts[row], DRAFTED[option]) for row, option in zip(rows, options, strict=True)]
        states = states[rows]
        for picks, state in zip(drafts, states, strict=True):
            rules.draft(state, settings, seat, picks[-1])
    return drafts, states
