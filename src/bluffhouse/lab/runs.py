"""Adding up many tasks: in order, so that the sums repeat, in constant memory, and with a checkpoint."""

import hashlib
import json
import logging
import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_data_path

from bluffhouse.core import Game, Refusal, message
from bluffhouse.locales import system_language
from bluffhouse.records.files import write_text

log = logging.getLogger(__name__)

Sums = dict[tuple[str | int, ...], Any]
"""Numbers add up. Of anything else the first is kept."""

MAX_TASKS_IN_FLIGHT = 256
SECONDS_BETWEEN_SAVES = 1.0


class Progress(NamedTuple):
    """What a checkpoint holds: how many tasks are done, and the sums of their results."""

    done: int
    sums: Sums


def checkpoint_of(job: str, game: Game, *settings: object) -> Path:
    """Return the path of a run's checkpoint, which only a run with the same settings shares."""
    run = job, (game.name, game.players, game.house_rules), *settings
    digest = hashlib.sha256(json.dumps(run, sort_keys=True).encode()).hexdigest()[:16]
    return user_data_path("bluffhouse") / "runs" / f"{digest}.json"


def add(sums: Sums, more: Sums) -> None:
    """Add `more` into `sums`, key by key. Numbers add up, and of anything else the first is kept."""
    for key, value in more.items():
        if isinstance(value, int | float):
            sums[key] = sums.get(key, 0) + value
        else:
            sums.setdefault(key, value)


def total(
    executor: Executor,
    task: Callable[[int], Sums],
    tasks: int,
    checkpoint: Path,
    report: Callable[[int, int], None],
    add_result: Callable[[Sums, Sums], None] = add,
) -> Sums:
    """Run `task(0)`, `task(1)` and so on, going on from the checkpoint, and return their results' sums.

    `report` hears how many tasks are done, and of how many: first how many an earlier run did. `add_result`
    adds a task's result to the sums, and may keep part of it elsewhere. The checkpoint stays, for the caller
    to delete once the results are safe.
    """
    progress, saved_at = read(checkpoint), time.monotonic()
    was_saved = _write(checkpoint, progress, warn=True)  # Trouble is told before the work, and not after it.
    report(progress.done, tasks)
    try:
        for result in _results_in_order(executor, task, range(progress.done, tasks)):
            sums = dict(progress.sums)
            add_result(sums, result)
            progress = Progress(progress.done + 1, sums)  # In one step, which Ctrl-C cannot split.
            report(progress.done, tasks)
            if time.monotonic() - saved_at > SECONDS_BETWEEN_SAVES:
                was_saved = _write(checkpoint, progress, warn=was_saved)
                saved_at = time.monotonic()
    finally:
        _write(checkpoint, progress, warn=was_saved)
    return progress.sums


def _results_in_order(executor: Executor, task: Callable[[int], Sums], indexes: range) -> Iterator[Sums]:
    """Yield each task's result in order, as `Executor.map` does, but with few tasks submitted ahead."""
    pending: deque[Future[Sums]] = deque()
    for index in indexes:
        pending.append(executor.submit(task, index))
        while pending and (len(pending) == MAX_TASKS_IN_FLIGHT or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def read(checkpoint: Path) -> Progress:
    """Return the progress in a checkpoint, or no progress if there is none. A damaged one is refused."""
    if not os.path.lexists(checkpoint):
        return Progress(0, {})
    try:
        done, pairs = json.loads(checkpoint.read_bytes())
        return Progress(int(done), {tuple(key): value for key, value in pairs})
    except (OSError, ValueError, TypeError):
        raise Refusal(message("run.damaged", file=str(checkpoint))) from None


def _write(checkpoint: Path, progress: Progress, warn: bool) -> bool:
    """Save a checkpoint, and return whether that worked. The run can go on without it, so it only warns."""
    try:
        write_text(checkpoint, json.dumps([progress.done, list(progress.sums.items())]))
    except Refusal as error:
        if warn:
            log.warning(message("run.unsaved", cause=error.reason).text(system_language()))
        return False
    return True
