import copy
import pickle
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import best_response, expected_game_score, ismcts, mcts

import bluffhouse
from bluffhouse import bots, solver
from bluffhouse.adapters.openspiel import BotPolicy, load_game
from tests.adapters.tables import every_table


@every_table
def test_openspiels_random_simulation_passes(name, players):
    game = pyspiel.load_game(f"bluffhouse_{name.replace('-', '_')}(players={players})")
    assert game.num_players() == players
    pyspiel.random_sim_test(game, num_sims=2, serialize=True, verbose=False)


def test_house_rules_are_parameters_and_survive_a_copy():
    game = pyspiel.load_game("bluffhouse_gambler(goal=9,cards.5.cost=2)")
    wanted = bluffhouse.load("gambler", goal=9, cards={5: {"cost": 2}})
    for twin in (game, pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game)), copy.deepcopy(game)):
        assert twin.new_initial_state().view(0).game == wanted
    with pytest.raises(ValueError, match="rounds must be"):
        pyspiel.load_game("bluffhouse_all_in(rounds=14)")


@pytest.mark.parametrize("name", ["all-in-medium-v0", "gambler-medium-v0"])
def test_information_states_have_perfect_recall_and_strings_and_tensors_agree(name):
    game, source, pasts, tensors = load_game(name), random.Random(0), {}, {}
    for _ in range(150):
        state, past = game.new_initial_state(), [()] * game.num_players()
        while not state.is_terminal():
            action = source.choice(state.legal_actions()[:2])  # Few choices, so that games meet.
            if (player := state.current_player()) >= 0:
                known = state.information_state_string()
                assert pasts.setdefault(known, past[player]) == past[player]
                assert tensors.setdefault(tuple(state.information_state_tensor()), known) == known
                past[player] += (known, action)
            state.apply_action(action)
    assert len(tensors) == len(pasts)


@pytest.mark.parametrize("name", ["casual", "expert"])
def test_openspiels_best_response_in_one_round_gains_what_ours_does(name):
    """After `dice 1`, to be quick. `benchmarks/exploitability.py` compares the whole round."""
    game, ours, bot = load_game("all-in-small-v0"), bluffhouse.load("all-in", rounds=1), bots.load(name)
    root, policy = game.new_initial_state(), BotPolicy(game, name)
    root.apply_action(root.string_to_action("dice 1"))
    best = best_response.BestResponsePolicy(game, 1, policy, root).value(root)
    played = expected_game_score.policy_value(root, [policy] * 2)[1]

    def with_one_die(view):
        return {view.legal_moves[0]: 1.0} if view.phase == "dice" else bot.policy(view)

    assert best - played == pytest.approx(
        solver.load(ours).best_response_gain(ours.start(), 1, with_one_die, 1000), abs=1e-5
    )


def test_openspiels_own_solver_runs_unchanged():
    game = load_game("gambler-small-v0")
    learner, state = pyspiel.OutcomeSamplingMCCFRSolver(game, seed=0), game.new_initial_state()
    for _ in range(200):
        learner.run_iteration()
    trained = learner.average_policy().action_probabilities(state)
    assert set(trained) == set(state.legal_actions())
    assert max(trained.values()) > 0.34


@pytest.mark.parametrize("name", ["all-in-medium-v0", "gambler-medium-v0"])
def test_is_mcts_plays_a_game_on_states_that_its_player_cannot_tell_apart(name):
    game, source, has_differed = load_game(name), np.random.RandomState(0), False
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, source), 2, 10, random_state=source)
    state = game.new_initial_state()
    while not state.is_terminal():
        for player in range(game.num_players()):
            other = state.resample_from_infostate(player, source.uniform)
            assert other.information_state_string(player) == state.information_state_string(player)
            assert len(other.history()) == len(state.history())
            has_differed |= other.history() != state.history()
        state.apply_action(state.legal_actions()[0] if state.is_chance_node() else bot.step(state))
    assert has_differed
