"""What a process does by itself, for as long as it runs."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial

from bluffhouse.server import metrics, notices
from bluffhouse.server.clerk import Clerk
from bluffhouse.server.due import DueWork
from bluffhouse.server.services import Services
from bluffhouse.server.store import Store

log = logging.getLogger(__name__)
POLL_SECONDS = 0.5
TICK_SECONDS = 1
SWEEP_SECONDS = 3600


@asynccontextmanager
async def running(services: Services) -> AsyncIterator[None]:
    clerk, audience, loop = services.clerk, services.audience, asyncio.get_running_loop()
    due, stop = DueWork(services.house, clerk, services.thinker), threading.Event()

    def hear(versions: dict[str, int]) -> None:
        loop.call_soon_threadsafe(audience.hear, versions)

    listening = asyncio.create_task(
        asyncio.to_thread(notices.listen, clerk.store.engine, clerk.store.process, hear, stop)
    )
    chores: dict[str, tuple[float, Callable[[], Awaitable[None]]]] = {
        "uptime": (TICK_SECONDS, partial(clerk.write, Store.tick)),
        "due work": (POLL_SECONDS, due.catch_up),
        "poll": (POLL_SECONDS, audience.catch_up),
        "presence": (POLL_SECONDS, audience.share_presence),
        "heartbeat": (POLL_SECONDS, audience.beat),
        "retention": (SWEEP_SECONDS, partial(_sweep, clerk, services.settings.keep_days)),
    }
    tasks = [asyncio.create_task(_repeat(name, *chore)) for name, chore in chores.items()]
    log.info("Started.", extra={"database": clerk.store.engine.dialect.name, "port": services.network.port})
    try:
        yield
    finally:
        stop.set()
        for task in tasks:
            task.cancel()
        due.close()
        services.thinker.close()
        await audience.close()
        await listening
        clerk.close()
        log.info("Stopped.")


async def _repeat(name: str, seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    """An outage is logged when it starts and when it ends."""
    is_failing = False
    while True:
        try:
            await chore()
        except Exception:
            if not is_failing:
                log.exception("A chore failed, and will be tried again.", extra={"chore": name})
            is_failing = True
        else:
            if is_failing:
                log.warning("A chore works again.", extra={"chore": name})
            is_failing = False
        await asyncio.sleep(seconds)


async def _sweep(clerk: Clerk, keep_days: float) -> None:
    """In small transactions, between which moves get their turn."""
    since = time.time() - keep_days * 24 * 3600
    while keep_days and (count := await clerk.write(Store.forget_abandoned, since)):
        metrics.FORGOTTEN.inc(count)
        log.info("Abandoned tables were deleted.", extra={"tables": count})
