import random
import tracemalloc
import weakref
from functools import cache
from itertools import product
from operator import attrgetter
from pathlib import Path

import numpy as np
import pyspiel
import pytest
from cachetools import LRUCache
from open_spiel.python.algorithms import sequence_form_lp
from threadpoolctl import threadpool_limits

import bluffhouse
from benchmarks import efg
from bluffhouse import analysis, bots, records, solver
from bluffhouse.analysis.values import BestResponseAnalysis, Depth
from bluffhouse.core import Move
from bluffhouse.games.all_in.solver import spent_cards, tree
from bluffhouse.games.all_in.solver.cache import Caches
from bluffhouse.games.all_in.solver.payoffs import Payoffs
from bluffhouse.games.all_in.solver.position import code, position_of
from bluffhouse.games.all_in.solver.round import MORE_PLAYERS, RoundSolver
from tests.games.notation import then
from tests.solver.positions import all_in, plain_gain, round_value

EXPERT = bots.load("expert")


def model_of(state):
    return solver.load(state.game)


def worth_to(seat):
    return lambda state: model_of(state).estimate(state.view(None))[seat]


@pytest.mark.parametrize(
    ("points", "dice", "may_check"), [((20, 20), 1, False), ((18, 20), 2, True), ((4, 5), 1, False)]
)
def test_a_small_round_has_the_value_that_linear_programming_finds(points, dice, may_check):
    """For each version of the expert as it really plays, against a rival who knows its policy too."""
    start = all_in(points, [(2, 4, 6), (1, 4, 5)], round=2, rounds=2, may_check=may_check)
    chosen = then(start, f"p1 dice {dice}")
    exact = 0.5 + sequence_form_lp.solve_zero_sum_game(pyspiel.load_efg_game(efg.export(chosen)))[0]
    assert 0.02 < exact < 0.98
    for name in ("expert-v0", "expert-v1"):
        policy = cache(bots.load(name).policy)

        def share(hero, responds, policy=policy):
            return round_value(chosen, hero, policy, worth_to(hero), responds)

        assert share(0, responds=False) == pytest.approx(exact, abs=0.002)
        assert share(0, responds=True) == pytest.approx(exact, abs=0.003)
        assert share(1, responds=True) == pytest.approx(1 - exact, abs=0.003)


@pytest.mark.parametrize(
    ("points", "rules"),
    [
        ((9, 3), {}),
        ((4, 9, 2), {"may_check": True}),
        ((3, 5, 2, 9), {}),
        ((5, 1, 5), {}),
        ((9, 3, 4), {"must_go_all_in": True}),
        ((7, 9, 8), {"cap_counts_folded": False}),
    ],
)
def test_the_full_tree_has_the_moves_and_the_payouts_of_the_plain_rules(points, rules):
    players, source = len(points), random.Random(0)
    start = all_in(points, [(1, 2, 3, 6)] * players, round=2, carried=1, rounds=2, **rules)
    grown = tree.grow(position_of(start.view(None)).betting(), ((99,) * 8,), 100_000)
    for _ in range(150):
        cards = ", ".join(f"p{seat + 1} card {source.choice((2, 3, 6))}" for seat in range(players))
        state, node = then(start, f"p1 dice 1, {cards}, roll 4"), grown.nodes[place := tree.ROOT]
        while not state.is_over:
            (seat,) = state.to_move
            others = [points[other] - 1 for other in state.living if other not in (seat, *state.folded)]
            moves = [
                move
                for move in state.legal_moves(seat)
                if code(move) <= max(others) + ("must_go_all_in" in rules)
            ]
            offered = grown.nodes["move"][node["first"] :][: node["children"]]
            assert (node["actor"], list(offered)) == (seat, [code(move) for move in moves])
            place = node["first"] + (pick := source.randrange(len(moves)))
            state, node = state.play(seat, moves[pick]), grown.nodes[place]
        takers = sum(1 << seat for seat in state.last_round.winners)
        assert tuple(grown.points[grown.outcomes[list(grown.leaves).index(place), takers]]) == state.points


