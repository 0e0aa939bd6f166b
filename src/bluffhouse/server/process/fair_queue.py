"""A queue in which clients take turns, so that none can crowd out another."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from bluffhouse.server.process import metrics
from bluffhouse.server.tables.denied import Denied


class FairQueue:
    """So many run at once. The waiting room is shared out evenly, and always has a place for a newcomer."""

    def __init__(self, name: str, width: int, room: int) -> None:
        self._free, self._room = width, room
        self._waiting: dict[Hashable, deque[asyncio.Future[None]]] = {}  # Whoever is next comes first.
        self._gauge = metrics.SOLVER_WORK.labels(name)

    @asynccontextmanager
    async def turn(self, client: Hashable) -> AsyncIterator[None]:
        own = self._waiting.get(client, deque())
        if own and len(own) >= self._room // len(self._waiting):
            raise Denied(503, "busy")
        own.append(called := asyncio.get_running_loop().create_future())
        self._waiting[client] = own
        self._call_next()
        try:
            with self._gauge.track_inprogress():
                await called
                yield
        finally:
            if not called.cancelled():
                self._free += 1
                self._call_next()

    def _call_next(self) -> None:
        while self._free and self._waiting:
            own = self._waiting.pop(client := next(iter(self._waiting)))
            if not (called := own.popleft()).cancelled():
                called.set_result(None)
                self._free -= 1
            if own:
                self._waiting[client] = own
