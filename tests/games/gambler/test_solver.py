import random
from dataclasses import replace

import numpy as np
import pytest

import bluffhouse
from bluffhouse import bots, solver
from bluffhouse.games.gambler.kernel import state_of
from bluffhouse.games.gambler.solver import logit
from bluffhouse.games.gambler.solver.round import PLAYING
from bluffhouse.lab import selfplay
from tests.games.notation import then
from tests.solver.positions import plain_gain, round_value

EXPERT, CASUAL = bots.load("expert"), bots.load("casual")


def starts(players, seed, **rules):
    game = bluffhouse.load("gambler", players, **rules)
    played = selfplay.states(game.start(), [CASUAL] * players, random.Random(seed))
    return [*filter(selfplay.begins_round, played)]


def worth_to(seat):
    known = {}

    def worth(state):
        states = state_of(state.view(None))
        if states.tobytes() not in known:
            known[states.tobytes()] = solver.load(state.game).foreseen(states)[0, seat]
        return known[states.tobytes()]

    return worth


def traced(sizes, payoffs, temperature):
    """The logit equilibrium of a game whose payoffs are [option of seat 0, of seat 1, ..., seat]."""
    work = logit.scratch(len(sizes))
    work.starts[1:] = np.cumsum(sizes)
    strides = np.cumprod([1, *sizes[:0:-1]])[::-1]
    work.shifts[: sum(sizes)] = np.concatenate(
        [np.arange(n) * step for n, step in zip(sizes, strides, strict=True)]
    )
    logit.trace(work, payoffs.reshape(-1, len(sizes)), temperature)
    return np.split(work.vectors[logit.CHANCE, : sum(sizes)], work.starts[1:-1])


def test_logit_play_nears_the_only_equilibrium_of_lopsided_pennies():
    first = np.array([[0.9, 0.0], [0.0, 0.3]])
    mixes = traced([2, 2], np.stack([first, 1 - first], axis=-1), 0.0005)
    assert np.array(mixes) == pytest.approx(np.array([[0.25, 0.75]] * 2), abs=0.002)


def test_logit_play_is_a_fixed_point_in_random_games_of_three():
    source = np.random.default_rng(0)
    for _ in range(200):
        payoffs = source.random((3, 4, 2, 3))
        a, b, c = mixes = traced([3, 4, 2], payoffs, 0.01)
        values = [
            np.einsum("abc,b,c", payoffs[..., 0], b, c),
            np.einsum("abc,a,c", payoffs[..., 1], a, c),
            np.einsum("abc,a,b", payoffs[..., 2], a, b),
        ]
        for mix, value in zip(mixes, values, strict=True):
            odds = np.exp((value - value.max()) / 0.01)
            assert mix == pytest.approx(odds / odds.sum(), abs=1e-3)


@pytest.mark.parametrize(
    ("players", "rules"), [(3, {}), (4, {}), (3, {"max_rounds": 4, "share_at_equal": True})]
)
def test_values_and_gains_are_what_plain_enumeration_finds(players, rules):
    for start in starts(players, 1, **rules)[-3:]:
        model = solver.load(start.game)
        for seat in (start.leader, (start.leader + 1) % players):
            played = round_value(start, seat, EXPERT.policy, worth_to(seat), responds=False)
            assert model.win_chances(start.view(None))[seat] == pytest.approx(played, abs=1e-3)
            expected = plain_gain(start, seat, CASUAL.policy, worth_to(seat))
            assert model.gain(start, seat, CASUAL.policy, 0) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("players", [3, 4])
def test_no_seat_gains_more_than_the_temperature_allows(players):
    for start in starts(players, 0):
        model = solver.load(start.game)
        assert model.advise(start.view(start.leader)).gap < PLAYING
        assert max(model.gain(start, seat, EXPERT.policy, 0) for seat in start.game.seats) < PLAYING


def test_the_expert_does_not_hand_over_the_jackpot_when_a_safe_card_exists():
    start = replace(starts(3, 0)[0], gamblers=((1, 2), (1, 3), (2, 3, 4)), fates=((0, 1, 2), (0, 1), (0, 1)))
    view = then(replace(start, points=(0, 1, 1)), "p1 fate 2").view(1)
    assert EXPERT.policy(view)["fate 0"] > 0.99


def test_the_last_pick_of_the_draft_is_valued_as_the_position_that_it_makes():
    game = bluffhouse.load("gambler")
    state = then(game.start(), "p1 draft 1, p2 draft 2, p3 draft 1, p3 draft 3, p2 draft 1")
    expected = {
        move: solver.load(game).estimate(state.play(0, move).view(None))[0] for move in state.legal_moves(0)
    }
    assert solver.load(game).advise(state.view(0)).values == pytest.approx(expected, abs=1e-5)
