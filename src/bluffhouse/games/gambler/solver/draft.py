"""The draft, which hides nothing and so is solved backward from its last pick."""

from typing import NamedTuple

import numpy as np

from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.rules import Gambler, GamblerState
from bluffhouse.games.gambler.rules.pieces import DRAFTED
from bluffhouse.solver.jit import Floats, Structs
from bluffhouse.solver.network import softmax

TEMPERATURE = 0.002  # Picks that are almost equally good are mixed.

Picks = tuple[int, ...]


class Pick(NamedTuple):
    mix: Floats
    wins: Floats  # [legal pick, seat]


def outcomes(game: Gambler) -> tuple[list[Picks], Structs]:
    """Each way to draft, and the state in which it leaves round 1."""
    settings, states = rules.settings_of(game.rules), rules.state_of(GamblerState.deal(game).view(None))
    drafts: list[Picks] = [()]
    for seat in _order(game):
        rows, options = np.nonzero(states["held"][:, seat, DRAFTED] == 0)
        drafts = [(*drafts[row], DRAFTED[option]) for row, option in zip(rows, options, strict=True)]
        states = states[rows]
        for picks, state in zip(drafts, states, strict=True):
            rules.draft(state, settings, seat, picks[-1])
    return drafts, states


def solve(game: Gambler, drafts: list[Picks], wins: Floats) -> dict[Picks, Pick]:
    """The next pick after each unfinished draft, given [draft, seat] win chances after the whole ones."""
    solved: dict[Picks, Pick] = {}
    for seat in reversed(_order(game)):
        drafts = [*dict.fromkeys(picks[:-1] for picks in drafts)]
        options = wins.reshape(len(drafts), -1, game.players)
        mixes = softmax(options[:, :, seat] / TEMPERATURE)
        solved |= zip(drafts, map(Pick, mixes, options), strict=True)
        wins = np.einsum("do,dos->ds", mixes, options)
    return solved


def _order(game: Gambler) -> list[int]:
    return [*game.seats, *reversed(game.seats)]
