"""Taking luck out is unbiased: over every way in which play can go, it sums to exactly nothing."""

import copy
import math
import random
from itertools import product

import numpy as np
import pytest

import bluffhouse
from bluffhouse import bots, solver
from bluffhouse.lab import luck, matches, selfplay


def wayward(view):
    """Far from the solver's play, with two moves to choose from, at odds that depend on the hidden card."""
    source = random.Random(str((view.seat, view.history)))
    moves = view.legal_moves[:1] if view.phase == "dice" else view.legal_moves
    first, *second = source.sample(moves, min(2, len(moves)))
    chance = source.uniform(0.1, 0.9)
    return {first: chance, second[0]: 1 - chance} if second else {first: 1.0}


def paths(state, ledger, until):
    """The probability of each way to round `until` or the end, and the luck along it."""
    if state.is_over or state.round == until:
        yield 1.0, np.zeros(state.game.players)
        return
    odds = {
        seat: dict(state.chance_outcomes()) if seat == bluffhouse.CHANCE else wayward(state.view(seat))
        for seat in state.to_move
    }
    for moves in product(*odds.values()):
        drawn, after, own = dict(zip(odds, moves, strict=True)), state, copy.copy(ledger)
        for seat, move in drawn.items():
            after = after.play(seat, move)
        now, chance = own.luck(state, odds, drawn, after), math.prod(odds[s][m] for s, m in drawn.items())
        yield from ((chance * later, now + rest) for later, rest in paths(after, own, until))


@pytest.mark.parametrize(
    ("name", "players", "rules", "known"),
    [
        ("all-in", 2, {}, (0, 1)),
        ("all-in", 2, {"may_check": True}, (1,)),
        ("all-in", 2, {"rounds": 1}, ()),
        ("all-in", 3, {"points": 3}, (0, 2)),
        ("gambler", 3, {}, ()),
    ],
)
def test_the_expected_luck_is_zero(name, players, rules, known):
    game = bluffhouse.load(name, players, **rules)
    ledger = luck.ledger(solver.load(game), dict.fromkeys(known, wayward))
    chances, lucks = map(np.array, zip(*paths(game.start(), ledger, until=2), strict=True))
    assert chances.sum() == pytest.approx(1)
    assert chances @ lucks == pytest.approx(0, abs=2e-6)
    assert (chances @ lucks**2).min() > 1e-5


def test_it_is_zero_too_where_the_ante_leaves_nothing_to_bet():
    game = bluffhouse.load("all-in", points=3)
    games = (selfplay.states(game.start(), [bots.load("random")] * 2, random.Random(n)) for n in range(50))
    state = next(each for states in games for each in states if each.begins_round and 0 in each.points)
    ledger = luck.ledger(solver.load(game), {0: wayward, 1: wayward})
    chances, lucks = map(np.array, zip(*paths(state, ledger, until=state.round + 1), strict=True))
    assert chances @ lucks == pytest.approx(0, abs=2e-6)
    assert lucks.any()


def test_it_takes_most_of_the_variance_out_of_all_in():
    game, players = (
        bluffhouse.load("all-in", rounds=1),
        [bots.load(name).policy for name in ("expert", "casual")],
    )
    source, model = random.Random(0), solver.load(game)
    outcomes = [
        matches.play(game, players, source, source, luck.ledger(model, dict(enumerate(players))))
        for _ in range(60)
    ]
    raw, corrected = np.array([(each.shares[0], each.shares[0] - each.luck[0]) for each in outcomes]).T
    assert raw.var() > 4 * corrected.var()
