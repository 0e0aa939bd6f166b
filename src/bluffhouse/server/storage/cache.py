"""The one way in which a table changes: try it on a copy, store it, and only then tell anyone."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from bluffhouse.core import Refusal
from bluffhouse.server.process import metrics
from bluffhouse.server.storage.saving import Change
from bluffhouse.server.storage.store import Store
from bluffhouse.server.storage.threads import DatabaseThreads
from bluffhouse.server.tables.table import LoadedTable

CACHED_TABLES = 5000
T = TypeVar("T")


class TableCache:
    """A table is read and written under its lock, so the cache always holds what the database said last."""

    def __init__(self, database: DatabaseThreads) -> None:
        self._database = database
        self.on_version: list[
            Callable[[LoadedTable], None]
        ] = []  # Told of each new version, whoever made it.
        self.on_change: list[Callable[[LoadedTable], None]] = []  # Told of those that this process made.
        self._cache: OrderedDict[str, LoadedTable] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def open(self, loaded: LoadedTable, maker: str) -> None:
        loaded.maker = maker
        await self._save(None, loaded)

    async def read(self, table_id: str, at_least: int | None = None) -> LoadedTable:
        """The table as it is stored, or from memory if that has reached the version `at_least`."""
        async with self._lock(table_id):
            known = self._cache.get(table_id)
            if known and at_least is not None and known.table.version >= at_least:
                return known
            return await self._load(table_id)

    async def change(self, table_id: str, edit: Callable[[LoadedTable], T]) -> tuple[LoadedTable, T]:
        """Apply `edit`, again and again if another process wins the race."""
        async with self._lock(table_id):
            before = self._cache.get(table_id) or await self._load(table_id)
            while True:
                after = before.draft()
                try:
                    result = edit(after)
                except Refusal:
                    # A refusal, or a change of nothing, holds only if it was based on the table as it is now.
                    if (stored := await self._load(table_id)).table.version == before.table.version:
                        raise
                else:
                    if is_changed := bool(after.moves) or after.table != before.table:
                        after.table.version += 1
                        if await self._save(before, after):
                            return after, result
                    stored = await self._load(table_id)
                    if not is_changed and stored.table.version == before.table.version:
                        return stored, result
                before = stored

    def _lock(self, table_id: str) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _load(self, table_id: str) -> LoadedTable:
        return self._remember(await self._database.read(Store.load, table_id, self._cache.get(table_id)))

    async def _save(self, before: LoadedTable | None, after: LoadedTable) -> bool:
        if not await self._database.save(Change(before, after)):
            metrics.RACES.inc()
            return False
        metrics.MOVES.inc(len(after.moves))
        self._remember(after)
        for listener in self.on_change:
            listener(after)
        return True

    def _remember(self, loaded: LoadedTable) -> LoadedTable:
        known = self._cache.pop(loaded.table.id, None)
        self._cache[loaded.table.id] = loaded
        if len(self._cache) > CACHED_TABLES:
            self._cache.popitem(last=False)
        if known is not loaded:
            for listener in self.on_version:
                listener(loaded)
        return loaded
