import copy
import itertools
import pickle

import numpy as np
import pytest

import bluffhouse
from bluffhouse import bots
from bluffhouse.adapters import encoding, opponents
from bluffhouse.adapters.batch import Batch
from bluffhouse.conformance import random_game
from bluffhouse.games.all_in.rules.pieces import rolls

ODD_CARDS = {1: {"grants": 3}, 4: {"cost": 1}, 5: {"copies": 0}, 9: {"cost": 0, "pays": 1}}


def random_actions(step, source):
    return (source.random(step.masks.shape) * step.masks).argmax(1)


TABLES = [
    *(("all-in", players, {}) for players in (2, 3, 4)),
    ("all-in", 3, {"points": 2, "may_check": True}),
    ("all-in", 4, {"points": 9, "must_go_all_in": True, "cap_counts_folded": False}),
    ("all-in", 2, {"points": 100, "rounds": 13, "may_check": True}),
    *(("gambler", players, {}) for players in (3, 4)),
    ("gambler", 4, {"goal": 30, "max_rounds": 12, "share_at_equal": True, "cards": ODD_CARDS}),
]


@pytest.mark.parametrize(("name", "players", "rules"), TABLES)
def test_a_batch_is_the_plain_rules_move_for_move(name, players, rules):
    batch, source = Batch(name, 24, players, threads=2, **rules), np.random.default_rng(0)
    codes, step, ends = encoding.of(batch.game), batch.reset(seed=1), 0
    states = [batch.game.start()] * batch.size
    for _ in range(250):
        views = [state.view(state.to_move[0]) for state in states]
        assert step.seats.tolist() == [view.seat for view in views]
        assert np.array_equal(step.masks, [codes.mask(view) for view in views])
        assert np.array_equal(step.observations, [codes.observation(view) for view in views])
        assert 0 <= step.observations.min() <= step.observations.max() <= 1
        step = batch.step(actions := random_actions(step, source))
        rewards = np.zeros((batch.size, players), np.float32)
        for game, state in enumerate(states):
            state = state.play(state.to_move[0], batch.moves[actions[game]])
            if total := step.rolls[game]:
                roll = next(move for move, _ in state.chance_outcomes() if sum(move.numbers) == total)
                state = state.play(bluffhouse.CHANCE, roll)
            assert step.ended[game] == state.is_over
            assert len(state.history) <= codes.longest
            rewards[game, list(state.winners)] = 1 / max(len(state.winners), 1)
            states[game] = batch.game.start() if state.is_over else state
        assert np.array_equal(step.rewards, rewards)
        ends += step.ended.sum()
    assert ends >= batch.size


@pytest.mark.parametrize("dice", [1, 2, 3])
def test_the_dice_are_fair(dice):
    batch = Batch("all-in", 100_000)
    batch.reset(seed=dice)
    for move in (f"dice {dice}", "card 1", "card 1"):
        step = batch.step(np.full(batch.size, batch.moves.index(move)))
    odds = np.bincount([sum(roll.numbers) for roll in rolls(dice)], list(rolls(dice).values()))
    assert np.bincount(step.rolls) / batch.size == pytest.approx(odds, abs=0.005)


def test_a_seed_repeats_on_any_number_of_threads_and_in_a_copy():
    def played(batch, step):
        source = np.random.default_rng(0)
        for _ in range(30):
            step = batch.step(random_actions(step, source))
        return step.observations.tobytes()

    one, three = Batch("all-in", 100, threads=1), Batch("all-in", 100, threads=3)
    first = copy.deepcopy(one.reset(seed=5))
    twins = copy.deepcopy(one), pickle.loads(pickle.dumps(one)), one
    assert {played(twin, first) for twin in twins} == {played(three, three.reset(seed=5))}
    assert played(one, one.reset(seed=6)) != played(three, three.reset(seed=5))


def test_copies_of_an_unseeded_batch_roll_their_own_dice():
    def rolled(batch):
        for move in ("dice 3", "card 1", "card 1"):
            step = batch.step(np.full(batch.size, batch.moves.index(move)))
        return step.rolls.tobytes()

    batch = Batch("all-in", 100)
    assert len({*map(rolled, [copy.deepcopy(batch), pickle.loads(pickle.dumps(batch)), batch])}) == 3


@pytest.mark.parametrize("action", [0, 7, -1, 10**9])
def test_an_illegal_action_names_its_game_and_changes_none(action):
    batch = Batch("all-in", 8)
    with pytest.raises(bluffhouse.IllegalMove, match=f"Game 5 of the batch: action {action} .*dice 1"):
        batch.step([1, 1, 1, 1, 1, action, 1, 1])
    assert batch.step([1] * 8).masks[:, batch.moves.index("card 1")].all()


