"""Uvicorn, set up for many long-lived sockets and for clients that dawdle."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any, cast

import uvicorn
from fastapi import FastAPI
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets import State

from bluffhouse.server.http.acceptor import Acceptor
from bluffhouse.server.http.network import with_mapped

FRAME_BYTES, BACKLOG_BYTES = 4096, 256_000
HEAD_BYTES, HEAD_SECONDS = 64_000, 20
PIECE_BYTES = 4096  # At most so much of an earlier request counts against a head that is pipelined behind it.
PING_SECONDS = 20


class Impatient(HttpToolsProtocol):
    """Uvicorn alone would wait for ever for a request's headers, and take any amount of them."""

    _deadline: asyncio.TimerHandle | None = None
    _head_bytes, _is_in_head = 0, False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._await_head()

    def data_received(self, data: bytes) -> None:
        """The parser does not say where a head ends, so it never gets more than is left of the limit."""
        start = 0
        while start < len(data) and not self.transport.is_closing() and self.transport.get_protocol() is self:
            piece = data[start : start + min(PIECE_BYTES, HEAD_BYTES - self._head_bytes)]
            start += len(piece)
            self._head_bytes += len(piece)
            super().data_received(piece)
            if self._is_in_head:  # Most headers come in one piece, and need no timer.
                self._await_head()
                self._head_bytes = self._head_bytes or len(piece)  # It began behind another request.
            if self._head_bytes >= HEAD_BYTES and not self.transport.is_closing():
                self.send_400_response("The headers are too large.")

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._is_in_head = True

    def on_headers_complete(self) -> None:
        self._stop_waiting()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0  # Headers that trail a body count too.
        super().on_body(body)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _await_head(self) -> None:
        self._deadline = self._deadline or self.loop.call_later(HEAD_SECONDS, self.transport.abort)

    def _stop_waiting(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline, self._head_bytes, self._is_in_head = None, 0, False


class Pushing(WebSocketsSansIOProtocol):
    """Gives the app `state.push`, which sends a frame at once. ASGI would wake a task for each socket."""

    def __init__(self, config: uvicorn.Config, server_state: Any, app_state: dict[str, Any]) -> None:
        super().__init__(config, server_state, {**app_state, "push": self.push})

    def push(self, text: bytes) -> bool:
        """False if the peer is too far behind."""
        if self.conn.state is not State.OPEN or self.transport.is_closing():
            return True
        if self.transport.get_write_buffer_size() > BACKLOG_BYTES:
            return False
        self.conn.send_text(text)
        self.transport.write(b"".join(self.conn.data_to_send()))
        return True


class WebServer(uvicorn.Server):
    """A server that can take on more addresses while it runs."""

    def __init__(self, app: FastAPI, on_ready: Callable[[], object] = lambda: None) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                ws=Pushing,
                log_config=None,
                log_level="error",  # Its warnings are about what clients sent, so anyone could flood the log.
                access_log=False,
                server_header=False,
                forwarded_allow_ips=list(with_mapped(app.state.services.settings.proxies)),
                ws_max_size=FRAME_BYTES,
                ws_ping_interval=PING_SECONDS,
                ws_ping_timeout=PING_SECONDS,
                ws_per_message_deflate=False,  # It would keep a compressor for each socket.
                timeout_keep_alive=75,  # Longer than a proxy's, which so never sends on a closing connection.
                timeout_graceful_shutdown=5,
            )
        )
        self._on_ready = on_ready
        app.state.services.network.serve = self._serve_on

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        for listener in sockets or ():
            self._serve_on(listener)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown()  # Each acceptor closes its own socket, once it has stopped waiting on it.

    def _serve_on(self, listener: socket.socket) -> None:
        acceptor = Acceptor(listener, lambda: Impatient(self.config, self.server_state, self.lifespan.state))
        self.servers.append(cast(asyncio.Server, acceptor))
