"""Where long work runs. All of it goes through `concurrent.futures.Executor`."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager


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
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
