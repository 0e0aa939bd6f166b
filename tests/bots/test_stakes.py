"""The search for the best mix within the stakes, held to a linear program."""

import numpy as np
import pytest
from scipy.optimize import linprog

from bluffhouse.bots.stakes import Stakes, best_mix


def risk(mix, usual, replies):
    return max((replies @ mix).max() - (replies @ usual).max(), 0)


def best_worth(usual, values, replies, stake, price):
    """The unknowns are the mix and then its risk."""
    found = linprog(
        [*-values, price],
        A_ub=np.column_stack([replies, -np.ones(len(replies))]),
        b_ub=np.full(len(replies), (replies @ usual).max()),
        A_eq=[[*np.ones(len(usual)), 0]],
        b_eq=[1],
        bounds=[*[(0, 1)] * len(usual), (0, stake)],
    )
    return -found.fun


@pytest.mark.parametrize("stake", [0, 0.03, 0.3])
@pytest.mark.parametrize("price", [0.01, 0.25])
def test_the_mix_keeps_to_the_stake_and_gets_nearly_all_that_there_is_to_gain(stake, price):
    source, gained, possible = np.random.default_rng(0), 0, 0
    for moves in [2, 3, 4] * 20:
        usual, values = source.dirichlet(np.ones(moves)), source.random(moves)
        replies = source.random((3, moves))
        mix = best_mix(usual, values, {1: replies}, Stakes({1: stake}, True), price)
        assert mix.min() >= 0
        assert mix.sum() == pytest.approx(1)
        assert risk(mix, usual, replies) <= stake + 1e-8
        gained += (mix - usual) @ values - price * risk(mix, usual, replies)
        possible += best_worth(usual, values, replies, stake, price) - usual @ values
    assert 0.9 * possible < gained <= possible + 1e-6


def test_a_gain_that_is_less_than_the_price_of_its_risk_is_left():
    usual, matching_pennies = np.array([0.5, 0.5]), {1: np.eye(2)}
    for gain, expected in ((0.2, [0.5, 0.5]), (0.3, [1, 0])):
        mix = best_mix(usual, np.array([gain, 0]), matching_pennies, Stakes({1: 1.0}, True), 0.25)
        assert mix == pytest.approx(expected)
