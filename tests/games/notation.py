"""Short games in notation, and long ones at random."""

import re

import pytest

import bluffhouse
from bluffhouse.conformance import random_game as random_game
from bluffhouse.core import State


def then(state: State, moves: str) -> State:
    """The state after moves such as `p1 dice 1, roll 3`."""
    for line in filter(None, map(str.strip, moves.split(","))):
        seat, move = re.fullmatch(r"(?:p(\d) )?(.*)", line).groups()
        state = state.play(int(seat) - 1 if seat else bluffhouse.CHANCE, move)
    return state


def legal(state: State) -> str:
    """The moves of the first seat that owes one."""
    return ", ".join(state.legal_moves(state.to_move[0]))


def refusal(state: State, move: str) -> str:
    with pytest.raises(bluffhouse.IllegalMove) as caught:
        then(state, move)
    return str(caught.value)


def story(state: State) -> list[str]:
    return [line.text(names="ABCD") for line in state.last_round.story()]
