"""The open sockets: who is here, and what each is yet to be sent."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bluffhouse.server.frames import dumps, table_frame
from bluffhouse.server.house import House
from bluffhouse.server.table import Sitting
from bluffhouse.server.thinking import Thinker

BACKLOG = 256


@dataclass(eq=False)
class Watcher:
    player_id: int | None
    version: int = -1
    frames: asyncio.Queue[str] = field(default_factory=lambda: asyncio.Queue(BACKLOG))

    def send(self, frame: str) -> None:
        if self.frames.full():  # Each table frame is whole, so a slow reader can do without old ones.
            self.frames.get_nowait()
        self.frames.put_nowait(frame)


class Audience:
    def __init__(self, house: House, thinker: Thinker) -> None:
        self._house, self._thinker = house, thinker
        self._watchers: dict[str, list[Watcher]] = {}
        house.listeners.append(self._show)
        thinker.listeners.append(self._tell_everyone)

    @contextmanager
    def watching(self, sitting: Sitting, player_id: int | None) -> Iterator[Watcher]:
        table_id, watcher = sitting.table.id, Watcher(player_id)
        self._watchers.setdefault(table_id, []).append(watcher)
        self._show(sitting)
        self._tell_presence(table_id)
        try:
            yield watcher
        finally:
            self._watchers[table_id].remove(watcher)
            self._tell_presence(table_id)
            if not self._watchers[table_id]:
                del self._watchers[table_id]

    async def catch_up(self) -> None:
        """Pass on what other processes have changed."""
        versions = await self._house.ask(self._house.store.versions, list(self._watchers))
        for table_id, version in versions.items():
            if any(watcher.version < version for watcher in self._watchers.get(table_id, ())):
                self._show(await self._house.read(table_id))

    def _show(self, sitting: Sitting) -> None:
        frames: dict[int | None, str] = {}
        for watcher in self._watchers.get(sitting.table.id, ()):
            if watcher.version < sitting.table.version:
                if watcher.player_id not in frames:
                    frames[watcher.player_id] = table_frame(sitting, watcher.player_id)
                watcher.version = sitting.table.version
                watcher.send(frames[watcher.player_id])

    def _tell_presence(self, table_id: str) -> None:
        watchers = self._watchers[table_id]
        here = sorted({watcher.player_id for watcher in watchers if watcher.player_id is not None})
        frame = dumps({"type": "presence", "here": here, "compiling": self._thinker.is_compiling})
        for watcher in watchers:
            watcher.send(frame)

    def _tell_everyone(self) -> None:
        for table_id in self._watchers:
            self._tell_presence(table_id)
