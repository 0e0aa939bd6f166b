"""The open sockets: who is here, and what each is yet to be sent."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from sqlalchemy.exc import SQLAlchemyError

from bluffhouse.server import metrics, presence
from bluffhouse.server.frames import dumps, table_frames
from bluffhouse.server.house import House
from bluffhouse.server.table import Denied, Sitting
from bluffhouse.server.thinking import Thinker

BACKLOG = 64  # Frames that a socket may be behind.
SPECTATORS, PLAYER_SOCKETS = 200, 16  # Counted apart, so that a crowd cannot keep a player out.
HEARTBEAT_SECONDS = 14  # A page cannot see the protocol's pings, and must notice a dead line.
HEARTBEAT = dumps({"type": "heartbeat"})


class Watcher:
    def __init__(self, player_id: int | None) -> None:
        self.player_id, self.sent_at = player_id, 0.0
        self.frames: asyncio.Queue[str] = asyncio.Queue(BACKLOG)
        self.dropped: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def send(self, frame: str) -> None:
        self.sent_at = time.monotonic()
        if not self.frames.full():
            self.frames.put_nowait(frame)
        elif not self.dropped.done():  # Each table frame is whole, so it loses nothing by coming back.
            metrics.SLOW_SOCKETS.inc()
            self.drop()

    def drop(self) -> None:
        if not self.dropped.done():
            self.dropped.set_result(None)


@dataclass
class Room:
    """One table's sockets in this process."""

    version: int
    elsewhere: set[int]
    watchers: list[Watcher] = field(default_factory=list)

    @property
    def here(self) -> set[int]:
        return {watcher.player_id for watcher in self.watchers if watcher.player_id is not None}


class Audience:
    def __init__(self, house: House, thinker: Thinker) -> None:
        self._house, self._thinker = house, thinker
        self._rooms: dict[str, Room] = {}
        self._published: dict[str, set[int]] | None = {}
        self._renewed_at = time.monotonic()
        self._following: set[asyncio.Task[None]] = set()
        house.on_version.append(self._show)
        thinker.listeners.append(self._tell_everyone)

    @asynccontextmanager
    async def watching(self, table_id: str, token: str | None) -> AsyncIterator[Watcher]:
        house = self._house
        await house.read(table_id)
        others = (
            {} if table_id in self._rooms else await house.ask(presence.elsewhere, house.store, [table_id])
        )
        sitting = await house.read(table_id, at_least=0)  # From here to joining the room, nothing awaits.
        player_id = None if token is None else sitting.table.holder(token).id
        room = self._rooms.get(table_id) or Room(sitting.table.version, others.get(table_id, set()))
        limit = SPECTATORS if player_id is None else PLAYER_SOCKETS
        if sum(watcher.player_id == player_id for watcher in room.watchers) >= limit:
            raise Denied(429, "crowded", limit=limit)
        watcher, before = Watcher(player_id), room.here
        watcher.send(table_frames(sitting, [player_id])[player_id])
        self._rooms[table_id] = room
        room.watchers.append(watcher)
        if not self._note_arrivals(room, before):
            watcher.send(self._presence(room))
        try:
            with metrics.SOCKETS.track_inprogress():
                yield watcher
        finally:
            before = room.here
            room.watchers.remove(watcher)
            self._note_arrivals(room, before)
            if not room.watchers:
                del self._rooms[table_id]

    def hear(self, versions: dict[str, int]) -> None:
        """Pass on what other processes have changed."""
        for table_id, version in versions.items():
            if (room := self._rooms.get(table_id)) and room.version < version:
                self._following.add(task := asyncio.create_task(self._follow(table_id, version)))
                task.add_done_callback(self._following.discard)

    async def catch_up(self) -> None:
        """The poll, which makes up for any notice that was lost or never sent."""
        rooms = dict(self._rooms)
        versions = await self._house.ask(self._house.store.versions, list(rooms))
        self.hear(versions)
        for table_id in rooms.keys() - versions.keys():  # They come back, to be told that it is gone.
            for watcher in rooms[table_id].watchers:
                watcher.drop()

    async def share_presence(self) -> None:
        house, rooms = self._house, dict(self._rooms)
        here = {table_id: players for table_id, room in rooms.items() if (players := room.here)}
        published, self._published = self._published, None  # Unknown, if a write fails.
        if published is None:
            await house.writer.run(presence.publish, house.store, here, True)
        elif changed := {
            id: here.get(id, set()) for id in here | published if here.get(id) != published.get(id)
        }:
            await house.writer.run(presence.publish, house.store, changed, False)
        if here and time.monotonic() - self._renewed_at > presence.RENEWAL:
            if await house.writer.run(presence.renew, house.store) != len(here):
                return  # Rows were swept away while this process was cut off.
            self._renewed_at = time.monotonic()
        self._published = here
        others = await house.ask(presence.elsewhere, house.store, list(rooms))
        for table_id, room in rooms.items():
            if (found := others.get(table_id, set())) != room.elsewhere:
                room.elsewhere = found
                self._tell_presence(room)

    async def beat(self) -> None:
        quiet_since = time.monotonic() - HEARTBEAT_SECONDS
        for room in self._rooms.values():
            for watcher in room.watchers:
                if watcher.sent_at < quiet_since:
                    watcher.send(HEARTBEAT)

    async def close(self) -> None:
        for task in self._following:
            task.cancel()
        with suppress(SQLAlchemyError):  # The rows expire by themselves.
            await self._house.writer.run(presence.publish, self._house.store, {}, True)

    async def _follow(self, table_id: str, version: int) -> None:
        with suppress(Denied, SQLAlchemyError):  # The next poll tries again.
            await self._house.read(table_id, at_least=version)

    def _show(self, sitting: Sitting) -> None:
        if (room := self._rooms.get(sitting.table.id)) and room.version != sitting.table.version:
            room.version = sitting.table.version
            frames = table_frames(sitting, {watcher.player_id for watcher in room.watchers})
            for watcher in room.watchers:
                watcher.send(frames[watcher.player_id])

    def _note_arrivals(self, room: Room, before: set[int]) -> bool:
        """Tell everyone if a player has come or gone."""
        if is_news := room.here != before:
            self._tell_presence(room)
        return is_news

    def _presence(self, room: Room) -> str:
        here = sorted(room.here | room.elsewhere)
        return dumps({"type": "presence", "here": here, "compiling": self._thinker.is_compiling})

    def _tell_presence(self, room: Room) -> None:
        frame = self._presence(room)
        for watcher in room.watchers:
            watcher.send(frame)

    def _tell_everyone(self) -> None:
        for room in self._rooms.values():
            self._tell_presence(room)
