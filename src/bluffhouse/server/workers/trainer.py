"""Training the solver for house rules in the background: one set at a time, in a process of its own."""

import asyncio
import logging
from collections.abc import Iterator
from functools import cache
from typing import Literal, TypedDict

from bluffhouse.core import Game
from bluffhouse.lab import executors
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.workers.lane import Lane
from bluffhouse.solver import weights_folder

log = logging.getLogger(__name__)
SEED, EFFORT = 0, 0.2
NICENESS = 19  # All other work comes first.
MOST_FILES = 100  # Anyone may ask for training, so the weights folder must not grow for ever.


class Training(TypedDict):
    """How far the solver is trained for one set of house rules."""

    state: Literal["trained", "untrained", "training", "failed"]
    done: float  # From 0 to 1.


UNTRAINED = Training(state="untrained", done=0)


class Trainer:
    """Starts, reports on and cancels the one training that may run."""

    def __init__(self) -> None:
        self._game: Game | None = None  # The rules of the latest training,
        self._status = UNTRAINED  # and how far that is.
        self._task: asyncio.Task[None] | None = None
        self._lane: Lane | None = None

    def status(self, game: Game) -> Training:
        """Say how far the solver is trained for a game with these house rules."""
        if weights_folder.is_trained(game):
            return Training(state="trained", done=1)
        return self._status if game == self._game else UNTRAINED

    def start(self, game: Game) -> None:
        """Begin to train for a game's house rules, unless that is done or under way."""
        if self.status(game)["state"] in ("trained", "training"):
            return
        if self._status["state"] == "training":
            raise Denied(409, "training-other")
        if len([*weights_folder.own(game).parent.glob("*")]) >= MOST_FILES:
            raise Denied(409, "training-full")
        self._game, self._status = game, Training(state="training", done=0)
        self._lane = Lane("training", room=1, niceness=NICENESS)
        self._task = asyncio.create_task(self._train(game, self._lane))

    def cancel(self, game: Game) -> None:
        """Stop training for these rules. A later start goes on from the last checkpoint."""
        if game == self._game:
            self.close()

    def close(self) -> None:
        """Stop any training, and end its process."""
        if self._task and self._lane:
            self._task.cancel()
            self._lane.close()
        self._status = UNTRAINED

    async def _train(self, game: Game, lane: Lane) -> None:
        """Have the process train one step after another, and note how far it has come."""
        try:
            while (done := await lane.run("", _train_one_step, game, EFFORT)) < 1:
                self._status = Training(state="training", done=done)
            self._status = UNTRAINED  # From now on the weights on disk say that it is trained.
        except Exception:
            log.exception("Training failed.")
            self._status = Training(state="failed", done=0)
        finally:
            lane.close()


def _train_one_step(game: Game, effort: float) -> float:
    """Train a little further, in the worker's process, and give the share that is done."""
    return next(_progress(game, effort), 1.0)


@cache
def _progress(game: Game, effort: float) -> Iterator[float]:
    """Give the one training run of this process, as the shares that are done after each step."""
    from bluffhouse.lab import training  # It loads Numba, which the server's own process never does.

    tables = training.tables_to_train(game)
    with executors.local(1) as executor:
        for place, table in enumerate(tables):
            for done, total in training.steps(table, executor, SEED, effort):
                yield 0.99 * (place + done / total) / len(tables)
