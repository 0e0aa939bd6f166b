"""`bluffhouse.analysis`, held to what the plain rules and the real bots make of the same positions."""

import random
import subprocess
import sys
from functools import cache
from pathlib import Path
from statistics import fmean

import pytest

import bluffhouse
from bluffhouse import CHANCE, analysis, records, solver
from bluffhouse.coach.judgement import judge
from bluffhouse.core.intervals import estimate
from tests.analysis.worlds import EXPERT, futures, reveals, share, worlds
from tests.coach.games import DRAFT, played
from tests.games.notation import random_game, then

SHORT = bluffhouse.load("gambler", 3, max_rounds=4)


def decisions(states):
    return [state.view(seat) for state in states for seat in state.to_move if seat != CHANCE]


@pytest.mark.parametrize(("name", "players"), [("all-in", 3), ("gambler", 4)])
def test_any_view_has_chances_and_one_that_owes_a_move_has_the_experts_mix_and_every_value(name, players):
    states = [*played(name, ("casual",) * players, 0).states()]
    for state in [*states[:12], *states[-6:]]:
        for seat in (None, 0):
            found, moves = analysis.of(view := state.view(seat)), state.view(seat).legal_moves
            assert sum(found.chances) == pytest.approx(1, abs=1e-3)
            assert (tuple(found.values), found.mix) == (moves, EXPERT.policy(view) if moves else {})
            assert (found.error == 0) == state.is_over
            if moves:
                mean = sum(chance * found.values[move] for move, chance in found.mix.items())
                assert found.chances[seat] == pytest.approx(mean)
    assert found.chances == tuple(share(state, seat) for seat in range(players))


@pytest.mark.parametrize(("players", "points"), [(2, 9), (3, 6), (4, 4)])
def test_in_a_last_round_of_all_in_every_bet_is_worth_what_the_experts_then_make_of_it(players, points):
    """Above all those that the expert never makes, after which it solves again."""
    game, never = bluffhouse.load("all-in", players, rounds=2, points=points), 0
    for seed in range(10 - 2 * players):
        views = [
            view for view in decisions(random_game(game, seed)) if view.round == 2 and view.phase == "bet"
        ]
        for view in [view for view in views if len(view.legal_moves) > 1 and (players < 4 or view.dice == 1)][
            :2
        ]:
            for move, value in (found := analysis.of(view)).values.items():
                real = sum(chance * share(end, view.seat) for chance, end in reveals(view, move))
                assert value == pytest.approx(real, abs=0.006), (move, [*map(str, view.history)])
                never += move not in found.mix
    assert never or players == 4


def test_a_card_that_the_expert_never_lays_is_worth_what_it_then_makes_of_it():
    state = then(bluffhouse.load("all-in", 2, rounds=1).start(), "p1 dice 1")
    found = analysis.of(view := state.view(0))
    assert len(found.mix) < len(found.values)
    for move, value in found.values.items():
        assert value == pytest.approx(sum(p * share(end, 0) for p, end in reveals(view, move)), abs=0.003)


def test_a_fold_that_the_expert_never_makes_is_not_valued_by_play_that_nobody_solved():
    # Played out by experts, the fold wins 45% and a call 41%. The unsolved branch gives the fold 6%.
    record = records.read(Path(__file__).parents[1] / "games/all_in/sound-fold.toml")
    view = next(v for v in decisions(record.states()) if (v.round, v.seat, v.phase) == (8, 2, "bet"))
    assert analysis.of(view).values["fold"] == pytest.approx(0.45, abs=0.08)
    assert judge(view, view.legal_moves[0]).grade == "fine"


def by_backward_induction(state):
    """Each seat's chance at the start of a round, through every line that experts play to the end."""
    return _induction(Public(state))


class Public(tuple):
    """A state that is known by its table, and not by how it came about."""

    def __new__(cls, state):
        key = super().__new__(
            cls, (state.round, state.points, state.pot, state.gamblers, state.lucky, state.winners)
        )
        key.state = state
        return key


@cache
def _induction(key):
    if (state := key.state).is_over:
        return [share(state, seat) for seat in state.game.seats]
    ends = futures(state, lambda after: after.is_over or after.round > state.round)
    return [sum(p * by_backward_induction(end)[seat] for p, end in ends) for seat in state.game.seats]


def exactly(view, move):
    def is_public(state):
        return state.is_over or state.round > view.round

    ends = [end for p, world in worlds(view) for end in futures(world.play(view.seat, move), is_public, p)]
    return sum(chance * by_backward_induction(end)[view.seat] for chance, end in ends)


def test_in_a_short_game_of_gambler_values_are_within_their_error_of_backward_induction():
    """The network was never trained for so short a game, so it is the rollouts that get these right."""
    views = [view for seed in range(2) for view in decisions(random_game(SHORT, seed)) if view.round >= 2]
    misses = []
    for view in views:
        for move, value in (found := analysis.of(view)).values.items():
            misses.append((abs(value - exactly(view, move)), found.error))
    assert len(misses) > 50
    assert fmean(miss <= error for miss, error in misses) > 0.9
    assert fmean(miss for miss, _ in misses) < 0.01


def test_sampled_rollouts_have_no_bias_where_the_network_is_far_off():
    state = then(SHORT.start(), f"{DRAFT}, p1 fate 1, p2 fate 1, p3 fate 0, p1 nudge 0, p1 pass")
    model, view, source = solver.load(SHORT), state.view(None), random.Random(0)
    exact, quick = by_backward_induction(state), model.look_ahead(view, None, 1).chances
    seat = max(SHORT.seats, key=lambda seat: abs(exact[seat] - quick[seat]))
    mean, margin = estimate([model.look_ahead(view, None, 0.02, source).chances[seat] for _ in range(1500)])
    assert abs(mean - exact[seat]) < 1.5 * margin + 0.001 < abs(quick[seat] - exact[seat])


def test_house_rules_that_it_was_not_trained_for_widen_the_error():
    usual, other = (bluffhouse.load("all-in", points=points).start().view(None) for points in (20, 21))
    assert analysis.of(other).error > 2 * analysis.of(usual).error


def test_importing_it_loads_no_numpy():
    code = "import sys; from bluffhouse import analysis; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
