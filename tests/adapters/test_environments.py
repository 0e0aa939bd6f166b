import copy
import pickle
import subprocess
import sys
from functools import partial

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo import test as official

import bluffhouse
from bluffhouse.adapters import encoding
from bluffhouse.adapters.gymnasium import Solo
from bluffhouse.adapters.pettingzoo import env, parallel_env
from tests.adapters.tables import every_table


def play(table, *moves):
    for move in moves:
        table.step(table.moves.index(move))


def finish(table):
    """Each agent's last reward, and the moves, after the first legal action each time."""
    rewards = {}
    for agent in table.agent_iter():
        seen, rewards[agent], is_over, _, _ = table.last()
        table.step(None if is_over else seen["action_mask"].argmax())
    return rewards, table.view("player_0").history


# PettingZoo warns of any observation with a mask in it, unless the game is one of its own.
@pytest.mark.filterwarnings(
    "error",
    "ignore:Observation (is not a NumPy|space for each agent probably)",
    "ignore::ResourceWarning",  # The garbage of any earlier test may be collected during this one.
)
@every_table
def test_pettingzoos_own_tests_pass(name, players):
    official.api_test(env(name, players), 300)
    official.parallel_api_test(parallel_env(name, players), 300)
    official.seed_test(partial(env, name, players))
    official.parallel_seed_test(partial(parallel_env, name, players))


@pytest.mark.filterwarnings("ignore:An illegal action")
@every_table
def test_gymnasiums_checker_passes(name, players):
    check_env(gymnasium.make(f"bluffhouse/{name}-full-v0", players=players).unwrapped)


@pytest.mark.parametrize("name", encoding.configurations())
def test_a_configuration_has_one_name_everywhere(name):
    made = [pettingzoo.make(kind, f"bluffhouse/{name}") for kind in ("aec", "parallel")]
    made += [gymnasium.make(f"bluffhouse/{name}"), env(name)]
    assert {each.unwrapped.game for each in made} == {encoding.load(name)}


def test_another_version_is_refused():
    with pytest.raises(ValueError, match='Did you mean "all-in-small-v0"'):
        env("all-in-small-v1")
    with pytest.raises(ValueError, match="has casual-v0, not casual-v1"):
        Solo("all-in", opponents="casual-v1")


@pytest.mark.parametrize(
    ("name", "before", "secrets"),
    [
        ("all-in", ["dice 2"], ["card 3", "card 9"]),
        ("gambler", [*(f"draft {n}" for n in (1, 1, 1, 2, 2, 2)), "fate 0"], ["fate 0", "fate 1"]),
    ],
)
def test_a_face_down_card_changes_only_its_owners_observation(name, before, secrets):
    seen = []
    for secret in secrets:
        table = env(name, 3, render_mode="ansi")
        table.reset(seed=0)
        play(table, *before)
        owner = table.agent_selection
        play(table, secret)
        seen.append({agent: table.observe(agent)["observation"].tobytes() for agent in table.agents})
        seen[-1]["spectator"] = table.render()
    assert [agent for agent in seen[0] if seen[0][agent] != seen[1][agent]] == [owner]


@every_table
def test_an_observation_holds_only_what_the_agents_view_does(name, players):
    table = env(name, players)
    codes = encoding.of(table.game)
    table.reset(seed=0)
    for agent in table.agent_iter():
        for each in table.agents:
            seen, view = table.observe(each), table.view(each)
            assert np.array_equal(seen["observation"], codes.observation(view))
            assert np.array_equal(seen["action_mask"], codes.mask(view))
        table.step(None if table.terminations[agent] else table.action_space(agent).sample())


def test_every_agent_gets_its_reward_even_one_that_is_out():
    table = env("all-in", 4, points=2)
    table.reset(seed=1)
    rewards, _ = finish(table)
    assert 0 in table.view("player_0").points
    assert (len(rewards), sum(rewards.values())) == (4, pytest.approx(1))


