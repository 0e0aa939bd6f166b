"""The compiled rules of All In, held to the plain ones move for move."""

import numpy as np
import pytest

import bluffhouse
from bluffhouse.games.all_in import kernel as rules
from bluffhouse.games.all_in.solver.position import code
from bluffhouse.solver.jit import compiled
from tests.games.notation import random_game

HOUSES = [
    {},
    {"may_check": True, "rounds": 13},
    {"points": 4, "rounds": 13},
    {"points": 7, "may_check": True},
    {"points": 9, "must_go_all_in": True, "cap_counts_folded": False},
]


@compiled
def play(state, seat, move):
    """A number of dice, a card, the total of a roll, or a betting move."""
    if state.phase == rules.DICE:
        state.dice, state.phase = move, rules.LAYING
    elif state.phase == rules.LAYING:
        rules.lay(state, seat, move)
    elif state.phase == rules.ROLLING:
        state.total = move
        rules.begin_betting(state)
    else:
        rules.bet(state, move)
    if state.phase == rules.BETTING and state.actor < 0:
        rules.end_round(state)


def mask(members):
    return sum(1 << member for member in members)


def dealt(game):
    state = np.zeros(1, rules.STATE)[0]
    state["players"], state["round"] = game.players, 1
    for name in ("rounds", *rules.KERNEL_RULES):
        state[name] = getattr(game.rules, name)
    state["points"][: game.players], state["hands"][: game.players] = game.rules.points, mask(range(1, 14))
    rules.begin_round(state)
    return state


def check_legal_moves(state, plain):
    if plain.phase == "card":
        for seat in plain.to_move:
            cards = rules.playable(int(state["hands"][seat]), int(state["dice"]))
            assert cards == mask(move.number for move in plain.legal_moves(seat))
    if plain.phase == "bet":
        assert (state["actor"],) == plain.to_move
        moves = [rules.FOLD] * rules.may_fold(state) + [rules.MATCH] * rules.may_match(state)
        moves += range(state["level"] + 1, rules.largest_bet(state) + 1)
        assert moves == [code(move) for move in plain.legal_moves(plain.to_move[0])]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("house", HOUSES)
def test_random_games_agree_after_every_move(players, house):
    game, verbs = bluffhouse.load("all-in", players, **house), set()
    for seed in range(60):
        before, *later = random_game(game, seed)
        state = dealt(game)
        for plain in later:
            check_legal_moves(state, before)
            seat, move = next(each for each in plain.history[before.settled :] if is_new(each, plain, before))
            verbs.add(move.verb)
            play(state, seat, code(move) if before.phase == "bet" else sum(move.numbers))
            assert (tuple(state["points"][:players]), state["pot"]) == (plain.points, plain.pot)
            assert list(state["hands"][:players]) == [mask(hand) for hand in plain.hands]
            assert (state["round"], state["leader"]) == (plain.round, plain.leader)
            assert (state["phase"] == rules.OVER) == plain.is_over
            before = plain
    assert {"bet", "call", "fold", "all-in"} <= verbs


def is_new(played, plain, before):
    """Cards go into the history in seat order, so the latest move need not be its last."""
    return plain.history.count(played) > before.history.count(played)
