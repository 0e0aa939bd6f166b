"""Telling the other processes who is at a table through this one, and hearing the same from them."""

import time
from collections.abc import Sequence
from contextlib import suppress

from bluffhouse.server.storage import presence
from bluffhouse.server.storage.presence import Attendance
from bluffhouse.server.storage.transactions import Database, DatabaseError

RENEWAL_SECONDS = 5
NOBODY = Attendance(frozenset(), frozenset())


class SharedPresence:
    """Keeps this process's rows of presence up to date, writing only what has changed."""

    def __init__(self, database: Database) -> None:
        self._database, self._renewed_at = database, time.monotonic()
        self._published: dict[str, Attendance] | None = {}  # None if a write may have failed.

    async def publish(self, here: dict[str, Attendance]) -> None:
        """Let the others know which players are here, by table."""
        database, process, now = self._database, self._database.process, self._database.uptime.now()
        published, self._published = self._published, None
        if published is None:
            await database.write(presence.publish_afresh, process, now, here)
        elif here != published:
            changed = {
                id: here.get(id, NOBODY) for id in here | published if here.get(id) != published.get(id)
            }
            await database.write(presence.publish, process, now, changed)
        if here and time.monotonic() - self._renewed_at > RENEWAL_SECONDS:
            if await database.write(presence.renew, process, now) != len(here):
                return  # Rows were swept away while this process was cut off, so all are published again.
            self._renewed_at = time.monotonic()
        self._published = here

    async def elsewhere(self, table_ids: Sequence[str]) -> dict[str, set[int]]:
        """Find, by table, the players who are there through other processes."""
        database = self._database
        return await database.read(presence.elsewhere, database.process, database.uptime.now(), table_ids)

    async def close(self) -> None:
        """Say that nobody is here any more. If that fails, the rows expire by themselves."""
        with suppress(DatabaseError):
            await self._database.write(presence.publish_afresh, self._database.process, 0, {})
