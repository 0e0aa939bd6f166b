"""Fitting the value network to the solver's own results."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from functools import partial
from pathlib import Path

import numpy as np

from bluffhouse import solver
from bluffhouse.core import Game, Refusal, message
from bluffhouse.records.files import delete
from bluffhouse.solver import weights, weights_folder
from bluffhouse.solver.jit import Floats
from bluffhouse.solver.model import Model, TrainingIteration
from bluffhouse.solver.network import Network, one_thread

MOMENTUM = 0.9
DECAY = 0.12
TUNING = 0.15
FAR_OFF = 0.25  # With such an error, a network has nothing to lose.


def tables_to_train(game: Game) -> list[Game]:
    """The game, after any smaller table whose weights it needs and lacks."""
    smaller = weights_folder.tables(game)[:-1] if solver.MODEL.of(game.name).needs_smaller_tables else ()
    return [*(table for table in smaller if not weights_folder.is_trained(table)), game]


def checkpoint_of(game: Game) -> Path:
    return weights_folder.own(game).with_suffix(".checkpoint")


def is_finished(game: Game, seed: int, effort: float) -> bool:
    """Whether the weights are what `train` would make again."""
    try:
        notes = weights.read(weights_folder.own(game), game).notes
    except Refusal:  # They are missing or damaged.
        return False
    return (notes.get("seed"), notes.get("effort")) == (seed, effort) and not checkpoint_of(game).exists()


def train(
    game: Game,
    executor: Executor,
    seed: int = 0,
    effort: float = 1.0,
    report: Callable[[int, int], None] = lambda done, total: None,
) -> Path:
    """Train, or go on from the last checkpoint, and put the weights where the bots look for them.

    `report` hears how many positions are solved, and of how many.
    """
    for done, total in steps(game, executor, seed, effort):
        report(done, total)
    return weights_folder.own(game)


def steps(game: Game, executor: Executor, seed: int, effort: float) -> Iterator[tuple[int, int]]:
    """`train`, a few seconds at a time."""
    kind, checkpoint, run = solver.MODEL.of(game.name), checkpoint_of(game), {"seed": seed, "effort": effort}
    if game.house_rules:
        first = weights.read(weights_folder.shipped(game), game).network
    else:
        first = kind.blank_networks(game.players)[-1].randomised(np.random.default_rng(seed))
    saved = weights.Weights(first, {**run, "lessons": 0}, {})
    if checkpoint.exists():
        saved = weights.read(checkpoint, game)
        if (begun := {key: saved.notes.get(key) for key in run}) != run:
            raise Refusal(message("train.other-run", file=str(checkpoint), **begun))
    smaller = {
        table.players: weights.read(weights_folder.find(table), table).network
        for table in weights_folder.tables(game)[:-1]
        if kind.needs_smaller_tables
    }
    model = kind(game, {**smaller, game.players: saved.network})
    lessons = model.training_schedule(effort)
    total = sum(lesson.positions for lesson in lessons)
    for index in range(saved.notes["lessons"], len(lessons)):
        lesson, done = lessons[index], sum(lesson.positions for lesson in lessons[:index])
        yield done, total
        task = partial(_examples, game, {**smaller, game.players: saved.network}, seed, index)
        counts = [
            min(kind.positions_per_task, left)
            for left in range(lesson.positions, 0, -kind.positions_per_task)
        ]
        chunks = []
        for chunk in executor.map(task, range(len(counts)), counts):
            chunks.append(chunk)
            yield (done := done + len(chunk)), total
        fresh = np.concatenate(chunks)
        if game.house_rules:
            lesson = _gentler(model, lesson, saved.network, fresh, effort)
        saved = _learn(model, saved, fresh, lesson, np.random.default_rng([seed, index]))
        weights.write(checkpoint, game, saved)
    weights.write(weights_folder.own(game), game, saved._replace(extras={}))
    delete(checkpoint)


def _examples(
    game: Game, networks: Mapping[int, Network], seed: int, lesson: int, task: int, count: int
) -> Floats:
    """Rows of a position and then its values. A task has its own seed, so it can run anywhere."""
    random = np.random.default_rng([seed, lesson, 1 + task])
    examples = solver.MODEL.of(game.name)(game, networks).training_examples(lesson, count, random)
    return np.concatenate(examples, axis=1, dtype=np.float16)  # It is ample, and halves the checkpoint.


def _split(model: Model, rows: Floats) -> tuple[Floats, Floats]:
    """Features and values."""
    players = model.game.players
    return model.features(rows[:, :-players]), rows[:, -players:].astype(np.float32)


def _gentler(
    model: Model, lesson: TrainingIteration, network: Network, fresh: Floats, effort: float
) -> TrainingIteration:
    """The shipped values are a good start, which large steps would spoil, unless they are far off."""
    features, values = _split(model, fresh[:: 1 + len(fresh) // 10_000])
    error = float(np.sqrt(np.mean((network(features) - values) ** 2)))
    return lesson._replace(
        learning_rate=lesson.learning_rate * min(1, TUNING * effort**0.5 + (error / FAR_OFF) ** 3)
    )


def _learn(
    model: Model,
    saved: weights.Weights,
    fresh: Floats,
    lesson: TrainingIteration,
    random: np.random.Generator,
) -> weights.Weights:
    # The first release kept Gambler's examples in another form. They are soon replaced.
    known = [rows for rows in saved.extras.values() if rows.shape[1:] == fresh.shape[1:]]
    rows = np.concatenate([*known, fresh])[-lesson.replay_size :]
    network = fit(saved.network, lambda: _split(model, random.choice(rows, lesson.batch_size)), lesson)
    notes = saved.notes | {"lessons": saved.notes["lessons"] + 1}
    return weights.Weights(network, notes, {"rows": rows})


@one_thread()
def fit(network: Network, batch: Callable[[], tuple[Floats, Floats]], lesson: TrainingIteration) -> Network:
    """Momentum with orthogonalised steps (Muon), at a rate that warms up and then falls to nothing."""
    network = network.with_layers([layer.copy() for layer in network.layers])
    momenta = [np.zeros_like(layer) for layer in network.layers]
    for step in range(lesson.batches):
        rate = lesson.learning_rate * min((1 + step) / 10, 1 - step / lesson.batches)
        gradients = network.gradients(*batch())
        for layer, momentum, gradient in zip(network.layers, momenta, gradients, strict=True):
            momentum *= MOMENTUM
            momentum += gradient + 1e-12  # Or that of a dead unit sinks into the slow subnormal numbers.
            layer *= 1 - rate * DECAY
            layer -= rate * _orthogonalised(gradient + MOMENTUM * momentum)
    return network


def _orthogonalised(matrix: Floats) -> Floats:
    """The matrix with all its singular values near 1, by Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    matrix = matrix / np.linalg.norm(matrix)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * (square @ square) - 4.775 * square) @ matrix
    return matrix
