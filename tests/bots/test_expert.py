import pickle
import random
import subprocess
import sys
from functools import cache
from itertools import islice
from statistics import fmean

import pytest

import bluffhouse
from benchmarks import far_behind
from bluffhouse import bots, solver
from bluffhouse.core import Move
from bluffhouse.lab import luck, matches, selfplay
from tests.games.notation import random_game, then

NAMES = ["sharp", "expert", "bluffer", "mule", "hunter"]
EXPERT = bots.load("expert")
TABLES = [
    ("all-in", 2, {}),
    ("all-in", 2, {"rounds": 13, "points": 100, "may_check": True}),
    ("all-in", 3, {"points": 6, "may_check": True}),
    ("all-in", 3, {"points": 9, "must_go_all_in": True, "cap_counts_folded": False}),
    ("all-in", 4, {"points": 2, "rounds": 4}),
    ("all-in", 4, {"rounds": 3}),
    ("gambler", 3, {"goal": 50, "max_rounds": 25, "cards": {4: {"cost": 0}, 1: {"grants": 3}}}),
    ("gambler", 4, {"goal": 5, "cards": {n: {"cost": 0} for n in (1, 2, 3, 5, 6, 7, 9)}}),
]


@cache
def decisions(game, seed):
    """Views from random play, which strays far from what the solver expects."""
    states = random_game(game, seed)
    return [state.view(seat) for state in states for seat in state.to_move if seat != bluffhouse.CHANCE]


@pytest.mark.parametrize(("name", "players", "rules"), TABLES)
def test_every_policy_is_a_mix_of_legal_moves_under_any_house_rules(name, players, rules):
    for view in decisions(bluffhouse.load(name, players, **rules), 0):
        for bot in NAMES:
            policy = bots.load(bot).policy(view)
            assert set(policy) <= set(view.legal_moves)
            assert min(policy.values()) > 0
            assert sum(policy.values()) == pytest.approx(1)


@pytest.mark.parametrize(("name", "players", "rules"), [TABLES[0], TABLES[2], TABLES[5]])
def test_a_policy_does_not_depend_on_what_was_asked_before(name, players, rules):
    game = bluffhouse.load(name, players, **rules)
    views, networks = decisions(game, 1)[-25:], solver.load(game).networks
    forward, backward = (solver.MODEL.of(game.name)(game, networks) for _ in range(2))
    assert [forward.advise(view) for view in views] == [backward.advise(view) for view in views[::-1]][::-1]


@pytest.mark.parametrize(
    ("name", "rules", "games"), [("all-in", {"rounds": 4}, 20), ("gambler", {"goal": 12}, 300)]
)
def test_under_rules_that_it_was_not_trained_for_the_expert_says_so_and_still_beats_casual(
    name, rules, games
):
    game, won = bluffhouse.load(name, **rules), []
    assert EXPERT.knows(bluffhouse.load(name))
    assert not EXPERT.knows(game)
    for seed in range(games):
        seat = seed % game.players
        table = [(EXPERT if each == seat else bots.load("casual")).policy for each in game.seats]
        # A game of All In takes long, and with its luck taken out it tells as much as five plain ones.
        ledger = luck.ledger(solver.load(game), dict(enumerate(table))) if name == "all-in" else None
        outcome = matches.play(game, table, random.Random(f"dice {seed}"), random.Random(seed), ledger)
        won.append(outcome.shares[seat] - outcome.luck[seat])
    assert fmean(won) > 1 / game.players + 0.05


def test_a_bot_that_has_played_pickles_small_and_goes_on_with_the_same_draws():
    view, bot = then(bluffhouse.load("all-in").start(), "p1 dice 3").view(0), bots.load("expert", 5)
    bot.warm_up(view.game)
    twin = pickle.loads(data := pickle.dumps(bot))
    assert len(data) < 10_000
    assert [twin.choose(view) for _ in range(20)] == [bot.choose(view) for _ in range(20)]


def test_loading_a_bot_and_asking_what_it_knows_needs_no_numpy():
    code = f"""import sys, bluffhouse; from bluffhouse import bots
assert all(bots.load(name).knows(bluffhouse.load("all-in")) for name in {NAMES})
sys.exit("numpy" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def betting(card, then_moves=""):
    """Round 2, with seat 0 the poorer and to answer a bet."""
    first = "p1 dice 3, p1 card 13, p2 card 12, roll 1 1 1, p1 bet 1, p2 bet 2, p1 fold"
    second = f"p2 dice 1, p1 card {card}, p2 card 3, roll 3, p2 bet 1, {then_moves}"
    return then(bluffhouse.load("all-in").start(), f"{first}, {second}").view(0)


def raises(name, view):
    return sum(chance for move, chance in bots.load(name).policy(view).items() if move.verb == "bet")


def test_the_bluffer_raises_with_a_dead_card_and_boasts_only_then():
    assert raises("bluffer", betting(6)) >= 0.6 > raises("expert", betting(6))
    assert raises("bluffer", betting(2)) == raises("expert", betting(2))
    assert bots.load("bluffer").claim(betting(6, "p1 bet 4")) == "played 3"
    assert bots.load("bluffer").claim(betting(3, "p1 bet 4")) is None


def test_the_mule_never_folds_and_tells_the_truth():
    assert "fold" in EXPERT.policy(betting(6))
    assert "fold" not in bots.load("mule").policy(betting(6))
    assert bots.load("mule").claim(betting(6, "p1 bet 4")) == "played 6"


def test_the_hunter_raises_a_richer_rival_and_names_them():
    assert raises("hunter", betting(1)) >= 0.7 > raises("expert", betting(1))
    assert bots.load("hunter").claim(betting(1, "p1 bet 4")) == "stop 1"


def test_in_gambler_the_bluffer_always_lies_the_mule_never_does_and_the_hunter_names_the_richest():
    heard = []
    for state in random_game(bluffhouse.load("gambler", 4), 0):
        if state.phase == "nudge":
            seat = (state.leader + 1) % 4
            lie, truth, taunt = (bots.load(name).claim(state.view(seat)) for name in NAMES[2:])
            assert Move(lie).number != Move(truth).number == state.cards[seat]
            assert state.points[Move(taunt).number if taunt else seat] == max(state.points)
            heard.append(taunt)
    assert any(heard)


def test_each_habit_in_gambler_can_be_punished():
    game = bluffhouse.load("gambler")
    found = [*islice(selfplay.contested(game, EXPERT, 0), 30)]

    def gain(bot):
        return fmean(solver.load(game).best_response_gain(*each, bot.policy, 0) for each in found)

    against_expert = gain(EXPERT)
    for name in NAMES[2:]:
        assert gain(bots.load(name)) > 3 * against_expert, name


@pytest.mark.parametrize(
    ("name", "players", "rules", "seeds"),
    [
        ("all-in", 2, {"rounds": 3}, range(3)),
        ("all-in", 3, {"rounds": 3}, range(3)),
        ("all-in", 4, {"rounds": 2}, range(3)),
        ("gambler", 3, {}, range(1)),
        ("gambler", 4, {}, range(1)),
    ],
)
def test_among_seats_that_stray_the_expert_makes_no_move_that_its_values_put_far_behind(
    name, players, rules, seeds
):
    game = bluffhouse.load(name, players, **rules)
    views = [view for seed in seeds for view in far_behind.decisions(game, seed)]
    assert len(views) > 30
    for view in views:
        advice = solver.load(game).advise(view)
        assert not far_behind.moves_far_behind(advice.mix, advice.values), view.history