def test_a_copy_plays_on_alike_and_a_seed_repeats_a_whole_game():
    table = env("all-in", 3)
    table.reset(seed=3)
    games = [finish(twin) for twin in (copy.deepcopy(table), pickle.loads(pickle.dumps(table)), table)]
    table.reset(seed=3)
    assert games == [finish(table)] * 3
    table.reset()
    assert finish(table) != games[0]


def solo_games(table):
    seen = []
    for _ in range(3):
        while not (result := table.step(table.action_masks().argmax()))[2]:
            seen.append(result[0].tobytes())
        table.reset()
    return seen


def parallel_game(table):
    while table.agents:
        table.step({agent: table.observe(agent)["action_mask"].argmax() for agent in table.agents})
    return table.view("player_0").history


def samples(table):
    return [table.action_space("player_0").sample() for _ in range(30)]


@pytest.mark.parametrize("seed", [None, 0])
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
@pytest.mark.parametrize(
    ("make", "outcome"), [(env, finish), (parallel_env, parallel_game), (Solo, solo_games), (env, samples)]
)
def test_unseeded_copies_differ_and_seeded_ones_repeat(make, outcome, duplicate, seed):
    table = make("all-in", rounds=13, points=99)
    table.reset(seed=seed)
    if outcome is samples:
        table.action_space("player_0").seed(seed)
    one, *others = (outcome(duplicate(table)) for _ in range(3))
    assert (others == [one, one]) == (seed is not None)


def test_an_illegal_action_raises_and_changes_nothing():
    table = parallel_env("all-in")
    with pytest.raises(bluffhouse.IllegalMove, match="reset"):
        table.step({})
    table.reset(seed=0)
    table.step({"player_0": table.moves.index("dice 1")})
    for action, reason in ((table.moves.index("card 7"), "at most 6"), (None, "not None"), (-1, "not -1")):
        with pytest.raises(bluffhouse.IllegalMove, match=f"player_1: .*{reason}"):
            table.step({"player_0": table.moves.index("card 1"), "player_1": action})
    assert len(table.view("player_0").history) == 1


def test_alone_an_illegal_action_forfeits_aloud():
    table = Solo("all-in", seat=0)
    table.reset(seed=0)
    with pytest.warns(UserWarning, match="forfeits"):
        _, reward, is_over, _, info = table.step(table.moves.index("fold"))
    assert (reward, is_over, "dice 1" in info["forfeit"]) == (0, True, True)


@every_table
def test_alone_the_seat_varies_and_random_play_wins_a_fair_share_against_itself(name, players):
    table, seats, rewards = pickle.loads(pickle.dumps(Solo(name, players, "random"))), set(), []
    table.action_space.seed(0)
    for seed in range(120):
        seats.add(table.reset(seed=seed)[1]["seat"])
        while not (result := table.step(table.action_space.sample()))[2]:
            assert np.array_equal(table.action_masks(), result[4]["action_mask"])
        rewards.append(result[1])
    assert (len(seats), np.mean(rewards)) == (players, pytest.approx(1 / players, abs=0.14))


@pytest.mark.parametrize("module", ["pettingzoo", "gymnasium", "openspiel"])
def test_a_missing_extra_says_what_to_install(module):
    hidden = "import sys; sys.modules.update(gymnasium=None, pyspiel=None)"
    code = f"{hidden}; import bluffhouse.adapters.{module}"
    failure = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert failure.endswith('pip install ".[research]"\n')


@every_table
def test_a_parallel_step_shows_each_agent_its_own_view_and_the_state_shows_them_all(name, players):
    table = parallel_env(name, players)
    seen, codes = table.reset(seed=1)[0], encoding.of(table.game)
    while table.agents:
        seen = table.step({agent: table.action_space(agent).sample() for agent in seen})[0]
        views = [*map(table.view, seen)]
        for key, encode in (("observation", codes.observation), ("action_mask", codes.mask)):
            assert np.array_equal([each[key] for each in seen.values()], [*map(encode, views)])
        assert np.array_equal(table.state(), np.concatenate([*map(codes.observation, views)]))
        assert table.state() in table.state_space


def test_pettingzoos_test_of_the_state_passes():
    official.state_test(env("all-in"), parallel_env("all-in"))
