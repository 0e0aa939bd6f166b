"""Where long work runs. All of it goes through `concurrent.futures.Executor`."""

import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


@contextmanager
def local(workers: int | None = None) -> Iterator[Executor]:
    """A process for each core, or for each of `workers`. One worker is a thread of this process."""
    pool = ThreadPoolExecutor(1) if workers == 1 else processes(workers)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def processes(workers: int | None) -> ProcessPoolExecutor:
    """A pool whose processes end with this one."""
    return _Pool(workers, multiprocessing.get_context("spawn"), follow_parent)


def abandon() -> None:
    """End all pools' work where it is, before `os._exit`."""
    threading.excepthook = lambda _: None  # A pool's own threads trip over the loss of its workers.
    for worker in multiprocessing.active_children():
        worker.kill()
    multiprocessing.util._run_finalizers(0)  # type: ignore[attr-defined]  # Or semaphores are reported leaked.


@contextmanager
def deaf_children() -> Iterator[None]:
    """A process started in here does not hear Ctrl-C, even in the second that it takes to say so itself."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _Pool(ProcessPoolExecutor):
    def submit(self, task: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        with deaf_children():  # This is when a pool starts its processes.
            return super().submit(task, *args, **kwargs)


def follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
