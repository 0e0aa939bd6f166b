"""States that fit a view. They are replayed from its history, and so hold no secret that it lacks."""

import random
from collections import deque
from collections.abc import Mapping

from bluffhouse.core.game import State, View
from bluffhouse.core.moves import CHANCE, Seat, draw, move

_replayed: deque[State] = deque(maxlen=128)


def imagine(view: View, cards: Mapping[Seat, int] | None = None) -> State:
    """Its face-down cards are those given, or else any that are legal."""
    state = replayed(view, hidden := first_hidden(view))
    if cards and view.seat in cards:  # Its own may come before any that it cannot see.
        state = replayed(view, hidden := imagine(view).hidden.start)
    for seat, made in view.history[hidden:]:
        if cards and seat in cards and state.phase in state.secret_phases:
            made = move(made.verb, cards[seat])
        state = state.play(seat, state.legal_moves(seat)[0] if made == made.masked() else made)
    return state


def sample(view: View, source: random.Random) -> State:
    """Each face-down move is drawn evenly from the legal ones, and a hidden deal by its odds."""
    start = replayed(view, hidden := first_hidden(view))
    while True:
        state = start
        for seat, made in view.history[hidden:]:
            if made == made.masked():
                odds = (
                    dict(state.chance_outcomes())
                    if seat == CHANCE
                    else dict.fromkeys(state.legal_moves(seat), 1.0)
                )
                made = draw(odds, source)
            elif made not in state.legal_moves(seat):  # A card that it sees has gone to somebody else.
                break
            state = state.play(seat, made)
        else:
            return state


def round_start(view: View) -> State:
    """The state in which the view's round began."""
    state = imagine(view)
    return replayed(view, state.settled)


def first_hidden(view: View) -> int:
    """Where the history has its first move that the view cannot see, or else its length."""
    recent = range(view.last_round.moves if view.last_round else 0, end := len(view.history))
    return next((at for at in recent if view.history[at].move == view.history[at].move.masked()), end)


def replayed(view: View, moves: int) -> State:
    """It goes on from an earlier answer, or a review would replay the whole game at each decision."""
    game, history = view.game, view.history[:moves]
    same = (old for old in reversed(_replayed) if old.origin == view.origin)
    earlier = (old for old in same if history[: len(old.history)] == old.history and old.game == game)
    state = next(earlier, None) or game.start_at(view.origin)
    if len(state.history) < len(history):
        for seat, made in history[len(state.history) :]:
            state = state.play(seat, made)
        _replayed.append(state)
    return state
