"""Where long work runs: here, in a pool of processes or on a Dask cluster. All give the same results."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from bluffhouse.core import Refusal, message
from bluffhouse.lab import cluster
from bluffhouse.processes import WorkerPool

P = ParamSpec("P")
T = TypeVar("T")

_solver_lock = threading.Lock()


@contextmanager
def chosen(workers: int | None, scheduler: str | None) -> Iterator[Executor]:
    """Open the executor that `--workers` or `--scheduler` asks for."""
    if workers is not None and scheduler is not None:
        raise Refusal(message("cluster.workers"))
    with local(workers) if scheduler is None else cluster.connect(scheduler) as executor:
        yield _OneTaskPerProcess(executor)


@contextmanager
def local(workers: int | None = None) -> Iterator[Executor]:
    """Open an executor with a process for each core, or for each of `workers`. One worker is a thread."""
    pool = ThreadPoolExecutor(1) if workers == 1 else WorkerPool(workers)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


class _OneTaskPerProcess(Executor):
    """An executor whose tasks take turns within each process.

    A Dask worker may have several threads, but they would share one solver and its caches.
    """

    def __init__(self, executor: Executor) -> None:
        self._executor = executor

    def submit(self, task: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Queue a task, which will wait until no other runs in its process."""
        return self._executor.submit(_run_with_lock, task, *args, **kwargs)


def _run_with_lock(task: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Call a task while holding this process's lock on the solver."""
    with _solver_lock:
        return task(*args, **kwargs)
