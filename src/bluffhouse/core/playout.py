"""Playing a game on from a state."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random

from bluffhouse.core.game import State, View
from bluffhouse.core.moves import CHANCE, Move, Seat, draw

Policy = Callable[[View], dict[Move, float]]
Decide = Callable[[State], Mapping[Seat, Move]]
"""The next moves: of one seat, or of several that move at once. With none, play stops."""


def play_out(state: State, decide: Decide) -> Iterator[State]:
    """Yield `state`, and the state after each decision, until the game ends or `decide` gives no move."""
    yield state
    while not state.is_over:
        moves = decide(state)
        if not moves:
            return
        for seat, move in moves.items():
            state = state.play(seat, move)
        yield state


def roll(state: State, source: Random) -> Move:
    """Draw the move of chance, such as a roll of the dice, by its probabilities in this state."""
    return draw(dict(state.chance_outcomes()), source)


def in_seat_order(policies: Sequence[Policy], source: Random) -> Decide:
    """Return a `Decide` that asks one seat at a time, by its policy. All draws come from `source`."""

    def decide(state: State) -> dict[Seat, Move]:
        """Draw the move of the first seat that owes one, or of chance."""
        seat = state.to_move[0]
        if seat == CHANCE:
            return {seat: roll(state, source)}
        return {seat: draw(policies[seat](state.view(seat)), source)}

    return decide
