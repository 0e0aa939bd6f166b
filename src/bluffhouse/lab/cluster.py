"""A Dask cluster as a standard `Executor`, whose futures all end even if the scheduler dies.

Dask runs a dead worker's tasks again elsewhere. A task has its own seed, so that changes no result.

Dask's own `Client.get_executor` is not used, because its futures can wait for ever. That happens if the
scheduler dies after a task has finished but before its result is fetched, if a task is submitted while the
client tries to reconnect, and if the scheduler shuts down in good order. So here every future waits for two
things, and ends with the first: its result, or a watchdog's finding that the scheduler no longer answers.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, ParamSpec, TypeVar

from bluffhouse.core import Refusal, message
from bluffhouse.core.errors import printable, quoted
from bluffhouse.lab.extras import extra

SECONDS_TO_CONNECT = 3
SECONDS_FOR_A_WORKER = 10
SECONDS_BETWEEN_PINGS = 0.5
SECONDS_TO_ANSWER_A_PING = 60  # A scheduler that is only busy must not be taken for dead.

P = ParamSpec("P")
T = TypeVar("T")


class ClusterLost(Exception):
    """The scheduler has died, or the connection to it has broken."""


@contextmanager
def connect(address: str) -> Iterator[Executor]:
    """Open an executor on the Dask cluster whose scheduler is at `address`. Any failure is a `Refusal`."""
    with extra("cluster"):
        import distributed
    dask: Any = distributed

    def refusal(code: str, error: BaseException | str = "") -> Refusal:
        """Return the error with the text `cluster.CODE`, which names the address and any cause."""
        return Refusal(message(f"cluster.{code}", address=quoted(address), cause=printable(str(error))[:200]))

    async def try_handshake() -> None:
        """A client's own time limit leaves out the handshake, so it would wait for ever at a silent port."""
        connecting = dask.comm.connect(address, **dask.Security().get_connection_args("client"))
        connection = await asyncio.wait_for(connecting, SECONDS_TO_CONNECT)
        await connection.close()

    if not address.strip():  # Dask would start a cluster of its own.
        raise refusal("silent")
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # Each failure is told once, below.
    try:
        with ThreadPoolExecutor(1) as thread:  # In a notebook, this thread already runs an event loop.
            thread.submit(asyncio.run, try_handshake()).result()
        client = dask.Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except Exception as error:  # Whatever else listens there can make the handshake fail in any way.
        raise refusal("silent", error) from None
    executor = _WatchedExecutor(client)
    try:
        try:
            client.wait_for_workers(1, timeout=SECONDS_FOR_A_WORKER)
        except TimeoutError:
            raise refusal("empty") from None
        except Exception as error:
            raise ClusterLost(error) from None
        yield executor
    except (ClusterLost, CancelledError, dask.KilledWorker) as error:
        raise refusal("lost", error) from None
    finally:
        executor.shutdown()
        with suppress(TimeoutError):  # A dead scheduler cannot be told.
            client.close(timeout=SECONDS_TO_CONNECT)


class _WatchedExecutor(Executor):
    """An executor on a Dask client. Once the scheduler is gone, each future raises `ClusterLost`."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._loop: asyncio.AbstractEventLoop = client.loop.asyncio_loop  # It runs in the client's thread.
        self._watchdog: asyncio.Task[None] = client.sync(self._start_watchdog)

    def submit(self, task: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Send a task to the cluster."""
        try:
            remote = self._client.submit(task, *args, **kwargs, pure=False)
        except Exception:
            if self._client.status == "running":
                raise
            raise ClusterLost from None
        return asyncio.run_coroutine_threadsafe(self._result(remote), self._loop)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Stop the watchdog, which ends every future that still waits."""
        self._loop.call_soon_threadsafe(self._watchdog.cancel)

    async def _start_watchdog(self) -> "asyncio.Task[None]":
        """Start the task that pings the scheduler until it is lost."""
        return asyncio.create_task(self._ping_until_lost())

    async def _ping_until_lost(self) -> None:
        """Return when the scheduler fails to answer, or when another one has taken its address."""
        with suppress(Exception):
            first = await self._scheduler_id()
            while await self._scheduler_id() == first:
                await asyncio.sleep(SECONDS_BETWEEN_PINGS)

    async def _scheduler_id(self) -> object:
        """Ask the scheduler for its id, and time out if it does not answer."""
        identity = await asyncio.wait_for(self._client.scheduler.identity(), SECONDS_TO_ANSWER_A_PING)
        return identity["id"]

    async def _result(self, remote: Any) -> Any:
        """Return the result of a Dask future or raise its task's error, unless the cluster is lost first."""
        fetching = asyncio.ensure_future(remote)
        try:
            await asyncio.wait([fetching, self._watchdog], return_when=asyncio.FIRST_COMPLETED)
        finally:
            fetching.cancel()
        if not fetching.done() or fetching.cancelled():
            raise ClusterLost
        if fetching.exception() and remote.status != "error":  # It was not the task that failed.
            raise ClusterLost(fetching.exception())
        return fetching.result()
