"""One game among bots, with its luck counted."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bluffhouse.core import CHANCE, Game, Message, Move, Seat, State, View, draw
from bluffhouse.lab.guests import Forfeit

if TYPE_CHECKING:
    from bluffhouse.lab.luck import Ledger

Player = Callable[[View], dict[Move, float]]


class Outcome(NamedTuple):
    state: State
    shares: NDArray[np.float64]
    luck: NDArray[np.float64]
    """What each seat's share owes to the draws. Its expectation is zero."""
    forfeit: tuple[Seat, Message] | None


def play(
    game: Game,
    players: Sequence[Player],
    dice: random.Random,
    source: random.Random,
    ledger: "Ledger | None" = None,
    watch: Callable[[State, Mapping[Seat, Move], State], None] | None = None,
) -> Outcome:
    """The players' draws come from `source`. Luck is counted if there is a `ledger`.

    `watch` is given each state, the moves made in it, and the state after them.
    """
    state, luck = game.start(), np.zeros(game.players)
    while not state.is_over:
        odds: dict[Seat, Mapping[Move, float]] = {}
        for seat in state.to_move:
            try:
                odds[seat] = _rising(state) if seat == CHANCE else players[seat](state.view(seat))
            except Forfeit as forfeit:
                shares = (np.array(game.seats) != seat) / (game.players - 1)
                return Outcome(state, shares, luck, (seat, forfeit.reason))
        drawn = {seat: draw(odds[seat], dice if seat == CHANCE else source) for seat in odds}
        before = state
        for seat, move in drawn.items():
            state = state.play(seat, move)
        if ledger:
            luck += ledger.luck(before, odds, drawn, state)
        if watch:
            watch(before, drawn, state)
    return Outcome(
        state, np.array([seat in state.winners for seat in game.seats]) / len(state.winners), luck, None
    )


def _rising(state: State) -> dict[Move, float]:
    """From the lowest roll up, so that a draw that is high with two dice is high with three."""
    return dict(sorted(state.chance_outcomes(), key=lambda outcome: sum(outcome[0].numbers)))
