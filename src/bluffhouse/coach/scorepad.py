"""A game at a real table, tapped in as it is played.

Nobody there knows a face-down card until it is shown. So any card stands in for it, and the real ones are
asked for when the move that shows them has been entered.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bluffhouse.core import Game, Played, Seat, State, View


@dataclass(frozen=True)
class Scorepad:
    """What the scorepad shows after some entries: the table, and the move or card that it asks for."""

    table: View  # A spectator's.
    closed: View | None  # While cards are asked for: the table after the move that shows them.
    cards: dict[Seat, int]  # Those of them that have been entered.
    seat: Seat | None  # Whose move is to be entered next.
    asked: View  # The view in which that move was made.
    finished: tuple[Played, ...]  # The moves whose cards are all known.


def follow(game: Game, entries: Sequence[str]) -> Scorepad:
    """Replay what has been tapped into the scorepad, and return what it shows now.

    Entries are moves without their seats, in the order in which they become known. Forced moves are not
    entered.
    """
    known = table = game.start()  # `known` stops at the first face-down card, and `table` goes on.
    open_moves: list[Played] = []
    closed: State | None = None
    pending = list(reversed(entries))
    while True:
        is_showing = closed is not None
        state = known if is_showing else table
        seat = state.to_move[0] if state.to_move else None
        choices = () if seat is None else state.legal_moves(seat)
        is_placeholder = state.phase in state.secret_phases and not is_showing
        if len(choices) == 1 or is_placeholder:
            entry: str = choices[0]
        elif pending:
            entry = pending.pop()
        else:
            asked = state.view(seat if seat in game.seats else None)
            seen = table.view(None)
            if closed is None:
                return Scorepad(seen, None, {}, seat, asked, known.history)
            cards = {known.history[at].seat: known.history[at].move.number for at in known.hidden}
            ended = replace(closed.view(None), history=(*seen.history, open_moves[-1]))
            return Scorepad(seen, ended, cards, seat, asked, known.history)
        after = state.play(seat or 0, entry)
        if is_showing:
            known = after
            if known.phase not in known.secret_phases:
                known = table = _after_moves(known, open_moves)
                closed, open_moves = None, []
        elif is_placeholder:
            table = after
        elif not table.hidden:
            known = table = after
        else:
            open_moves.append(after.history[-1])
            table, closed = (after, None) if after.hidden else (table, after)


def _after_moves(state: State, moves: Sequence[Played]) -> State:
    """Return the state after all these moves."""
    for seat, move in moves:
        state = state.play(seat, move)
    return state
