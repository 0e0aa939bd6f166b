"""A queue in which clients take turns (round robin), so that none can crowd out another."""

import asyncio
from collections import deque
from collections.abc import Hashable

from bluffhouse.server.tables.denied import Denied


class FairQueue:
    """Lets one caller through at a time.

    The `room` for those who wait is shared evenly among the clients, and a newcomer always gets a place.
    """

    def __init__(self, room: int) -> None:
        self._room, self._is_taken = room, False
        self._waiting: dict[Hashable, deque[asyncio.Future[None]]] = {}  # The client who is next comes first.

    async def acquire(self, client: Hashable) -> None:
        """Wait for a client's turn, or refuse with 503 if its share of the room is full."""
        own = self._waiting.get(client, deque())
        if own and len(own) >= self._room // len(self._waiting):
            raise Denied(503, "busy")
        called = asyncio.get_running_loop().create_future()
        own.append(called)
        self._waiting[client] = own
        self._call_next()
        try:
            await called
        except asyncio.CancelledError:
            if not called.cancelled():  # The turn came at the very moment that the caller left.
                self.release()
            elif called in own:
                own.remove(called)
                if not own:
                    del self._waiting[client]
            raise

    def release(self) -> None:
        """End the present turn, and let the next client through."""
        self._is_taken = False
        self._call_next()

    def _call_next(self) -> None:
        """Give the turn, if it is free, to the client who is next. That client then goes to the back."""
        while self._waiting and not self._is_taken:
            client = next(iter(self._waiting))
            own = self._waiting.pop(client)
            called = own.popleft()
            if own:
                self._waiting[client] = own
            if not called.cancelled():
                called.set_result(None)
                self._is_taken = True
