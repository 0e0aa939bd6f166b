"""The compiled rules of Gambler × Gamble!, held to the plain ones move for move."""

from collections import Counter
from itertools import pairwise

import pytest

import bluffhouse
from bluffhouse.games.gambler import kernel as rules
from tests.games.notation import random_game

HOUSES = [
    {},
    {"share_at_equal": True, "goal": 30, "cards": {4: {"cost": 2}}},
    {"max_rounds": 3},
    {"cards": {1: {"grants": 3, "pays": 0}, 4: {"copies": 0}, 5: {"cost": 0, "grants": 0}, 9: {"cost": 1}}},
]


def public(state):
    """All of a state but its fate cards, which a view may hide."""
    return {name: state[name].tolist() for name in state.dtype.names if name != "cards"}


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("changes", HOUSES)
def test_random_games_agree_after_every_move(players, changes):
    game = bluffhouse.load("gambler", players, **changes)
    settings = rules.settings_of(game.rules)
    for seed in range(25):
        state = rules.state_of(game.start().view(None))[0]
        for before, after in pairwise(random_game(game, seed)):
            legal = before.legal_moves(before.leader)
            if before.phase == "nudge":
                assert rules.may_nudge(state) == (len(legal) == 3)
            if before.phase == "action":
                allowed = {
                    action for action in range(rules.ACTIONS) if rules.may_act(state, settings, action)
                }
                assert allowed == {rules.code(move) for move in legal}
            ((seat, move),) = Counter(after.history) - Counter(before.history)
            rules.play(state, settings, seat, rules.code(move))
            assert public(state) == public(rules.state_of(after.view(None))[0])
