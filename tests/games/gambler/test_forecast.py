"""Gambler's number line, against what happens when the round is really played."""

from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import pytest

from bluffhouse import load, records
from bluffhouse.conformance import random_game


def endings(state):
    """Every way in which the round can go on to its reveal."""
    if state.phase == "action":
        yield state.last_round
        return
    for move in state.legal_moves(seat := state.to_move[0]):
        yield from endings(state.play(seat, move))


def line(state, seat=None):
    return {column["number"]: column for column in state.game.forecast(state.view(seat))["line"]}


@pytest.mark.parametrize(
    ("players", "rules"),
    [(3, {"goal": 6}), (4, {"goal": 8}), (3, {"max_rounds": 4, "cards": {4: {"cost": 1}}})],
)
@pytest.mark.parametrize("seed", range(5))
def test_the_line_says_what_every_way_of_playing_the_round_brings(players, rules, seed):
    for before, state in pairwise(random_game(load("gambler", players, **rules), seed)):
        if state.phase == "action":
            assert [line(state, seat) for seat in (None, 1)] == [line(before, seat) for seat in (None, 1)]
        elif state.phase == "lead" or before.phase == "lead":
            found = defaultdict(list)
            for result in endings(state):
                found[min(result.number, 10)].append(result)
            for number, column in line(state).items():
                assert (column["kind"] == "beyond") == (number not in found)
                if results := found[number]:
                    won = [sum(seat in each.winners for each in results) for seat in range(players)]
                    assert column["wins"] == [seat for seat, n in enumerate(won) if n == len(results)]
                    assert column["may_win"] == [seat for seat, n in enumerate(won) if 0 < n < len(results)]
                    assert (column["kind"] == "nudged") == all(each.nudge for each in results)
                    paid = {seat: n for seat, n in enumerate(column["pays"]) if n is not None}
                    assert paid == {seat: results[0].changes[seat] for seat in results[0].holders}


def test_of_two_seats_that_reach_the_goal_only_the_winner_is_crowned():
    *_, before, _ = records.read(Path(__file__).with_name("crowns.toml")).states()
    # Both have 14 coins. The 2 pays the second seat more, and on the 3 and the 5 it has fewer cards.
    assert [line(before)[number]["wins"] for number in range(8)] == [[], [1], [1], [1], [2], [1], [0], []]


def test_whoever_wins_a_round_was_at_match_point_and_few_others_are():
    game, told = load("gambler"), []
    for seed in range(30):
        *earlier, last, end = random_game(game, seed)
        assert set(end.winners) <= set(game.forecast(last.view(None))["match_point"])
        told += [game.forecast(state.view(None))["match_point"] for state in earlier if state.round < 2]
    assert not any(told)
