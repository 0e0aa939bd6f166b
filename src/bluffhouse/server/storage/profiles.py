"""Loading, saving, merging and deleting profiles. Each is one JSON document."""

import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from pydantic import TypeAdapter
from sqlalchemy import Connection, exists, select

from bluffhouse.server.profiles.profile import Profile
from bluffhouse.server.storage.schema import claims, devices, profiles, results
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.secret_codes import random_code

DOCUMENT = TypeAdapter(Profile)
UNUSED_SECONDS = 30 * 24 * 3600  # A profile that never plays is deleted after so long.
FORGOTTEN_AT_ONCE = 50


def create(db: Connection, profile: Profile) -> str:
    """Store a new profile, and give its id."""
    id = random_code(16)
    document = DOCUMENT.dump_json(profile).decode()
    db.execute(profiles.insert().values(id=id, unused_since=time.time(), document=document))
    return id


def read(db: Connection, id: str) -> Profile:
    """Read a profile, or refuse with 403 if it has been deleted."""
    document = db.scalar(select(profiles.c.document).where(profiles.c.id == id))
    if document is None:
        raise Denied(403, "no-profile")
    return DOCUMENT.validate_json(document)


def lock(db: Connection, ids: Collection[str]) -> dict[str, Profile]:
    """Read those of these profiles that exist, and keep others from changing them in this transaction."""
    locked = {}
    for id in sorted(ids):
        touch = profiles.update().where(profiles.c.id == id).values(document=profiles.c.document)
        if db.execute(touch).rowcount:
            locked[id] = read(db, id)
    return locked


def save(db: Connection, id: str, profile: Profile, has_played: bool) -> None:
    """Write a locked profile back. One that `has_played` is kept for ever."""
    changes: dict[str, object] = {"document": DOCUMENT.dump_json(profile).decode()}
    if has_played:
        changes["unused_since"] = None
    db.execute(profiles.update().where(profiles.c.id == id).values(changes))


@contextmanager
def editing(db: Connection, id: str, has_played: bool = False) -> Iterator[Profile]:
    """Lock a profile for the `with` block, and then save whatever was done to it."""
    profile = lock(db, [id]).get(id)
    if profile is None:
        raise Denied(403, "no-profile")
    yield profile
    save(db, id, profile, has_played)


def merge(db: Connection, source: str, target: str) -> None:
    """Move all that one profile has into another: its totals, results, seats and devices. Then delete it."""
    lock(db, [source, target])
    with editing(db, target, has_played=True) as profile:
        profile.merge(read(db, source))
        for own_id in (source, target):  # Nobody has a score against themselves.
            profile.scores.pop(own_id, None)
    kept = results.alias()
    is_in_both = exists().where(
        kept.c.profile_id == target, kept.c.table_id == results.c.table_id, kept.c.number == results.c.number
    )
    db.execute(results.delete().where(results.c.profile_id == source, is_in_both))
    for table in (results, claims, devices):
        db.execute(table.update().where(table.c.profile_id == source).values(profile_id=target))
    delete(db, source)


def delete(db: Connection, id: str) -> None:
    """Delete a profile with its results and devices. The games stay at their tables."""
    lock(db, [id])
    for column in (results.c.profile_id, claims.c.profile_id, devices.c.profile_id, profiles.c.id):
        db.execute(column.table.delete().where(column == id))


def forget_unused(db: Connection) -> int:
    """Delete some of the old profiles that have never played and have no seat, and count them."""
    unused = select(profiles.c.id).where(
        profiles.c.unused_since < time.time() - UNUSED_SECONDS,
        ~exists().where(claims.c.profile_id == profiles.c.id),
    )
    ids = db.scalars(unused.limit(FORGOTTEN_AT_ONCE).with_for_update(skip_locked=True)).all()
    for id in ids:
        delete(db, id)
    return len(ids)
