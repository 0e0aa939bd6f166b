"""A process pool or a Dask cluster behind one `Executor`, which gives the same results on both."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

from bluffhouse.core import Refusal, message
from bluffhouse.core.errors import printable, quoted
from bluffhouse.lab import executors
from bluffhouse.lab.extras import extra

SECONDS_TO_ANSWER = 3
SECONDS_FOR_A_WORKER = 10

P = ParamSpec("P")
T = TypeVar("T")

_one_task = threading.Lock()


@contextmanager
def executor(workers: int | None, scheduler: str | None) -> Iterator[Executor]:
    """What `--workers` and `--scheduler` ask for."""
    if workers is not None and scheduler is not None:
        raise Refusal(message("cluster.workers"))
    with executors.local(workers) if scheduler is None else _connected(scheduler) as pool:
        yield _Steady(pool)


@contextmanager
def _connected(address: str) -> Iterator[Executor]:
    """Dask runs a dead worker's tasks again elsewhere. A task has its own seed, so nothing changes."""
    with extra("cluster"):
        import distributed
    dask: Any = distributed

    def refusal(code: str, error: BaseException | str = "") -> Refusal:
        return Refusal(message(f"cluster.{code}", address=quoted(address), cause=printable(str(error))[:200]))

    async def knock() -> None:
        """A client's own time limit leaves out the handshake, so it would wait for ever at a silent port."""
        connecting = dask.comm.connect(address, **dask.Security().get_connection_args("client"))
        await (await asyncio.wait_for(connecting, SECONDS_TO_ANSWER)).close()

    if not address.strip():  # Dask would start a cluster of its own.
        raise refusal("silent")
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # Each failure is told once, below.
    try:
        asyncio.run(knock())
        client = dask.Client(address, timeout=SECONDS_TO_ANSWER, set_as_default=False)
    except Exception as error:  # Whatever else listens there can make the handshake fail in any way.
        raise refusal("silent", error) from None
    try:
        try:
            client.wait_for_workers(1, timeout=SECONDS_FOR_A_WORKER)
        except TimeoutError:
            raise refusal("empty") from None
        yield client.get_executor(pure=False)
    except (CancelledError, dask.KilledWorker, dask.comm.CommClosedError) as error:
        raise refusal("lost", error) from None
    except Exception:
        if client.status == "running":
            raise
        raise refusal("lost") from None
    finally:
        client.close(timeout=SECONDS_TO_ANSWER)


class _Steady(Executor):
    def __init__(self, pool: Executor) -> None:
        self._pool = pool

    def submit(self, task: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return self._pool.submit(_alone, task, *args, **kwargs)


def _alone(task: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """A Dask worker may have several threads, but they would share one solver and its caches."""
    with _one_task:
        return task(*args, **kwargs)
