"""Results and move-tree counts that come from a second implementation of the rules."""

import json
from pathlib import Path

import pytest

import bluffhouse
from bluffhouse import records

CASES = Path(__file__).parents[1] / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())


@pytest.mark.parametrize("name", sorted(path.name for path in CASES.glob("*.toml")))
def test_a_worked_case_ends_as_expected(name):
    state = records.read(CASES / name).state
    found = {
        "points": [*state.points],
        "pot": state.pot,
        "is_over": state.is_over,
        "winners": [*state.winners],
    }
    assert found == EXPECTED[name]


def sequences(state, depth):
    if state.is_over:
        return 0
    seat = min(state.to_move)
    moves = state.legal_moves(seat)
    return len(moves) if depth == 1 else sum(sequences(state.play(seat, move), depth - 1) for move in moves)


@pytest.mark.parametrize(
    ("game", "players", "depth", "count"),
    [
        ("all-in", 2, 4, 12_704),
        ("all-in", 2, 7, 177_856),
        ("all-in", 3, 5, 160_616),
        ("gambler", 3, 10, 5_184),
        ("gambler", 3, 12, 67_104),
        ("gambler", 4, 13, 62_208),
    ],
)
def test_the_move_tree_has_the_known_size(game, players, depth, count):
    assert sequences(bluffhouse.load(game, players).start(), depth) == count
