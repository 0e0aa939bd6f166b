"""What the reader risks in All In, held to the plain rules and to an exact best response."""

import random
from functools import cache
from statistics import fmean

import pytest

import bluffhouse
from bluffhouse import bots, solver
from bluffhouse.adapters import encoding
from bluffhouse.bots import reads, stakes
from bluffhouse.core.playout import in_seat_order, play_out
from bluffhouse.solver.model import POINTS_WEIGHT, win_shares
from tests.games.notation import then

EXPERT, READER = cache(bots.load("expert").policy), bots.load("reader").policy


def test_a_stranger_who_knows_the_readers_code_gains_nothing_on_it_at_a_table_of_two():
    game = encoding.load("all-in-small-v0")
    gains = [solver.load(game).best_response_gain(game.start(), seat, READER, 1000) for seat in game.seats]
    assert fmean(gains) < 0.005  # If it always made its best answer, this would be 0.19.


def share_among_experts(state, seat):
    """A seat's share of the win, if experts finish the betting of the last round."""
    if state.is_over:
        return win_shares(state.view(None))[seat]
    mover = state.to_move[0]
    mix = EXPERT(state.view(mover))
    return sum(chance * share_among_experts(state.play(mover, move), seat) for move, chance in mix.items())


@pytest.mark.parametrize(("rivals_card", "is_call_right"), [(4, False), (6, True)])
def test_a_call_gains_or_loses_in_hindsight_by_the_card_that_is_shown(rivals_card, is_call_right):
    game = bluffhouse.load("all-in", 2, rounds=1, points=6)
    state = then(game.start(), f"p1 dice 1, p1 card {rivals_card}, p2 card 3, roll 4, p1 bet 2")
    view = state.view(1)
    shares = {move: share_among_experts(state.play(1, move), 1) for move in view.legal_moves}
    usual = sum(chance * shares[move] for move, chance in EXPERT(view).items())
    shown = state.play(1, "call").last_round
    gains = {move: solver.load(game).gains(view, move, shown) for move in view.legal_moves}
    for move in ("call", "fold"):
        assert gains[move][1] == pytest.approx(shares[move] - usual, abs=2 * POINTS_WEIGHT)
        assert gains[move][0] == -gains[move][1]
    assert (gains["call"][1] > gains["fold"][1] + 0.5) == is_call_right


def test_there_is_a_stake_against_one_who_always_folds_and_none_against_a_stranger():
    game = bluffhouse.load("all-in", 2)

    def meek(view):
        return {view.legal_moves[0]: 1.0}

    states = [*play_out(game.start(), in_seat_order([EXPERT, meek], random.Random(0)))]
    first, fifth = (next(each for each in states if each.round == number).view(0) for number in (1, 5))
    before, after = (stakes.stakes(view, reads.table_reads(view, {}), {}) for view in (first, fifth))
    assert before.by_rival[1] == 0
    assert after.by_rival[1] > 0.2