@pytest.mark.parametrize("actions", [[1] * 7, [1.0] * 8, [[1] * 8], 1, None])
def test_actions_of_another_shape_or_type_are_refused(actions):
    with pytest.raises(ValueError, match="needs 8 whole numbers"):
        Batch("all-in", 8).step(actions)


def test_the_masks_cannot_be_changed_to_let_an_illegal_action_through():
    with pytest.raises(ValueError, match="read-only"):
        Batch("all-in", 2).reset().masks[0, 20] = 1


def decisions(game, count):
    """Unfinished states of random games, chance's among them."""
    found = (state for seed in range(count) for state in random_game(game, seed) if not state.is_over)
    return [*itertools.islice(found, count)]


@pytest.mark.parametrize(("name", "players", "rules"), TABLES)
def test_games_are_set_to_plain_states_where_the_compiled_casual_bot_is_the_plain_one(name, players, rules):
    batch, casual = Batch(name, 300, players, **rules), bots.load("casual")
    states = [state for state in decisions(batch.game, 400) if state.to_move != (bluffhouse.CHANCE,)][:300]
    views, codes = [state.view(state.to_move[0]) for state in states], encoding.of(batch.game)
    step = batch.set(range(300), states)
    assert np.array_equal(step.observations, [codes.observation(view) for view in views])
    compiled = opponents.load("casual", batch.game, batch._settings)
    weights = compiled(batch._states, step.seats.copy(), step.observations, step.masks.copy())
    plain = [[casual.policy(view).get(move, 0) for move in batch.moves] for view in views]
    np.testing.assert_allclose(weights / weights.sum(1, keepdims=True), plain, atol=1e-4)
    step = batch.step(actions := random_actions(step, np.random.default_rng(0)))
    for game, (state, action) in enumerate(zip(states, actions, strict=True)):
        if not (step.rolls[game] or step.ended[game]):
            after = state.play(state.to_move[0], batch.moves[action])
            assert np.array_equal(step.observations[game], codes.observation(after.view(after.to_move[0])))


def test_a_copy_goes_on_as_its_source_would_with_dice_of_its_own():
    root, search = Batch("all-in", 2), Batch("all-in", 50)
    for moves in (["dice 1", "dice 3"], ["card 1", "card 9"]):
        shown = root.step([root.moves.index(move) for move in moves])
    assert (search.copy(range(50), 1, root).observations == shown.observations[1]).all()
    step = search.step([search.moves.index("card 2")] * 50)
    assert len(set(step.rolls)) > 3 and (step.observations[:, 19 + 8] == 1).all()
    before = step.observations.copy()
    assert np.array_equal(search.copy([0, 1], [1, 0]).observations[:3], before[[1, 0, 2]])


@pytest.mark.parametrize(
    ("act", "reason"),
    [
        (lambda batch: batch.set(0, bluffhouse.load("all-in", 3).start()), "its own game"),
        (lambda batch: batch.set(0, [*random_game(batch.game, 0)][-1]), "unfinished"),
        (lambda batch: batch.set([0, 1, 2], [batch.game.start()] * 2), "one for each"),
        (lambda batch: batch.copy(4, 0), "from 0 to 3"),
        (lambda batch: batch.copy(0, -1), "from 0 to 3"),
        (lambda batch: batch.copy(0, 0, Batch("all-in", 1, rounds=2)), "its own game"),
        (lambda _: Batch("all-in", 1, opponents="expert"), "fast-expert"),
        (lambda _: Batch("all-in", 1, opponents="fast-expert", rounds=2), "named configurations"),
        (lambda _: Batch("all-in", 1, seat=0), "needs opponents"),
    ],
)
def test_what_does_not_fit_a_batch_is_refused(act, reason):
    with pytest.raises(ValueError, match=reason):
        act(Batch("all-in", 4))


@pytest.mark.parametrize(
    ("name", "players"),
    [*((name, None) for name in encoding.configurations()), ("all-in", 3), ("all-in", 4), ("gambler", 4)],
)
def test_a_random_learner_gets_its_fair_share_among_its_like_and_less_against_the_others(name, players):
    def share(bot, games):
        batch, source = Batch(name, games, players, opponents=bot), np.random.default_rng(0)
        step, won = batch.reset(seed=0), np.full(batch.size, np.nan)
        seats = np.arange(batch.size) % batch.game.players
        while np.isnan(won).any():
            assert np.array_equal(step.seats, seats)
            step = batch.step(random_actions(step, source))
            np.testing.assert_allclose(step.rewards.sum(1), step.ended, atol=1e-6)
            won = np.where(step.ended & np.isnan(won), step.rewards[np.arange(batch.size), seats], won)
        return won.mean() - 1 / batch.game.players

    games = 3000 if "small" in name else 400  # In a longer game, skill shows sooner.
    assert abs(share("random", 3000)) < 0.03
    assert max(share("casual", games), share("fast-expert", games)) < -0.03
