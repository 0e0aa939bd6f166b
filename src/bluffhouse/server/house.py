"""The one way in which a table changes: try it on a copy, store it, and only then tell anyone."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from bluffhouse.core import Refusal
from bluffhouse.server.store import Store
from bluffhouse.server.table import Sitting

CACHED_TABLES = 2000
T = TypeVar("T")
Args = TypeVarTuple("Args")


class House:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.listeners: list[Callable[[Sitting], None]] = []  # Told of each new version.
        self._cache: OrderedDict[str, Sitting] = OrderedDict()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._thread = ThreadPoolExecutor(1, "store")

    async def ask(self, query: Callable[[*Args], T], *args: *Args) -> T:
        """Call the store, without holding up the sockets."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, query, *args)

    async def open(self, sitting: Sitting) -> None:
        await self.ask(self.store.save, None, sitting)
        self._remember(sitting)

    async def read(self, table_id: str) -> Sitting:
        return self._remember(await self.ask(self.store.load, table_id, self._cache.get(table_id)))

    async def change(self, table_id: str, edit: Callable[[Sitting], T]) -> tuple[Sitting, T]:
        """Apply `edit`, again and again if another process wins the race. The lock only saves retries."""
        async with self._locks.setdefault(table_id, asyncio.Lock()):
            before = self._cache.get(table_id) or await self.read(table_id)
            while True:
                after, refusal = before.draft(), None
                try:
                    result = edit(after)
                except Refusal as error:
                    refusal = error
                if refusal is None and (after.moves or after.table != before.table):
                    after.table.version += 1
                    if await self.ask(self.store.save, before, after):
                        return self._remember(after), result
                # A refusal, or a change of nothing, holds only if it was based on the table as it is now.
                if (stored := await self.read(table_id)).table.version == before.table.version:
                    if refusal:
                        raise refusal
                    return stored, result
                before = stored

    def _remember(self, sitting: Sitting) -> Sitting:
        table = sitting.table
        known = self._cache.pop(table.id, None)
        is_news = known is None or known.table.version < table.version
        latest = self._cache[table.id] = sitting if is_news or known is None else known
        if len(self._cache) > CACHED_TABLES:
            self._cache.popitem(last=False)
        if is_news:
            for listener in self.listeners:
                listener(sitting)
        return latest

    def close(self) -> None:
        self._thread.shutdown()
        self.store.close()
