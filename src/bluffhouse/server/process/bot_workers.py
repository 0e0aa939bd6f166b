"""Asking bots for moves, and running whatever needs the solver in processes of its own."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable, Hashable
from functools import cache
from typing import Any, TypeVar, TypeVarTuple

from bluffhouse import bots
from bluffhouse.bots.evidence import Memory
from bluffhouse.core import Game, Move, View
from bluffhouse.server.process.fair_queue import FairQueue
from bluffhouse.server.process.worker import Worker
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.play import STAND_IN

log = logging.getLogger(__name__)
WORKERS = min(4, os.cpu_count() or 1)
QUEUED_MOVES, QUEUED_JOBS = 256, 64
MOVES_IN_HAND = 4  # For each process, so that a move that waits for one does not leave another idle.
LONG = 100  # The load of work that is not about one view, such as a review.
ROUNDS_KEPT = 2048
T = TypeVar("T")
Args = TypeVarTuple("Args")


@cache
def _bot(name: str) -> bots.Bot:
    return bots.load(name)  # No seed, and so the system's secure source.


def _call(name: str, method: str, *args: object) -> Any:
    return getattr(_bot(name), method)(*args)


def _choose(name: str, view: View, memory: Memory) -> Move:
    return _bot(name).remembering(memory).choose(view)


class BotWorkers:
    def __init__(self) -> None:
        self.listeners: list[Callable[[], None]] = []  # Told when compiling starts and ends.
        self.workers = [Worker() for _ in range(WORKERS)]
        self._loads = dict.fromkeys(self.workers, 0)  # The work that each has in hand and waiting.
        self._turns = {worker: asyncio.Lock() for worker in self.workers}
        self._solved_by: dict[Hashable, Worker] = {}  # For each of the latest rounds.
        self._warming: asyncio.Task[None] | None = None
        self._moves = FairQueue("moves", WORKERS * MOVES_IN_HAND, QUEUED_MOVES)
        self._jobs = FairQueue("jobs", max(1, WORKERS - 1), QUEUED_JOBS)  # They leave a process for the bots.

    @property
    def is_compiling(self) -> bool:
        return self._warming is not None and not self._warming.done()

    def warm_up(self) -> asyncio.Task[None]:
        if self._warming is None:
            self._warming = asyncio.create_task(self._compile())
            self._warming.add_done_callback(self._notify)
            self._notify()
        return self._warming

    async def run(self, client: str, function: Callable[[*Args], T], *args: *Args) -> T:
        """Call a module-level function in a solver's process. Beyond a client's share, it raises 503.

        Friends at home have one address, so each function has its own share: reviews hold up no hints.
        """
        return await self._queue(self._jobs, (client, function), function, *args)

    async def choose(
        self, client: str, name: str, view: View, recall: Callable[[], Awaitable[Memory]] | None = None
    ) -> tuple[Move, bool]:
        """A move, and whether the bot failed. Then the stand-in has chosen it, so that the game goes on."""
        try:
            if recall:
                return await self._queue(self._moves, client, _choose, name, view, await recall()), False
            return await self._ask(client, name, "choose", view), False
        except Denied:  # A full queue only delays a move. It is no reason to play a weaker one.
            raise
        except Exception:
            log.exception("A bot failed, so the stand-in moves for it.", extra={"bot": name})
            return _bot(STAND_IN).choose(view), True

    async def claim(self, client: str, name: str, view: View) -> str | None:
        claim: str | None = await self._ask(client, name, "claim", view)
        return claim

    async def knows(self, client: str, name: str, game: Game) -> bool:
        return bool(await self._ask(client, name, "knows", game))

    async def _ask(self, client: str, name: str, method: str, *args: object) -> Any:
        if not bots.needs_solver(name):
            return _call(name, method, *args)
        return await self._queue(self._moves, client, _call, name, method, *args)

    async def _queue(
        self, queue: FairQueue, share: Hashable, function: Callable[[*Args], T], *args: *Args
    ) -> T:
        async with queue.turn(share):
            await asyncio.shield(self.warm_up())  # One process compiles, and the others read its cache.
            return await self._elsewhere(function, *args)

    async def _compile(self) -> None:
        try:
            for name in filter(bots.needs_solver, bots.names()):
                await self._elsewhere(_call, name, "warm_up")
        except Exception:
            log.exception("The solver did not start.")

    async def _elsewhere(self, function: Callable[[*Args], T], *args: *Args) -> T:
        view = next((each for each in args if isinstance(each, View)), None)
        worker, load = self._worker_for(view), 1 if view else LONG
        self._loads[worker] += load
        try:
            async with self._turns[worker]:
                return await worker.call(function, *args)
        finally:
            self._loads[worker] -= load

    def _worker_for(self, view: View | None) -> Worker:
        """A round stays with the process that has its solution, unless long work holds that up."""
        worker = min(
            self.workers, key=self._loads.__getitem__
        )  # The first of equals: a quiet server starts one.
        if view:
            usual = self._solved_by.pop(round := (view.game, view.last_round), worker)
            worker = self._solved_by[round] = usual if self._loads[usual] < LONG else worker
            if len(self._solved_by) > ROUNDS_KEPT:
                del self._solved_by[next(iter(self._solved_by))]
        return worker

    def _notify(self, _: object = None) -> None:
        for listener in self.listeners:
            listener()

    def close(self) -> None:
        if self._warming:
            self._warming.cancel()
        for worker in self.workers:
            worker.close()
