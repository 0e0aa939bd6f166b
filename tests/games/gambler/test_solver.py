import random
from dataclasses import replace

import numpy as np
import pytest

import bluffhouse
from bluffhouse import bots, solver
from bluffhouse.games.gambler.kernel import code, state_of
from bluffhouse.games.gambler.solver import features, logit
from bluffhouse.lab import selfplay
from tests.games.notation import then
from tests.solver.positions import plain_gain

EXPERT, CASUAL = bots.load("expert"), bots.load("casual")


def starts(players, seed, **rules):
    game = bluffhouse.load("gambler", players, **rules)
    played = selfplay.states(game.start(), [CASUAL] * players, random.Random(seed))
    return [state for state in played if state.begins_round]


def worth_to(start, seat):
    """By the expert's values for the leader's actions."""

    def worth(state):
        if state.is_over:
            return (seat in state.winners) / len(state.winners)
        shown = start
        for played in state.history[len(start.history) : -1]:
            shown = shown.play(*played)
        step, ends = solver.load(state.game).solutions.step(shown.view(None))
        return ends.wins[step["successor_of"][code(state.history[-1].move)], seat]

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
def test_a_best_responses_gain_is_what_plain_enumeration_finds(players, rules):
    for start in starts(players, 1, **rules)[-2:]:
        for seat in (start.leader, (start.leader + 1) % players):
            expected = plain_gain(start, seat, CASUAL.policy, worth_to(start, seat))
            assert solver.load(start.game).best_response_gain(start, seat, CASUAL.policy, 0) == pytest.approx(
                expected, abs=1e-5
            )


@pytest.mark.parametrize("players", [3, 4])
def test_by_its_own_values_no_move_gains_more_than_the_temperature_allows(players):
    game = bluffhouse.load("gambler", players)
    for state in selfplay.states(game.start(), [CASUAL] * players, random.Random(0)):
        for seat in state.to_move if state.phase != "action" else ():
            mix, values, _ = vars(solver.load(game).advise(state.view(seat))).values()
            assert max(values.values()) - sum(share * values[move] for move, share in mix.items()) < 0.007


@pytest.mark.parametrize(("players", "version"), [(3, 0), (3, 1), (4, 1)])
def test_the_compiled_network_gives_what_matrix_products_give(players, version):
    for start in starts(players, 2):
        model, states = solver.load(start.game, version), state_of(start.view(None))
        described = features.of_states(states, model.settings, features.widths(players)[version])
        expected = np.roll(model.networks[players](described)[0], start.leader)
        assert model.estimate(start.view(None)) == pytest.approx(expected, abs=1e-5)


def test_the_expert_does_not_hand_over_the_jackpot_when_a_safe_card_exists():
    start = replace(starts(3, 0)[0], gamblers=((1, 2), (1, 3), (2, 3, 4)), fates=((0, 1, 2), (0, 1), (0, 1)))
    view = then(replace(start, points=(0, 1, 1)), "p1 fate 2").view(1)
    assert EXPERT.policy(view)["fate 0"] > 0.99


def test_the_last_pick_of_the_draft_is_valued_as_the_position_that_it_makes():
    game = bluffhouse.load("gambler")
    state = then(game.start(), "p1 draft 1, p2 draft 2, p3 draft 1, p3 draft 3, p2 draft 1")
    model = solver.load(game, 0)
    expected = {move: model.estimate(state.play(0, move).view(None))[0] for move in state.legal_moves(0)}
    assert model.advise(state.view(0)).values == pytest.approx(expected, abs=1e-5)
