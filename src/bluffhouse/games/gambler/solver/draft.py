"""The draft, which hides nothing and so is solved backward from its last pick."""

from collections.abc import Sequence

import numpy as np

from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.rules import Gambler, GamblerState
from bluffhouse.games.gambler.rules.pieces import DRAFTED
from bluffhouse.solver.jit import Floats, Structs
from bluffhouse.solver.network import softmax

TEMPERATURE = 0.002  # Picks that are almost equally good are mixed.

Picks = tuple[int, ...]


class Draft:
    """Solved from the [draft, seat] win chances after each whole one."""

    def __init__(self, drafts: list[Picks], states: Structs, wins: Floats) -> None:
        self.states, self.wins, self._picks, self._chances = (
            states,
            wins,
            np.array(drafts),
            np.ones(np.shape(drafts)),
        )
        for turn, seat in reversed([*enumerate(_order(wins.shape[1]))]):
            options = wins.reshape(len({picks[:turn] for picks in drafts}), -1, wins.shape[1])
            mixes = softmax(options[:, :, seat] / TEMPERATURE)
            self._chances[:, turn] = mixes.repeat(len(drafts) // mixes.size)
            wins = np.einsum("do,dos->ds", mixes, options)

    def odds(self, picks: Sequence[int]) -> Floats:
        """Of each whole draft, after these picks."""
        fits = (self._picks[:, : len(picks)] == picks).all(1)
        return np.array(fits * self._chances[:, len(picks) :].prod(1))

    def chance(self, picks: Sequence[int], pick: int) -> float:
        return float(self.odds(picks) @ (self._picks[:, len(picks)] == pick))


def outcomes(game: Gambler) -> tuple[list[Picks], Structs]:
    """Each way to draft, and the state in which it leaves round 1."""
    settings, states = rules.settings_of(game.rules), rules.state_of(GamblerState.deal(game).view(None))
    drafts: list[Picks] = [()]
    for seat in _order(game.players):
        rows, options = np.nonzero(states["held"][:, seat, DRAFTED] == 0)
        drafts = [(*drafts[row], DRAFTED[option]) for row, option in zip(rows, options, strict=True)]
        states = states[rows]
        for picks, state in zip(drafts, states, strict=True):
            rules.draft(state, settings, seat, picks[-1])
    return drafts, states


def _order(players: int) -> list[int]:
    return [*range(players), *reversed(range(players))]
