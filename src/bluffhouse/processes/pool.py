"""Several worker processes behind the standard `Executor` interface."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from bluffhouse.processes.worker import Worker, WorkerKilled

P = ParamSpec("P")
T = TypeVar("T")


class WorkerPool(Executor):
    """An executor with `size` worker processes, or one for each core. They start as they are needed.

    Each has a thread here, which hands it tasks. Once a process has died, its thread's tasks fail.
    """

    def __init__(self, size: int | None = None) -> None:
        self._threads = ThreadPoolExecutor((os.cpu_count() or 1) if size is None else size)
        self._workers: dict[threading.Thread, Worker] = {}
        self._is_closed = False
        self._lock = threading.Lock()

    def submit(self, task: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Queue a call of a module-level function, for the next worker that is free."""
        return self._threads.submit(self._run, partial(task, *args, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """End the processes. They first finish all tasks, unless told to cancel them or not to wait."""
        self._threads.shutdown(wait=wait and not cancel_futures, cancel_futures=cancel_futures)
        with self._lock:
            self._is_closed = True
            for worker in self._workers.values():
                worker.kill()

    def _run(self, task: Callable[[], T]) -> T:
        """Run a task in the worker process that belongs to the calling thread."""
        thread = threading.current_thread()
        with self._lock:
            if self._is_closed:
                raise WorkerKilled
            if thread not in self._workers:
                self._workers[thread] = Worker("pool")
        return self._workers[thread].call(task)
