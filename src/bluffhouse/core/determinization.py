"""Determinization: making a full state from a view, by choosing the face-down cards that it cannot see.

Such a state is replayed from the view's history, and so holds no secret that the view lacks.
`View.sample_state` draws the cards at random.
"""

from collections.abc import Mapping

from bluffhouse.core.game import State, View
from bluffhouse.core.moves import Seat, move


def determinize(view: View, cards: Mapping[Seat, int] | None = None) -> State:
    """Return a state that fits a view, where seats have laid `cards`, and any others the first legal one."""
    cards = cards or {}
    # The viewer's own card may come before any that it cannot see.
    first_to_change = determinize(view).hidden.start if view.seat in cards else view.first_hidden()
    state = view.replay(first_to_change)
    for seat, made in view.history[first_to_change:]:
        if seat in cards and state.phase in state.secret_phases:
            made = move(made.verb, cards[seat])
        elif made == made.masked():
            made = state.legal_moves(seat)[0]
        state = state.play(seat, made)
    return state


def round_start(view: View) -> State:
    """Return the state in which the view's round began."""
    return view.replay(determinize(view).settled)
