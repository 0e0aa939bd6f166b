"""Who has a socket open at which table, for the other processes. Rows expire if their process dies."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from bluffhouse.server.storage.schema import presence
from bluffhouse.server.storage.tables import in_chunks

LIFETIME_SECONDS = 15
OF_OTHER_PROCESSES = select(presence.c.table_id, presence.c.players, presence.c.looking).where(
    presence.c.process != bindparam("process"),
    presence.c.expires_at > bindparam("now"),
    presence.c.table_id.in_(bindparam("ids", expanding=True)),
)


class Attendance(NamedTuple):
    """The ids of the players who have a socket open at a table, and of those who have it in sight."""

    here: Set[int]
    looking: Set[int]


def publish(db: Connection, process: str, now: float, here: Mapping[str, Attendance]) -> None:
    """Say which players are at these tables through a process. Its rows for other tables stay."""
    for ids in in_chunks(list(here)):
        db.execute(presence.delete().where(presence.c.process == process, presence.c.table_id.in_(ids)))
    stamp = {"process": process, "expires_at": now + LIFETIME_SECONDS}
    rows = [
        {"table_id": id, "players": " ".join(map(str, ids)), "looking": " ".join(map(str, looking)), **stamp}
        for id, (ids, looking) in here.items()
        if ids
    ]
    if rows:
        db.execute(presence.insert(), rows)


def publish_afresh(db: Connection, process: str, now: float, here: Mapping[str, Attendance]) -> None:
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
        for row in db.execute(OF_OTHER_PROCESSES, {"process": process, "now": now, "ids": ids}):
            found.setdefault(row.table_id, set()).update(map(int, row.players.split()))
    return found


def looking_elsewhere(db: Connection, process: str, now: float, table_id: str) -> set[int]:
    """Find the players who have a table in sight through any process but this one."""
    rows = db.execute(OF_OTHER_PROCESSES, {"process": process, "now": now, "ids": [table_id]})
    return {int(player_id) for row in rows for player_id in (row.looking or "").split()}


def forget_expired(db: Connection, now: float) -> None:
    """Delete the rows that dead processes have left behind."""
    db.execute(presence.delete().where(presence.c.expires_at < now))
