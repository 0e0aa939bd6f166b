"""Playing a game on from a state."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random

from bluffhouse.core.game import State, View
from bluffhouse.core.moves import CHANCE, Move, Seat, draw

Policy = Callable[[View], dict[Move, float]]
Decide = Callable[[State], Mapping[Seat, Move]]
"""The next moves: of one seat, or of several that move at once. With none, play stops."""


def play_out(state: State, decide: Decide) -> Iterator[State]:
    """`state`, and the one after each decision, to the end of the game."""
    yield state
    while not state.is_over and (moves := decide(state)):
        for seat, move in moves.items():
            state = state.play(seat, move)
        yield state


def roll(state: State, source: Random) -> Move:
    """The move of chance."""
    return draw(dict(state.chance_outcomes()), source)


def in_seat_order(policies: Sequence[Policy], source: Random) -> Decide:
    """One seat at a time, each by its policy. All draws come from `source`."""

    def decide(state: State) -> dict[Seat, Move]:
        if (seat := state.to_move[0]) == CHANCE:
            return {seat: roll(state, source)}
        return {seat: draw(policies[seat](state.view(seat)), source)}

    return decide
