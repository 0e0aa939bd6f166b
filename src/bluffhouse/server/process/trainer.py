"""Training the solver for house rules in the background: one set at a time, in a process of its own."""

import asyncio
import logging
import os
from collections.abc import Iterator
from functools import cache
from typing import Literal, TypedDict

from bluffhouse.core import Game
from bluffhouse.lab import executors
from bluffhouse.server.process.worker import Worker
from bluffhouse.server.tables.denied import Denied
from bluffhouse.solver import weights_folder

log = logging.getLogger(__name__)
SEED, EFFORT = 0, 0.2
MOST_FILES = 100  # Anyone may ask for training, so the weights folder must not grow for ever.


class Training(TypedDict):
    state: Literal["trained", "untrained", "training", "failed"]
    done: float  # From 0 to 1.


class Trainer:
    def __init__(self) -> None:
        self._game: Game | None = None
        self._task: asyncio.Task[None] | None = None
        self._latest: Training = {"state": "untrained", "done": 0}

    def status(self, game: Game) -> Training:
        if weights_folder.is_trained(game):
            return {"state": "trained", "done": 1}
        return self._latest if game == self._game else {"state": "untrained", "done": 0}

    def start(self, game: Game) -> None:
        if self.status(game)["state"] in ("trained", "training"):
            return
        if self._task and not self._task.done():
            raise Denied(409, "training-other")
        if len([*weights_folder.own(game).parent.glob("*")]) >= MOST_FILES:
            raise Denied(409, "training-full")
        self._game, self._latest = game, {"state": "training", "done": 0}
        self._task = asyncio.create_task(self._train(game))

    async def _train(self, game: Game) -> None:
        worker = Worker()
        try:
            while (done := await worker.call(_step, game, EFFORT)) < 1:
                self._latest = {"state": "training", "done": done}
            self._latest = {"state": "untrained", "done": 0}
        except Exception:
            log.exception("Training failed.")
            self._latest = {"state": "failed", "done": 0}
        finally:
            worker.close()

    def close(self) -> None:
        if self._task:
            self._task.cancel()


def _step(game: Game, effort: float) -> float:
    return next(_progress(game, effort), 1.0)


@cache
def _progress(game: Game, effort: float) -> Iterator[float]:
    from bluffhouse.lab import training

    if hasattr(os, "nice"):
        os.nice(10)  # Bots at live tables come first.
    tables = training.tables_to_train(game)
    with executors.local(1) as executor:
        for place, table in enumerate(tables):
            for done, total in training.steps(table, executor, SEED, effort):
                yield 0.99 * (place + done / total) / len(tables)