class OneDie:
    """Casual, but with one die, so that the plain best response finishes soon."""

    def policy(self, view):
        return {view.legal_moves[0]: 1.0} if view.phase == "dice" else bots.load("casual").policy(view)


@pytest.mark.parametrize(
    ("points", "hands", "hero", "rounds"),
    [
        ((4, 3), [(2, 9), (3, 5)], 0, 2),
        ((5, 6), [(2, 4, 5), (1, 4, 6)], 1, 2),
        ((4, 3), [(2, 4, 5), (1, 4, 6)], 1, 3),
        ((4, 3, 3), [(2, 4), (2, 5), (2, 4)], 2, 2),
        ((3, 3, 2, 3), [(2, 4), (2, 4), (2, 5), (4, 9)], 1, 2),
    ],
)
def test_the_gain_of_a_best_response_is_what_plain_enumeration_finds(points, hands, hero, rounds):
    start = all_in(points, hands, round=2, carried=1, rounds=rounds)
    expected = plain_gain(start, hero, OneDie().policy, worth_to(hero))
    assert expected > 0.001
    assert model_of(start).best_response_gain(start, hero, OneDie().policy, 3000) == pytest.approx(
        expected, abs=1e-5
    )


@pytest.mark.parametrize(("round", "error"), [(6, 0.02), (9, 0.1)])
def test_treating_spent_cards_as_additive_is_close_to_enumeration_until_late(round, error):
    source = random.Random(round)
    hands = [tuple(sorted(source.sample(range(1, 14), 14 - round))) for _ in range(3)]
    start = all_in((20, 21, 19), hands, round)
    solved = model_of(start).round_solver(position_of(start.view(None)))
    mixes, points = solved.blueprint(3).mixes, (23, 19, 18)
    table = Payoffs(solved.card_factors, np.array([points])).wins(mixes)
    for card in hands[0]:
        exact = 0
        for second, third in product(hands[1], hands[2]):
            left = [
                tuple(c for c in hand if c != spent)
                for hand, spent in zip(hands, (card, second, third), strict=True)
            ]
            after = all_in((*points[1:], points[0]), [*left[1:], left[0]], round + 1)
            exact += mixes[1, second] * mixes[2, third] * worth_to(2)(after)
        assert table[0, 0, 0, card] == pytest.approx(exact, abs=error)


@pytest.mark.parametrize("hero", [0, 1])
def test_no_card_or_bet_size_gains_much_against_the_expert_in_a_last_round(hero):
    start = all_in((9, 7), [(2, 5, 8, 13), (3, 4, 9, 11)])
    casual = model_of(start).best_response_gain(start, hero, OneDie().policy, 10_000)
    assert model_of(start).best_response_gain(start, hero, EXPERT.policy, 10_000) < 0.0025 < casual


def test_no_card_or_bet_size_gains_much_at_a_table_of_three():
    start = all_in((5, 8, 6), [(1, 7, 9, 12), (4, 8, 9, 12), (4, 6, 11, 13)])
    assert model_of(start).best_response_gain(start, 1, EXPERT.policy, 20_000) < 0.0025


def test_a_stray_bet_does_not_tempt_a_beaten_seat_to_hand_over_the_game():
    start = all_in((16, 28, 16), [(3, 5, 6, 11), (2, 6, 7, 11), (1, 2, 7, 13)])
    rolled = then(start, "p1 dice 1, p1 card 3, p2 card 2, p3 card 1, roll 5")
    for size in (5, 8, 12):
        assert EXPERT.policy(then(rolled, f"p1 bet {size}, p2 fold").view(2)).get("fold", 0) > 0.9


def test_the_expert_never_folds_a_sure_winner_even_to_a_bet_outside_its_tree():
    start = all_in((20, 20), [tuple(range(3, 12)), tuple(range(1, 10))], round=5)
    for size in range(1, 11):
        view = then(start, f"p1 dice 1, p1 card 6, p2 card 2, roll 2, p1 bet {size}").view(1)
        assert EXPERT.policy(view).get("fold", 0) == 0


