import numpy as np
import pytest

import bluffhouse
from bluffhouse import bots, solver
from bluffhouse.core import Refusal
from bluffhouse.lab import executors, training
from bluffhouse.solver import weights_folder

SHORT = bluffhouse.load("all-in", 2, rounds=3)
EFFORT = 0.001


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BLUFFHOUSE_WEIGHTS", str(tmp_path))
    return tmp_path


def trained(game=SHORT, seed=1, effort=EFFORT, workers=1, **options):
    with (
        executors.local(workers) as executor,
        np.load(training.train(game, executor, seed, effort, **options)) as file,
    ):
        return file["layer0"]


def error(game):
    model = solver.load(game)
    positions, solved = model.training_examples(0, 1000, np.random.default_rng(9))
    features = model.features(positions)
    return np.sqrt(np.mean((model.networks[game.players](features) - solved) ** 2))


def interrupt_late(done, total):
    if done > 0.85 * total:
        raise KeyboardInterrupt


def test_a_seed_gives_the_same_weights_on_one_process_or_two():
    """`test_cluster` shows the same of All In."""
    game = bluffhouse.load("gambler", goal=5)
    assert np.array_equal(trained(game, effort=1e-6), trained(game, effort=1e-6, workers=2))


def test_an_interrupted_run_goes_on_from_its_last_lesson_to_the_same_weights(folder):
    with pytest.raises(KeyboardInterrupt):
        trained(report=interrupt_late)
    assert not bots.load("expert").knows(SHORT)
    heard = []
    resumed = trained(report=lambda done, total: heard.append(done))
    assert heard[0] == sum(lesson.positions for lesson in solver.load(SHORT).training_schedule(EFFORT)[:2])
    assert list(folder.iterdir()) == [weights_folder.own(SHORT)]
    assert np.array_equal(resumed, trained())
    assert not np.allclose(resumed, trained(seed=2), atol=1e-4)


def test_the_checkpoint_of_another_run_is_not_overwritten():
    with pytest.raises(KeyboardInterrupt):
        trained(report=interrupt_late)
    with pytest.raises(Refusal, match=r"unfinished run with --seed 1 --effort 0\.001"):
        trained(seed=2)


def test_training_for_house_rules_makes_values_for_them_better():
    game = bluffhouse.load("gambler", 3, max_rounds=2)
    before = error(game)
    assert not bots.load("expert").knows(game)
    trained(game, effort=0.0005)
    assert bots.load("expert").knows(game)
    assert error(game) < 0.8 * before


def test_a_little_training_for_a_small_change_does_not_spoil_the_shipped_values():
    game = bluffhouse.load("gambler", 3, max_rounds=59)
    before = error(game)
    trained(game, effort=0.0001)
    assert error(game) < 1.1 * before


def test_all_in_trains_the_smaller_tables_first_unless_they_are_trained():
    def needed(name, players, **rules):
        return [table.players for table in training.tables_to_train(bluffhouse.load(name, players, **rules))]

    assert needed("all-in", 4, rounds=3) == [2, 3, 4]
    assert needed("all-in", 4) == needed("gambler", 4, goal=9) == [4]
