"""The threads that wait for the database, so that no socket does: a few that read, and one that writes."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from threading import Thread
from time import perf_counter
from typing import Any, TypeVar, TypeVarTuple

from bluffhouse.server import metrics
from bluffhouse.server.denied import Denied
from bluffhouse.server.saving import Change
from bluffhouse.server.store import Store

READERS = 3
BATCH = 200  # As many as one of PostgreSQL's notices can name.
QUEUED = 5000
T = TypeVar("T")
Args = TypeVarTuple("Args")


class Clerk:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._readers = ThreadPoolExecutor(READERS, "reader")
        # Every move goes this way, where an executor's futures and locks would cost more than the SQL does.
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._unsaved: deque[tuple[Change, asyncio.Future[bool]]] = deque()
        self._writer = Thread(target=self._work, name="writer", daemon=True)
        self._writer.start()

    def read(self, query: Callable[[Store, *Args], T], *args: *Args) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._readers, query, self.store, *args)

    def write(self, job: Callable[[Store, *Args], T], *args: *Args) -> asyncio.Future[T]:
        outcome = asyncio.get_running_loop().create_future()
        self._jobs.put(partial(_fulfil, [outcome], lambda: [job(self.store, *args)]))
        return outcome

    def save(self, change: Change) -> asyncio.Future[bool]:
        """True once the change is on disk, and false if it lost a race."""
        if len(self._unsaved) >= QUEUED:
            raise Denied(503, "busy")
        outcome = asyncio.get_running_loop().create_future()
        self._unsaved.append((change, outcome))
        self._jobs.put(self._save_waiting)
        return outcome

    def close(self) -> None:
        self._jobs.put(None)
        self._writer.join()
        self._readers.shutdown(cancel_futures=True)
        self.store.close()

    def _work(self) -> None:
        while job := self._jobs.get():
            job()

    def _save_waiting(self) -> None:
        """Changes that arrived during one commit share the next."""
        if batch := [self._unsaved.popleft() for _ in range(min(len(self._unsaved), BATCH))]:
            changes, outcomes = zip(*batch, strict=True)
            _fulfil(outcomes, partial(self._commit, changes))

    def _commit(self, changes: Sequence[Change]) -> list[bool]:
        began = perf_counter()
        stored = self.store.save(changes)
        metrics.COMMITS.observe(perf_counter() - began)
        return [change.after.table.id in stored for change in changes]


def _fulfil(outcomes: Sequence[asyncio.Future[Any]], work: Callable[[], list[Any]]) -> None:
    """Do work that has a result for each outcome, and hand those, or its failure, to the event loop."""
    try:
        results = work()
    except Exception as error:
        results = [error] * len(outcomes)
    outcomes[0].get_loop().call_soon_threadsafe(_settle, outcomes, results)


def _settle(outcomes: Sequence[asyncio.Future[Any]], results: list[Any]) -> None:
    for outcome, result in zip(outcomes, results, strict=True):
        if not outcome.cancelled():
            (outcome.set_exception if isinstance(result, Exception) else outcome.set_result)(result)
