"""Who has a socket open at which table, for the other processes. Rows expire if their process dies."""

from collections.abc import Mapping, Sequence, Set

from sqlalchemy import Connection, bindparam, select

from bluffhouse.server.storage.schema import presence
from bluffhouse.server.storage.tables import in_chunks

LIFETIME_SECONDS = 15
OF_OTHER_PROCESSES = select(presence.c.table_id, presence.c.players).where(
    presence.c.process != bindparam("process"),
    presence.c.expires_at > bindparam("now"),
    presence.c.table_id.in_(bindparam("ids", expanding=True)),
)


def publish(db: Connection, process: str, now: float, here: Mapping[str, Set[int]]) -> None:
    """Say which players are at these tables through a process. Its rows for other tables stay."""
    for ids in in_chunks(list(here)):
        db.execute(presence.delete().where(presence.c.process == process, presence.c.table_id.in_(ids)))
    stamp = {"process": process, "expires_at": now + LIFETIME_SECONDS}
    rows = [{"table_id": id, "players": " ".join(map(str, ids)), **stamp} for id, ids in here.items() if ids]
    if rows:
        db.execute(presence.insert(), rows)


def publish_afresh(db: Connection, process: str, now: float, here: Mapping[str, Set[int]]) -> None:
    """Replace all the rows of a process."""
    db.execute(presence.delete().where(presence.c.process == process))
    publish(db, process, now, here)


def renew(db: Connection, process: str, now: float) -> int:
    """Keep the rows of a process from expiring, and count them."""
    own = presence.update().where(presence.c.process == process)
    return db.execute(own.values(expires_at=now + LIFETIME_SECONDS)).rowcount


def elsewhere(db: Connection, process: str, now: float, table_ids: Sequence[str]) -> dict[str, set[int]]:
    """Find, by table, the players who are there through any process but this one."""
    found: dict[str, set[int]] = {}
    for ids in in_chunks(table_ids):
        for table_id, players in db.execute(OF_OTHER_PROCESSES, {"process": process, "now": now, "ids": ids}):
            found.setdefault(table_id, set()).update(map(int, players.split()))
    return found


def forget_expired(db: Connection, now: float) -> None:
    """Delete the rows that dead processes have left behind."""
    db.execute(presence.delete().where(presence.c.expires_at < now))
