"""The one thread that writes. Changes that arrive during a commit share the next one."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from bluffhouse.server import metrics
from bluffhouse.server.store import Change, Store
from bluffhouse.server.table import Denied

BATCH = 200  # As many as one of PostgreSQL's notices can name.
QUEUED = 5000
T = TypeVar("T")
Args = TypeVarTuple("Args")


class Writer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[tuple[Change, asyncio.Future[bool]]] = []
        self._is_busy = False

    def run(self, write: Callable[[*Args], T], *args: *Args) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._thread, write, *args)

    def save(self, change: Change) -> asyncio.Future[bool]:
        """True once the change is on disk, and false if it lost a race."""
        if len(self._waiting) >= QUEUED:
            raise Denied(503, "busy")
        outcome = asyncio.get_running_loop().create_future()
        self._waiting.append((change, outcome))
        if not self._is_busy:
            self._commit()
        return outcome

    def _commit(self) -> None:
        batch, self._waiting = self._waiting[:BATCH], self._waiting[BATCH:]

        def report(commit: asyncio.Future[set[str]]) -> None:
            error = commit.exception()
            for change, outcome in batch:
                if outcome.cancelled():
                    continue
                if error:
                    outcome.set_exception(error)
                else:
                    outcome.set_result(change.after.table.id in commit.result())
            self._commit()

        self._is_busy = bool(batch)
        if batch:
            self.run(self._timed, [change for change, _ in batch]).add_done_callback(report)

    def _timed(self, changes: list[Change]) -> set[str]:
        with metrics.COMMITS.time():
            return self._store.save(changes)

    def close(self) -> None:
        self._waiting.clear()
        self._thread.shutdown()
