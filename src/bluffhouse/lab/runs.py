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
from typing import Any

from platformdirs import user_data_path

from bluffhouse.core import Game, Refusal, message
from bluffhouse.locales import system_language
from bluffhouse.records.files import write_text

log = logging.getLogger(__name__)

Sums = dict[tuple[str | int, ...], Any]
"""Numbers add up. Of anything else the first is kept."""

IN_FLIGHT = 256
SECONDS_BETWEEN_SAVES = 1.0


def checkpoint_of(job: str, game: Game, *settings: object) -> Path:
    """A run goes on only from a run with the same settings."""
    run = job, (game.name, game.players, game.house_rules), *settings
    digest = hashlib.sha256(json.dumps(run, sort_keys=True).encode()).hexdigest()[:16]
    return user_data_path("bluffhouse") / "runs" / f"{digest}.json"


def add(sums: Sums, more: Sums) -> None:
    for key, value in more.items():
        sums[key] = sums.get(key, 0) + value if isinstance(value, int | float) else sums.get(key, value)


def total(
    executor: Executor,
    task: Callable[[int], Sums],
    tasks: int,
    checkpoint: Path,
    report: Callable[[int, int], None],
    take: Callable[[Sums, Sums], None] = add,
) -> Sums:
    """The checkpoint stays, for the caller to delete once the results are safe.

    `report` hears how many tasks are done, and of how many: first how many an earlier run did.
    `take` adds a task's result to the sums, and may keep part of it elsewhere.
    """
    progress, saved_at = read(checkpoint), time.monotonic()
    was_saved = _write(checkpoint, *progress, warn=True)  # Trouble is told before the work, and not after it.
    report(progress[0], tasks)
    try:
        for result in _in_order(executor, task, range(progress[0], tasks)):
            take(sums := dict(progress[1]), result)
            progress = progress[0] + 1, sums  # In one step, which Ctrl-C cannot split.
            report(progress[0], tasks)
            if time.monotonic() - saved_at > SECONDS_BETWEEN_SAVES:
                was_saved = _write(checkpoint, *progress, warn=was_saved)
                saved_at = time.monotonic()
    finally:
        _write(checkpoint, *progress, warn=was_saved)
    return progress[1]


def _in_order(executor: Executor, task: Callable[[int], Sums], indexes: range) -> Iterator[Sums]:
    """`Executor.map` would submit every task at once."""
    pending: deque[Future[Sums]] = deque()
    for index in indexes:
        pending.append(executor.submit(task, index))
        while pending and (len(pending) == IN_FLIGHT or pending[0].done()):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def read(checkpoint: Path) -> tuple[int, Sums]:
    if not os.path.lexists(checkpoint):
        return 0, {}
    try:
        done, pairs = json.loads(checkpoint.read_bytes())
        return int(done), {tuple(key): value for key, value in pairs}
    except (OSError, ValueError, TypeError):
        raise Refusal(message("run.damaged", file=str(checkpoint))) from None


def _write(checkpoint: Path, done: int, sums: Sums, warn: bool) -> bool:
    """The results do not depend on the checkpoint, so the run goes on without it."""
    try:
        write_text(checkpoint, json.dumps([done, list(sums.items())]))
    except Refusal as error:
        if warn:
            log.warning(message("run.unsaved", cause=error.reason).text(system_language()))
        return False
    return True
