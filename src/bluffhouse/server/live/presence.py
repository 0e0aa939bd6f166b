"""Who is at a table through another process. Each process keeps a row a table, which expires if it dies."""

import time
from collections.abc import Mapping, Sequence, Set
from contextlib import suppress

from sqlalchemy import bindparam, select
from sqlalchemy.exc import SQLAlchemyError

from bluffhouse.server.storage.schema import presence
from bluffhouse.server.storage.store import Store, chunks
from bluffhouse.server.storage.threads import DatabaseThreads

RENEWAL, LIFETIME = 5, 15  # Seconds.
OTHERS = select(presence.c.table_id, presence.c.players).where(
    presence.c.process != bindparam("process"),
    presence.c.expires_at > bindparam("now"),
    presence.c.table_id.in_(bindparam("ids", expanding=True)),
)


class Register:
    """Keeps this process's rows up to date, writing only what has changed."""

    def __init__(self, database: DatabaseThreads) -> None:
        self._database, self._renewed_at = database, time.monotonic()
        self._published: dict[str, set[int]] | None = {}

    async def update(self, here: dict[str, set[int]]) -> None:
        published, self._published = self._published, None  # Unknown, if a write fails.
        if published is None:
            await self._database.write(publish, here, True)
        elif here != published:
            changed = (id for id in here | published if here.get(id) != published.get(id))
            await self._database.write(publish, {id: here.get(id, set()) for id in changed}, False)
        if here and time.monotonic() - self._renewed_at > RENEWAL:
            if await self._database.write(renew) != len(here):
                return  # Rows were swept away while this process was cut off.
            self._renewed_at = time.monotonic()
        self._published = here

    async def close(self) -> None:
        with suppress(SQLAlchemyError):  # The rows expire by themselves.
            await self._database.write(publish, {}, True)


def publish(store: Store, here: Mapping[str, Set[int]], is_all: bool) -> None:
    """Replace this process's rows for some tables, or all of them."""
    own = presence.delete().where(presence.c.process == store.process)
    stamp = {"process": store.process, "expires_at": store.uptime.now() + LIFETIME}
    rows = [{"table_id": id, "players": " ".join(map(str, ids)), **stamp} for id, ids in here.items() if ids]
    with store.engine.begin() as db:
        for stale in [own] if is_all else (own.where(presence.c.table_id.in_(c)) for c in chunks(list(here))):
            db.execute(stale)
        if rows:
            db.execute(presence.insert(), rows)


def renew(store: Store) -> int:
    """Gives the number of this process's rows."""
    own = presence.update().where(presence.c.process == store.process)
    with store.engine.begin() as db:
        return db.execute(own.values(expires_at=store.uptime.now() + LIFETIME)).rowcount


def elsewhere(store: Store, table_ids: Sequence[str]) -> dict[str, set[int]]:
    found: dict[str, set[int]] = {}
    for ids in chunks(table_ids):
        for table_id, players in store.rows(OTHERS, process=store.process, now=store.uptime.now(), ids=ids):
            found.setdefault(table_id, set()).update(map(int, players.split()))
    return found
