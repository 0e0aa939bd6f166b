"""One game among bots, with its luck counted."""

import random
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bluffhouse.core import CHANCE, Game, Message, Move, Seat, State, draw
from bluffhouse.core.playout import Policy, play_out
from bluffhouse.lab.guests import Forfeit

if TYPE_CHECKING:
    from bluffhouse.lab.luck import Ledger
    from bluffhouse.solver.model import Model


class Outcome(NamedTuple):
    """How one game among bots ended: its last state, each seat's share of the win, luck, and any forfeit."""

    state: State
    shares: NDArray[np.float64]
    luck: NDArray[np.float64]
    """What each seat's share owes to the draws. Its expectation is zero."""
    forfeit: tuple[Seat, Message] | None


def play(
    game: Game,
    players: Sequence[Policy],
    dice: random.Random,
    source: random.Random,
    ledger: "Ledger[Model, State] | None" = None,
    watch: Callable[[State, Mapping[Seat, Move], State], None] | None = None,
) -> Outcome:
    """Play one game, with chance drawn from `dice` and the players' moves from `source`.

    Luck is counted if there is a `ledger`. `watch` is given each state, the moves made in it, and the state
    after them. If a player forfeits, the others share the win.
    """
    state, luck = game.start(), np.zeros(game.players)
    odds: dict[Seat, Mapping[Move, float]] = {}
    drawn: dict[Seat, Move] = {}
    forfeit: tuple[Seat, Message] | None = None

    def decide(state: State) -> dict[Seat, Move]:
        """Draw a move for each seat that owes one, and note the odds. After a forfeit there are none."""
        nonlocal odds, drawn, forfeit
        odds = {}
        for seat in state.to_move:
            try:
                odds[seat] = _rolls_by_total(state) if seat == CHANCE else players[seat](state.view(seat))
            except Forfeit as error:
                forfeit = seat, error.reason
                return {}
        drawn = {seat: draw(odds[seat], dice if seat == CHANCE else source) for seat in odds}
        return drawn

    for before, state in pairwise(play_out(game.start(), decide)):
        if ledger:
            luck += ledger.luck(before, odds, drawn, state)
        if watch:
            watch(before, drawn, state)
    winners = [seat for seat in game.seats if seat != forfeit[0]] if forfeit else state.winners
    return Outcome(state, np.array([seat in winners for seat in game.seats]) / len(winners), luck, forfeit)


def _rolls_by_total(state: State) -> dict[Move, float]:
    """Return the odds of each roll, lowest first, so that one seed rolls high with any number of dice."""
    return dict(sorted(state.chance_outcomes(), key=lambda outcome: sum(outcome[0].numbers)))
