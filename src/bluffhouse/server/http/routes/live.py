"""A table's socket."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError
from sqlalchemy.exc import SQLAlchemyError

from bluffhouse.server.http.limits import client_of
from bluffhouse.server.http.routes import Server, TableId
from bluffhouse.server.http.routes.bodies import Hello
from bluffhouse.server.http.routes.callers import is_foreign
from bluffhouse.server.http.routes.errors import turn_away
from bluffhouse.server.live.sockets import Watcher
from bluffhouse.server.tables.denied import Denied

router = APIRouter()
HELLO_SECONDS = 10


@router.websocket("/api/tables/{id}/live")
async def live(socket: WebSocket, table_id: TableId, server: Server) -> None:
    await socket.accept()
    client = client_of(socket.scope)
    with suppress(WebSocketDisconnect):
        try:
            if is_foreign(socket, server.network.public_url):
                raise Denied(403, "origin")
            server.limits.requests.spend(client)
            with server.limits.socket(client):
                token = (await _hello(socket)).token
                async with server.sockets.watching(table_id, token, socket.state.push) as watcher:
                    await _stay(socket, watcher)
        except (Denied, SQLAlchemyError) as error:
            await turn_away(socket, error)


async def _hello(socket: WebSocket) -> Hello:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            frame = await socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return Hello.model_validate_json(frame.get("text") or frame.get("bytes") or "")
    except (TimeoutError, ValidationError):
        raise Denied(400, "hello") from None


async def _stay(socket: WebSocket, watcher: Watcher) -> None:
    async def listen() -> None:
        while (await socket.receive())["type"] != "websocket.disconnect":
            await asyncio.sleep(0.1)  # Later frames mean nothing, and a flood of them only slows itself.

    listening = asyncio.create_task(listen())
    try:
        await asyncio.wait([listening, watcher.dropped], return_when=asyncio.FIRST_COMPLETED)
    finally:
        listening.cancel()
