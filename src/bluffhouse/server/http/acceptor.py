"""Taking connections from a listening socket."""

import asyncio
import logging
import socket
from collections.abc import Callable

log = logging.getLogger(__name__)
PAUSE_SECONDS = 0.05


class Acceptor:
    """Hands each connection of a listening socket to a new protocol object, and outlasts a failed accept.

    It takes the place of asyncio's server, and has the methods of that which uvicorn calls. On Windows, that
    server closes its listener for good when one accept fails, and a phone that gives up while it connects is
    enough for that. Windows' other loop stops at 512 sockets.
    """

    def __init__(self, listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        listener.setblocking(False)
        self._listener, self._protocol = listener, protocol
        self._task = asyncio.create_task(self._accept())
        self._task.add_done_callback(lambda _: listener.close())

    def get_loop(self) -> asyncio.AbstractEventLoop:
        """Give the event loop on which connections are accepted."""
        return self._task.get_loop()

    def close(self) -> None:
        """Stop accepting connections. Those that are open stay so."""
        self._task.cancel()

    async def wait_closed(self) -> None:
        """Wait until the listening socket is closed."""
        await asyncio.wait([self._task])

    async def _accept(self) -> None:
        """Accept connections until cancelled. A run of failures is logged once."""
        is_failing = False
        async with asyncio.TaskGroup() as handovers:
            while True:
                try:
                    connection, _ = await self.get_loop().sock_accept(self._listener)
                except OSError as error:
                    if not is_failing:
                        log.warning("A connection could not be accepted.", extra={"cause": error.strerror})
                    is_failing = True
                    await asyncio.sleep(PAUSE_SECONDS)
                else:
                    is_failing = False
                    handovers.create_task(self._hand_over(connection))

    async def _hand_over(self, connection: socket.socket) -> None:
        """Give an accepted connection its protocol object."""
        try:
            await self.get_loop().connect_accepted_socket(self._protocol, connection)
        except Exception:  # It must not end the task that accepts all the others.
            connection.close()
            log.exception("A connection could not be set up.")
