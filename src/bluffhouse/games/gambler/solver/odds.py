"""The chance of each end of a solved step, when some choices are known or are made in another way."""

from collections.abc import Iterable, Mapping

import numpy as np

from bluffhouse.core import Move, Seat
from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.rules import GamblerView
from bluffhouse.games.gambler.solver.step import NUDGES, NUMBERS
from bluffhouse.solver.jit import Floats, Struct


def option_of(move: Move) -> int:
    """Of a fate card or a nudge."""
    return move.number + (move.verb == "nudge")


def end_odds(step: Struct, view: GamblerView, choices: Iterable[tuple[Seat, Mapping[Move, float]]]) -> Floats:
    """Each of the `choices` is a seat's mix for one decision. All others follow the solution."""
    opening, mixes, odds = step["opening"].copy(), step["mixes"].copy(), step["odds"][: step["count"]].copy()
    for seat, mix in choices:
        if view.phase == "action":
            odds[:] = 0
            odds[step["end_of"][[*map(rules.code, mix)]]] = [*mix.values()]
        else:
            chances = opening if seat == view.leader and next(iter(mix)).verb == "fate" else mixes[:, seat]
            chances[...] = 0
            chances[..., [*map(option_of, mix)]] = [*mix.values()]
    if view.phase == "action":
        return np.array(odds)
    results = np.zeros(len(step["end_of"]) + rules.FATES)
    for card in opening.nonzero()[0]:
        sums = opening[card : card + 1]
        for seat in view.game.seats:
            sums = sums if seat == view.leader else np.convolve(sums, mixes[card, seat])
        for option, nudge in enumerate(NUDGES):
            results[card + option + NUMBERS * (nudge != 0) :][: len(sums)] += (
                mixes[card, view.leader, option] * sums
            )
    return np.bincount(step["end_of"] + 1, results[: len(step["end_of"])])[1:].astype(float)
