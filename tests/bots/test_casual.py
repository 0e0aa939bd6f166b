import copy
import pickle
import random

import pytest

import bluffhouse
from bluffhouse import bots
from bluffhouse.core import Move, draw
from tests.games.notation import then


def play(game, players, seed):
    """The last state, and every claim with the view that it was made from."""
    dice, state, claims = random.Random(seed), game.start(), []
    while not state.is_over:
        seat = state.to_move[0]
        if seat == bluffhouse.CHANCE:
            state = state.play(seat, draw(dict(state.chance_outcomes()), dice))
            continue
        state = state.play(seat, players[seat].choose(state.view(seat)))
        if claim := players[seat].claim(state.view(seat)):
            claims.append((Move(claim), state.cards[seat]))
    return state, claims


@pytest.mark.parametrize(("name", "players"), [("all-in", 2), ("all-in", 4), ("gambler", 3), ("gambler", 4)])
def test_casual_wins_far_more_than_its_share_against_random(name, players):
    game, wins, games = bluffhouse.load(name, players), 0, 120
    for seed in range(games):
        seat = seed % players
        table = [bots.load("casual" if s == seat else "random", seed * 4 + s) for s in game.seats]
        winners = play(game, table, seed)[0].winners
        wins += (seat in winners) / len(winners)
    assert wins / games > 1 / players + 0.15  # Over three standard errors.


def test_casual_sometimes_bets_high_on_a_dead_card_but_more_often_on_a_sure_one():
    def high_bets(card):
        state = then(bluffhouse.load("all-in").start(), f"p1 dice 1, p1 card {card}, p2 card 1, roll 4")
        return bots.load("casual").policy(state.view(0))["bet 2"]

    assert 0 < high_bets(6) < high_bets(4) / 2


@pytest.mark.parametrize("name", ["all-in", "gambler"])
def test_casual_makes_claims_of_its_game_and_some_are_lies(name):
    game = bluffhouse.load(name)
    table = [bots.load("casual", seat) for seat in game.seats]
    claims = [claim for seed in range(20) for claim in play(game, table, seed)[1]]
    assert all(claim.number in game.claims[claim.verb] for claim, _ in claims)
    assert {claim.number == card for claim, card in claims} == {True, False}


@pytest.mark.parametrize("name", ["random", "casual"])
class TestTheFirstBots:
    def test_a_seed_repeats_a_whole_game(self, name):
        def game(seed):
            return play(bluffhouse.load("all-in"), [bots.load(name, seed)] * 2, 0)[0]

        assert game(1) == game(1) != game(2)

    def test_a_copy_goes_on_with_the_same_draws(self, name):
        view, bot = then(bluffhouse.load("all-in").start(), "p1 dice 3").view(0), bots.load(name, 5)
        bot.choose(view)
        twins = [pickle.loads(pickle.dumps(bot)), copy.deepcopy(bot), bot]
        assert len({tuple(twin.choose(view) for _ in range(20)) for twin in twins}) == 1

    def test_without_a_seed_the_draws_are_secure_even_after_pickling(self, name):
        assert isinstance(pickle.loads(pickle.dumps(bots.load(name))).random, random.SystemRandom)

    def test_a_view_with_no_move_is_refused(self, name):
        with pytest.raises(ValueError, match="no move to make"):
            bots.load(name).choose(bluffhouse.load("all-in").start().view(1))
