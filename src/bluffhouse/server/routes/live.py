"""A table's socket."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError
from sqlalchemy.exc import SQLAlchemyError

from bluffhouse.server.audience import Watcher
from bluffhouse.server.limits import client_of
from bluffhouse.server.routes import Server, TableId
from bluffhouse.server.routes.bodies import Hello
from bluffhouse.server.routes.errors import turn_away
from bluffhouse.server.table import Denied

router = APIRouter()
HELLO_SECONDS = 10


@router.websocket("/api/tables/{id}/live")
async def live(socket: WebSocket, table_id: TableId, server: Server) -> None:
    await socket.accept()
    client = client_of(socket.scope)
    with suppress(WebSocketDisconnect):
        try:
            _check_origin(socket, server.network.public_url)
            server.limits.requests.spend(client)
            with server.limits.socket(client):
                async with server.audience.watching(table_id, (await _hello(socket)).token) as watcher:
                    await _relay(socket, watcher)
        except (Denied, SQLAlchemyError) as error:
            await turn_away(socket, error)


def _check_origin(socket: WebSocket, public_url: str | None) -> None:
    """A page of another site may not connect. A program sends no origin."""
    if (origin := socket.headers.get("origin")) is not None:
        ours = (socket.headers.get("host"), socket.headers.get("x-forwarded-host"))
        hosts = {_bare(host) for host in (*ours, urlsplit(public_url or "").netloc) if host}
        if _bare(origin.partition("://")[2]) not in hosts:
            raise Denied(403, "origin")


def _bare(host: str) -> str:
    return host.lower().removesuffix(":443").removesuffix(":80")


async def _hello(socket: WebSocket) -> Hello:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            frame = await socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return Hello.model_validate_json(frame.get("text") or frame.get("bytes") or "")
    except (TimeoutError, ValidationError):
        raise Denied(400, "hello") from None


async def _relay(socket: WebSocket, watcher: Watcher) -> None:
    async def send() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # The socket has closed.
            while True:
                await socket.send_text(await watcher.frames.get())

    async def listen() -> None:
        while (await socket.receive())["type"] != "websocket.disconnect":
            await asyncio.sleep(0.1)  # Later frames mean nothing, and a flood of them only slows itself.

    tasks = [asyncio.create_task(send()), asyncio.create_task(listen())]
    try:
        await asyncio.wait([*tasks, watcher.dropped], return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
