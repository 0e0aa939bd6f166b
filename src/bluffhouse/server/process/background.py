"""What a process does by itself, for as long as it runs."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from bluffhouse.server.process import metrics
from bluffhouse.server.process.due import DueWork
from bluffhouse.server.process.services import Services
from bluffhouse.server.storage import notices, profiles
from bluffhouse.server.storage.store import Store
from bluffhouse.server.storage.threads import DatabaseThreads

log = logging.getLogger(__name__)
POLL_SECONDS = 0.5
TICK_SECONDS = 1
SWEEP_SECONDS = 3600


@asynccontextmanager
async def running(services: Services) -> AsyncIterator[None]:
    database, sockets, loop = services.database, services.sockets, asyncio.get_running_loop()
    due, stop = (
        DueWork(services.tables, database, services.bot_workers, services.recollection),
        threading.Event(),
    )

    def hear(versions: dict[str, int]) -> None:
        loop.call_soon_threadsafe(sockets.hear, versions)

    listening = asyncio.create_task(
        asyncio.to_thread(notices.listen, database.store.engine, database.store.process, hear, stop)
    )
    jobs: dict[str, tuple[float, Callable[[], Awaitable[None]]]] = {
        "uptime": (TICK_SECONDS, partial(database.write, Store.tick)),
        "due work": (POLL_SECONDS, due.catch_up),
        "poll": (POLL_SECONDS, sockets.catch_up),
        "presence": (POLL_SECONDS, sockets.share_presence),
        "heartbeat": (POLL_SECONDS, sockets.beat),
        "retention": (SWEEP_SECONDS, partial(_sweep, database, services.settings.keep_days)),
    }
    tasks = [asyncio.create_task(_repeat(name, *job)) for name, job in jobs.items()]
    log.info(
        "Started.", extra={"database": database.store.engine.dialect.name, "port": services.network.port}
    )
    try:
        yield
    finally:
        stop.set()
        for task in tasks:
            task.cancel()
        due.close()
        services.bot_workers.close()
        services.trainer.close()
        await sockets.close()
        await listening
        database.close()
        log.info("Stopped.")


async def _repeat(name: str, seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    """An outage is logged when it starts and when it ends."""
    is_failing = False
    while True:
        try:
            await job()
        except Exception:
            if not is_failing:
                log.exception("A chore failed, and will be tried again.", extra={"chore": name})
            is_failing = True
        else:
            if is_failing:
                log.warning("A chore works again.", extra={"chore": name})
            is_failing = False
        await asyncio.sleep(seconds)


async def _sweep(database: DatabaseThreads, keep_days: float) -> None:
    """In small transactions, between which moves get their turn."""
    since = time.time() - keep_days * 24 * 3600
    while keep_days and (count := await database.write(Store.forget_abandoned, since)):
        metrics.FORGOTTEN.inc(count)
        log.info("Abandoned tables were deleted.", extra={"tables": count})
    while count := await database.transact(profiles.forget_unused):
        log.info("Profiles that never played were deleted.", extra={"profiles": count})
