"""The threads that wait for the database, so that no socket does: a few that read, and one that writes.

On a quick local disk, handing over to a thread costs as much as a commit. There the event loop makes it.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread
from time import perf_counter
from typing import Any, TypeVar, TypeVarTuple

from sqlalchemy import Connection

from bluffhouse.server.process import metrics
from bluffhouse.server.storage.saving import Change
from bluffhouse.server.storage.store import Store
from bluffhouse.server.tables.denied import Denied

READERS = 3
BATCH = 200  # As many as one of PostgreSQL's notices can name.
QUEUED = 5000
QUICK_SECONDS = 0.003  # For a commit, on average.
T = TypeVar("T")
Args = TypeVarTuple("Args")
Outcomes = Sequence[asyncio.Future[Any]]


class DatabaseThreads:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._readers = ThreadPoolExecutor(READERS, "reader")
        # Every move goes this way, where an executor's futures and locks would cost more than the SQL does.
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._unsaved: deque[tuple[Change, asyncio.Future[bool]]] = deque()
        self._lock, self._commit_seconds = Lock(), 0.0  # The lock is that of the writing connection.
        self._writer = Thread(target=self._work, name="writer", daemon=True)
        self._writer.start()

    def read(self, query: Callable[[Store, *Args], T], *args: *Args) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._readers, query, self.store, *args)

    def write(self, job: Callable[[Store, *Args], T], *args: *Args) -> asyncio.Future[T]:
        outcome = asyncio.get_running_loop().create_future()
        self._jobs.put(lambda: _hand_over([outcome], _results(1, lambda: [job(self.store, *args)])))
        return outcome

    def ask(self, query: Callable[[Connection, *Args], T], *args: *Args) -> asyncio.Future[T]:
        """`read`, for a function that takes a connection."""
        return self.read(lambda store: store.run(query, *args))

    def transact(self, job: Callable[[Connection, *Args], T], *args: *Args) -> asyncio.Future[T]:
        """`write`, for a function that takes a connection."""
        return self.write(lambda store: store.run(job, *args))

    def save(self, change: Change) -> asyncio.Future[bool]:
        """True once the change is on disk, and false if it lost a race."""
        self.store.refuse_if_lost()
        if len(self._unsaved) >= QUEUED:
            raise Denied(503, "busy")
        outcome = (loop := asyncio.get_running_loop()).create_future()
        self._unsaved.append((change, outcome))
        loop.call_soon(self._save_soon)
        return outcome

    def close(self) -> None:
        self._jobs.put(None)
        self._writer.join()
        self._readers.shutdown(cancel_futures=True)
        self.store.close()

    def _work(self) -> None:
        while job := self._jobs.get():
            with self._lock:
                job()

    def _save_soon(self) -> None:
        if self._commit_seconds < QUICK_SECONDS and self._lock.acquire(blocking=False):
            try:
                if self._unsaved and self.store.begin_at_once():
                    self._save_waiting(_settle)
            finally:
                self._lock.release()
        if self._unsaved:
            self._jobs.put(partial(self._save_waiting, _hand_over))

    def _save_waiting(self, deliver: Callable[[Outcomes, list[Any]], None]) -> None:
        """Changes that arrived during one commit share the next."""
        if batch := [self._unsaved.popleft() for _ in range(min(len(self._unsaved), BATCH))]:
            changes, outcomes = zip(*batch, strict=True)
            deliver(outcomes, _results(len(batch), partial(self._commit, changes)))

    def _commit(self, changes: Sequence[Change]) -> list[bool]:
        began = perf_counter()
        stored = self.store.save(changes)
        metrics.COMMITS.observe(seconds := perf_counter() - began)
        self._commit_seconds += (seconds - self._commit_seconds) / 16
        return [change.after.table.id in stored for change in changes]


def _results(count: int, work: Callable[[], list[Any]]) -> list[Any]:
    """Those of work that has so many, or its failure for each."""
    try:
        return work()
    except Exception as error:
        return [error] * count


def _hand_over(outcomes: Outcomes, results: list[Any]) -> None:
    outcomes[0].get_loop().call_soon_threadsafe(_settle, outcomes, results)


def _settle(outcomes: Outcomes, results: list[Any]) -> None:
    for outcome, result in zip(outcomes, results, strict=True):
        if not outcome.cancelled():
            (outcome.set_exception if isinstance(result, Exception) else outcome.set_result)(result)
