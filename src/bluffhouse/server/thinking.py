"""Asking bots for moves, and running whatever needs the solver in processes of its own."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import asynccontextmanager
from functools import cache
from typing import Any, TypeVar, TypeVarTuple

from bluffhouse import bots
from bluffhouse.core import Game, Move, View
from bluffhouse.lab import executors
from bluffhouse.server import metrics
from bluffhouse.server.denied import Denied
from bluffhouse.server.play import STAND_IN

log = logging.getLogger(__name__)
WORKERS = min(4, os.cpu_count() or 1)
ATTEMPTS = 3
QUEUED_MOVES, QUEUED_JOBS = 256, 32
T = TypeVar("T")
Args = TypeVarTuple("Args")


@cache
def _bot(name: str) -> bots.Bot:
    return bots.load(name)  # No seed, and so the system's secure source.


def _call(name: str, method: str, *args: object) -> Any:
    return getattr(_bot(name), method)(*args)


class Lane:
    """A queue for the solver's processes: so many run at once, so many wait, and the next is refused."""

    def __init__(self, name: str, width: int, length: int) -> None:
        self._running, self._room = asyncio.Semaphore(width), width + length
        self._gauge = metrics.SOLVER_WORK.labels(name)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        if not self._room:
            raise Denied(503, "busy")
        self._room -= 1
        try:
            with self._gauge.track_inprogress():
                async with self._running:
                    yield
        finally:
            self._room += 1


class Thinker:
    def __init__(self) -> None:
        self.listeners: list[Callable[[], None]] = []  # Told when compiling starts and ends.
        self._pool: ProcessPoolExecutor | None = None
        self._warming: asyncio.Task[None] | None = None
        self._moves = Lane("moves", WORKERS, QUEUED_MOVES)
        self._jobs = Lane("jobs", max(1, WORKERS - 1), QUEUED_JOBS)  # They leave a process for the bots.

    @property
    def is_compiling(self) -> bool:
        return self._warming is not None and not self._warming.done()

    def warm_up(self) -> asyncio.Task[None]:
        if self._warming is None:
            self._warming = asyncio.create_task(self._compile())
            self._warming.add_done_callback(self._notify)
            self._notify()
        return self._warming

    async def run(self, function: Callable[[*Args], T], *args: *Args) -> T:
        """Call a module-level function in a solver's process. A full queue raises 503 `denied.busy`."""
        return await self._queue(self._jobs, function, *args)

    async def choose(self, name: str, view: View) -> Move:
        """If a bot fails, the stand-in moves for it, so that the game goes on."""
        try:
            move: Move = await self._ask(name, "choose", view)
        except Denied:  # A full queue only delays a move. It is no reason to play a weaker one.
            raise
        except Exception:
            log.exception("A bot failed, so the stand-in moves for it.", extra={"bot": name})
            move = _bot(STAND_IN).choose(view)
        return move

    async def claim(self, name: str, view: View) -> str | None:
        claim: str | None = await self._ask(name, "claim", view)
        return claim

    async def knows(self, name: str, game: Game) -> bool:
        return bool(await self._ask(name, "knows", game))

    async def _ask(self, name: str, method: str, *args: object) -> Any:
        if not bots.needs_solver(name):
            return _call(name, method, *args)
        return await self._queue(self._moves, _call, name, method, *args)

    async def _queue(self, lane: Lane, function: Callable[[*Args], T], *args: *Args) -> T:
        async with lane.turn():
            await asyncio.shield(self.warm_up())  # One process compiles, and the others read its cache.
            return await self._elsewhere(function, *args)

    async def _compile(self) -> None:
        try:
            for name in filter(bots.needs_solver, bots.names()):
                await self._elsewhere(_call, name, "warm_up")
        except Exception:
            log.exception("The solver did not start.")

    async def _elsewhere(self, function: Callable[[*Args], T], *args: *Args) -> T:
        for _ in range(ATTEMPTS):
            if self._pool is None:
                self._pool = executors.processes(WORKERS)
            pool = self._pool
            try:
                return await asyncio.wrap_future(pool.submit(function, *args))
            except BrokenExecutor:
                if self._pool is pool:
                    log.warning("The solver's process died, and is restarted.")
                    self._pool = None
        raise BrokenExecutor

    def _notify(self, _: object = None) -> None:
        for listener in self.listeners:
            listener()

    def close(self) -> None:
        if self._warming:
            self._warming.cancel()
        if self._pool:
            workers = list(self._pool._processes.values())  # Python 3.14 has `terminate_workers`.
            self._pool.shutdown(wait=False, cancel_futures=True)
            for worker in workers:
                worker.terminate()
