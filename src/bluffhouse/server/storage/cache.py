"""The one way in which a table changes: try it on a copy, store it, and only then tell anyone."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from bluffhouse.core import Refusal
from bluffhouse.server import metrics
from bluffhouse.server.clerk import Clerk
from bluffhouse.server.saving import Change
from bluffhouse.server.store import Store
from bluffhouse.server.table import Sitting

CACHED_TABLES = 5000
T = TypeVar("T")


class House:
    """A table is read and written under its lock, so the cache always holds what the database said last."""

    def __init__(self, clerk: Clerk) -> None:
        self._clerk = clerk
        self.on_version: list[Callable[[Sitting], None]] = []  # Told of each new version, whoever made it.
        self.on_change: list[Callable[[Sitting], None]] = []  # Told of those that this process made.
        self._cache: OrderedDict[str, Sitting] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def open(self, sitting: Sitting, maker: str) -> None:
        sitting.maker = maker
        await self._save(None, sitting)

    async def read(self, table_id: str, at_least: int | None = None) -> Sitting:
        """The table as it is stored, or from memory if that has reached the version `at_least`."""
        async with self._lock(table_id):
            known = self._cache.get(table_id)
            if known and at_least is not None and known.table.version >= at_least:
                return known
            return await self._load(table_id)

    async def change(self, table_id: str, edit: Callable[[Sitting], T]) -> tuple[Sitting, T]:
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

    async def _load(self, table_id: str) -> Sitting:
        return self._remember(await self._clerk.read(Store.load, table_id, self._cache.get(table_id)))

    async def _save(self, before: Sitting | None, after: Sitting) -> bool:
        if not await self._clerk.save(Change(before, after)):
            metrics.RACES.inc()
            return False
        metrics.MOVES.inc(len(after.moves))
        self._remember(after)
        for listener in self.on_change:
            listener(after)
        return True

    def _remember(self, sitting: Sitting) -> Sitting:
        known = self._cache.pop(sitting.table.id, None)
        self._cache[sitting.table.id] = sitting
        if len(self._cache) > CACHED_TABLES:
            self._cache.popitem(last=False)
        if known is not sitting:
            for listener in self.on_version:
                listener(sitting)
        return sitting
