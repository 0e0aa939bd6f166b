"""Short games in notation, and long ones at random."""

import random
import re
from collections.abc import Iterator

import pytest

import bluffhouse
from bluffhouse.core import Game, State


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


def random_game(game: Game, seed: int) -> Iterator[State]:
    """Every state of a game in which seats move in any order."""
    source, state = random.Random(seed), game.start()
    yield state
    while not state.is_over:
        seat = source.choice(state.to_move)
        yield (state := state.play(seat, source.choice(state.legal_moves(seat))))
