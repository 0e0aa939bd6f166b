"""What the table says of the race is held to how games really end."""

import random

import pytest

import bluffhouse
from bluffhouse import CHANCE
from tests.games.notation import random_game, then


def race(state):
    return state.game.forecast(state.view(None))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("rules", [{}, {"may_check": True}, {"must_go_all_in": True}])
def test_a_seat_that_has_clinched_wins_alone_by_giving_up_every_round(players, rules):
    game, source, tried = bluffhouse.load("all-in", players, rounds=5, points=9, **rules), random.Random(0), 0
    for state in (state for seed in range(12) for state in random_game(game, seed)):
        for safe in race(state)["clinched"]:
            end, tried = state, tried + 1
            while not end.is_over:
                moves = end.legal_moves(seat := end.to_move[0])
                end = end.play(seat, moves[0] if seat == safe != CHANCE else source.choice(moves))
            assert end.winners == (safe,)
    assert tried > 10


def test_a_lead_that_the_last_antes_and_openings_would_use_up_is_only_a_match_point():
    def after(stake):
        moves = f"p1 dice 1, p1 card 1, p2 card 6, roll 3, p1 bet {stake}, p2 call"
        return race(then(bluffhouse.load("all-in", rounds=3).start(), moves))

    # Giving up costs p1 two antes and one opening. From 22 points that leaves 19, and from 23 a tie.
    assert after(1) == after(2) == {"clinched": [], "match_point": [0]}
    assert race(bluffhouse.load("all-in").start()) == {"clinched": [], "match_point": []}
