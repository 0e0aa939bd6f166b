"""The open sockets: who is here, and what each is sent."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from sqlalchemy.exc import SQLAlchemyError

from bluffhouse.server.live import presence
from bluffhouse.server.live.encoding import encode
from bluffhouse.server.live.frames import FrameWriter, table_frame
from bluffhouse.server.live.shapes import Presence
from bluffhouse.server.process import metrics
from bluffhouse.server.process.bot_workers import BotWorkers
from bluffhouse.server.storage.cache import TableCache
from bluffhouse.server.storage.store import Store
from bluffhouse.server.storage.threads import DatabaseThreads
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.table import LoadedTable, digest

SPECTATORS, PLAYER_SOCKETS = 200, 16  # Counted apart, so that a crowd cannot keep a player out.
HEARTBEAT_SECONDS = 14  # A page cannot see the protocol's pings, and must notice a dead line.
HEARTBEAT = encode({"type": "heartbeat"})


class Watcher:
    """One socket. `push` sends it a frame, unless it has fallen behind."""

    def __init__(self, player_id: int | None, token: str | None, push: Callable[[bytes], bool]) -> None:
        self.player_id, self.sent_at, self._push = player_id, 0.0, push
        self.digest = token and digest(token)
        self.dropped: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def send(self, frame: bytes) -> None:
        self.sent_at = time.monotonic()
        if not (self.dropped.done() or self._push(frame)):  # Each table frame is whole, so it can come back.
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
    writer: FrameWriter = field(default_factory=FrameWriter)
    frames: dict[int | None, bytes] = field(default_factory=dict)  # Those of the latest change.

    @property
    def here(self) -> set[int]:
        return {watcher.player_id for watcher in self.watchers if watcher.player_id is not None}


class Sockets:
    def __init__(self, tables: TableCache, database: DatabaseThreads, bot_workers: BotWorkers) -> None:
        self._tables, self._database, self._bot_workers = tables, database, bot_workers
        self._rooms: dict[str, Room] = {}
        self._register = presence.Register(database)
        self._following: set[asyncio.Task[None]] = set()
        tables.on_version.append(self._show)
        bot_workers.listeners.append(self._tell_everyone)

    @asynccontextmanager
    async def watching(
        self, table_id: str, token: str | None, push: Callable[[bytes], bool]
    ) -> AsyncIterator[Watcher]:
        await self._tables.read(table_id)
        others = {} if table_id in self._rooms else await self._database.read(presence.elsewhere, [table_id])
        loaded = await self._tables.read(table_id, at_least=0)  # From here to joining, nothing awaits.
        player_id = None if token is None else loaded.table.holder(token).id
        room = self._rooms.get(table_id) or Room(loaded.table.version, others.get(table_id, set()))
        limit = SPECTATORS if player_id is None else PLAYER_SOCKETS
        if sum(watcher.player_id == player_id for watcher in room.watchers) >= limit:
            raise Denied(429, "crowded", limit=limit)
        watcher, before = Watcher(player_id, token, push), room.here
        watcher.send(table_frame(loaded, player_id))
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

    def just_shown(self, loaded: LoadedTable, player_id: int) -> bytes:
        """A player's frame for a change that was made this instant. Their socket most likely has it."""
        room = self._rooms.get(loaded.table.id)
        return (room and room.frames.get(player_id)) or table_frame(loaded, player_id)

    def hear(self, versions: dict[str, int]) -> None:
        """Pass on what other processes have changed."""
        for table_id, version in versions.items():
            if (room := self._rooms.get(table_id)) and room.version < version:
                self._following.add(task := asyncio.create_task(self._follow(table_id, version)))
                task.add_done_callback(self._following.discard)

    async def catch_up(self) -> None:
        """The poll, which makes up for any notice that was lost or never sent."""
        rooms = dict(self._rooms)
        versions = await self._database.read(Store.versions, list(rooms))
        self.hear(versions)
        for table_id in rooms.keys() - versions.keys():  # They come back, to be told that it is gone.
            for watcher in rooms[table_id].watchers:
                watcher.drop()

    async def share_presence(self) -> None:
        rooms = dict(self._rooms)
        await self._register.update({id: here for id, room in rooms.items() if (here := room.here)})
        others = await self._database.read(presence.elsewhere, list(rooms))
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
        await self._register.close()

    async def _follow(self, table_id: str, version: int) -> None:
        with suppress(Denied, SQLAlchemyError):  # The next poll tries again.
            await self._tables.read(table_id, at_least=version)

    def _show(self, loaded: LoadedTable) -> None:
        if (room := self._rooms.get(loaded.table.id)) and room.version != loaded.table.version:
            room.version = loaded.table.version
            room.frames = room.writer.frames(loaded, {watcher.player_id for watcher in room.watchers})
            valid = {None, *(token for player in loaded.table.players for token in player.tokens)}
            for watcher in room.watchers:
                if watcher.digest in valid:
                    watcher.send(room.frames[watcher.player_id])
                else:  # It comes back, to be told that its seat has moved or its player was dismissed.
                    watcher.drop()

    def _note_arrivals(self, room: Room, before: set[int]) -> bool:
        """Tell everyone if a player has come or gone."""
        if is_news := room.here != before:
            self._tell_presence(room)
        return is_news

    def _presence(self, room: Room) -> bytes:
        here = sorted(room.here | room.elsewhere)
        return encode(Presence(type="presence", here=here, compiling=self._bot_workers.is_compiling))

    def _tell_presence(self, room: Room) -> None:
        frame = self._presence(room)
        for watcher in room.watchers:
            watcher.send(frame)

    def _tell_everyone(self) -> None:
        for room in self._rooms.values():
            self._tell_presence(room)