def test_a_solution_does_not_depend_on_the_threads_that_numpy_may_use():
    start = bluffhouse.load("all-in", 4).start()

    def solved(threads):
        with threadpool_limits(threads):
            return (
                RoundSolver(position_of(start.view(None)), model_of(start).networks, MORE_PLAYERS)
                .blueprint(3)
                .strategy
            )

    assert np.array_equal(solved(1), solved(2))


def test_every_legal_bet_has_a_value_and_none_is_much_above_the_mix():
    start = all_in((20, 20, 20), [tuple(range(1, 9))] * 3, round=6)
    view = then(start, "p1 dice 1, p1 card 3, p2 card 2, p3 card 4, roll 3").view(0)
    found = analysis.of(view)
    assert len(found.advice.values) < len(found.values)
    assert 0.2 < min(found.values.values()) <= max(found.values.values()) < found.chances[0] + 0.02


def test_solutions_are_kept_up_to_a_number_of_bytes_and_one_that_was_forgotten_is_found_again():
    solutions = LRUCache(2_000_000, getsizeof=attrgetter("nbytes"))
    caches = Caches(None, solutions, {})
    starts = [all_in((20 + n, 20 - n, 20), [tuple(range(1, 9))] * 3, round=8) for n in range(8)]
    rounds = [
        RoundSolver(position_of(each.view(0)), model_of(each).networks, MORE_PLAYERS, caches)
        for each in starts
    ]
    first = rounds[0].blueprint(2).strategy.copy()
    tracemalloc.start()
    plans = [weakref.ref(each.blueprint(2)) for each in rounds]
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert (plans[0]() is None, plans[-2]() is None) == (True, False)
    assert 1_500_000 < held < 3_000_000
    assert np.array_equal(rounds[0].blueprint(2).strategy, first)


def test_merging_spent_cards_moves_values_by_little(monkeypatch):
    """Before the last round the cards that are left matter most, and random rivals may spend any."""
    start = bluffhouse.load("all-in", 4, rounds=7).start("all-in r6 p1 pot0" + " 20:4,7,9,11,13" * 4)
    view = then(start, "p1 dice 2, p1 card 6, p2 card 1, p3 card 1, p4 card 1, roll 3 4").view(0)

    def values():
        found = BestResponseAnalysis(
            view, dict.fromkeys((1, 2, 3), bots.load("random").opponent_model(view.game)), Depth.QUICK
        )
        return [found.value_of(Move(move)) for move in ("bet 1", "bet 19")]

    merged = values()
    monkeypatch.setattr(spent_cards, "MAX_WAYS_FOR_ONE_CARD", 10_000)
    assert merged != values()
    assert merged == pytest.approx(values(), abs=0.005)


def test_a_large_bet_shifts_belief_toward_the_best_card():
    state = then(bluffhouse.load("all-in").start(), "p1 dice 1, p1 card 3, p2 card 2")
    prior = model_of(state).advise(then(state.game.start(), "p1 dice 1").view(1)).beliefs[0]
    card = max(range(2, 6), key=prior.get)
    after = model_of(state).advise(then(state, f"roll {card}, p1 bet 2").view(1)).beliefs[0]
    assert sum(after.values()) == pytest.approx(1)
    assert after[card] > prior[card]


def test_in_a_decided_game_the_expert_still_plays_for_points():
    start = all_in((34, 6), [(1, 2, 3, 4), (3, 5, 6, 7)], round=2, rounds=2)
    view = then(start, "p1 dice 1, p1 card 4, p2 card 3, roll 4, p1 bet 1, p2 bet 2").view(0)
    assert "fold" not in EXPERT.policy(view)


def test_after_a_stray_bet_of_its_own_the_expert_takes_a_sure_half_over_a_poor_call():
    """South leads 23 to 17 in the last round, so a bet of 1 is a sure win, and a fold after 2 is a tie."""
    record = records.read(Path(__file__).with_name("stray-bet.toml"))
    opening = [*record.states()][-3]
    raised = analysis.of(then(opening, "p2 bet 2, p1 bet 16").view(1))
    assert raised.values == pytest.approx({"fold": 0.5, "call": 0.21}, abs=0.02)
    assert raised.mix == {"fold": 1.0}
    assert analysis.of(opening.view(1)).values["bet 2"] >= 0.5
