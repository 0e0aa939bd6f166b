"""Resigning, which is the same in every game. The games' own rules know nothing of it.

A resigned seat stays in play, moved by a stand-in, so that the others can finish their game. It cannot win.
"""

from collections.abc import Collection
from typing import TypeVar

from bluffhouse.core.events import Event, GameEnded
from bluffhouse.core.game import State
from bluffhouse.core.moves import Seat

StateT = TypeVar("StateT", bound=State)


def after_resignations(state: StateT, resigned: Collection[Seat]) -> StateT:
    """Give the state as it stands now that these seats have resigned.

    The last seat that is left wins at once, even in the middle of a round, and the cards that lie face down
    then stay so. If the rules would give the game to resigned seats alone, the best of the rest win.
    """
    rest = [seat for seat in state.game.seats if seat not in resigned]
    if not resigned or not rest:
        return state
    if state.is_over:
        return state.won_by(tuple(seat for seat in state.winners if seat in rest) or _best_of(state, rest))
    still_in = [seat for seat in rest if not state.is_out(seat)]
    return state if len(still_in) > 1 else state.won_by(_best_of(state, still_in or rest))


def with_true_winners(events: list[Event], state: State) -> list[Event]:
    """Give a move's events with the winners of `state`, in place of those whom the rules alone would name."""
    return [GameEnded(state.winners) if isinstance(event, GameEnded) else event for event in events]


def _best_of(state: State, seats: Collection[Seat]) -> tuple[Seat, ...]:
    """Return those of these seats that stand best in a state, which are several if they tie."""
    best = max(map(state.standing, seats))
    return tuple(seat for seat in seats if state.standing(seat) == best)
