"""The rows of the board's grid in Gambler: the seat's card or nudge after each open card."""

from bluffhouse.core import Move, State
from bluffhouse.core.determinization import round_start
from bluffhouse.games.gambler.rules import GamblerView


def grid(view: GamblerView) -> dict[Move, State]:
    """Return the state for each row of the board's grid: the seat's decision after each open card of the
    leader.
    """
    if view.phase in ("draft", "action"):
        return {}
    start, rows = round_start(view), {}
    for card in start.legal_moves(view.leader):
        state = start.play(view.leader, card)
        while view.seat not in state.to_move:
            state = state.play(state.to_move[0], state.legal_moves(state.to_move[0])[0])
        rows[card] = state
    return rows
