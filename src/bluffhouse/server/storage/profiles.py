"""Profiles and their devices. Each function that takes a connection runs inside its caller's transaction."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import Connection, exists, select

from bluffhouse.server.profiles.profile import Profile
from bluffhouse.server.storage.schema import claims, devices, profiles, results
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.lobby import link_secret
from bluffhouse.server.tables.table import digest

DOCUMENT = TypeAdapter(Profile)
LINK_SECONDS, UNUSED_SECONDS = 600, 30 * 24 * 3600
MOST_DEVICES, SWEPT_AT_ONCE = 20, 50
IS_LINK = devices.c.label.is_(None)


@dataclass(frozen=True)
class Device:
    id: str
    profile: str
    secret: str


def device_with(db: Connection, secrets: Iterable[str]) -> Device | None:
    """Of several, the oldest: two tabs may each have made a profile at once."""
    known = {digest(secret): secret for secret in secrets}
    query = select(devices).where(devices.c.secret.in_(known), ~IS_LINK).order_by(devices.c.added_at)
    return next((Device(row.id, row.profile_id, known[row.secret]) for row in db.execute(query)), None)


def create(db: Connection, profile: Profile, label: str) -> Device:
    id = link_secret(16)
    db.execute(profiles.insert().values(id=id, unused_since=time.time(), document=_text(profile)))
    return _add_device(db, id, label, link_secret(43))


def read(db: Connection, id: str) -> Profile:
    if (document := db.scalar(select(profiles.c.document).where(profiles.c.id == id))) is None:
        raise Denied(403, "no-profile")
    return DOCUMENT.validate_json(document)


def lock(db: Connection, ids: Collection[str]) -> dict[str, Profile]:
    """Those that exist. They are locked in one order, after any table, so that nothing deadlocks."""
    return {
        id: read(db, id)
        for id in sorted(ids)
        if db.execute(
            profiles.update().where(profiles.c.id == id).values(document=profiles.c.document)
        ).rowcount
    }


def save(db: Connection, id: str, profile: Profile, has_played: bool) -> None:
    changes = {"document": _text(profile)} | ({"unused_since": None} if has_played else {})
    db.execute(profiles.update().where(profiles.c.id == id).values(changes))


@contextmanager
def editing(db: Connection, id: str, has_played: bool = False) -> Iterator[Profile]:
    profile = lock(db, [id]).get(id) or read(db, id)
    yield profile
    save(db, id, profile, has_played)


def edit(db: Connection, id: str, change: Callable[[Profile], None], has_played: bool = False) -> None:
    with editing(db, id, has_played) as profile:
        change(profile)


def devices_of(db: Connection, id: str) -> list[tuple[str, str | None, float]]:
    """Each one's id, label and date. A link that can still be used has no label."""
    is_good = ~IS_LINK | (devices.c.added_at > time.time() - LINK_SECONDS)
    query = select(devices.c.id, devices.c.label, devices.c.added_at).order_by(devices.c.added_at)
    rows = db.execute(query.where(devices.c.profile_id == id, is_good))
    return [(row.id, row.label, row.added_at) for row in rows]


def offer_link(db: Connection, id: str) -> str:
    """A code for another device, which ends any earlier one."""
    with editing(db, id):
        db.execute(devices.delete().where(devices.c.profile_id == id, IS_LINK))
        if len(devices_of(db, id)) >= MOST_DEVICES:
            raise Denied(409, "devices", limit=MOST_DEVICES)
        return _add_device(db, id, None, link_secret(22)).secret


def accept_link(db: Connection, code: str, key: str, label: str, own: Device | None) -> Device:
    """A retry with the same key derives the same secret. The profile that the device had is merged in."""
    secret, now = digest(f"{code}\0{key}"), time.time()
    link = devices.update().where(
        devices.c.secret == digest(code), IS_LINK, devices.c.added_at > now - LINK_SECONDS
    )
    db.execute(link.values(secret=digest(secret), label=label, added_at=now))
    if not (device := device_with(db, [secret])):
        raise Denied(403, "handover")
    if own and own != device:
        if own.profile != device.profile:
            _merge(db, own.profile, device.profile)
        held = claims.c.profile_id == device.profile, claims.c.device_id == own.id
        db.execute(claims.update().where(*held).values(device_id=device.id))
        db.execute(devices.delete().where(devices.c.id == own.id))
    return device


def shut_out(db: Connection, id: str, device_id: str) -> None:
    """Its secret opens nothing from now on. It stays in the list until its seats have been taken back."""
    lock(db, [id])
    own = devices.update().where(devices.c.profile_id == id, devices.c.id == device_id)
    db.execute(own.values(secret=digest(link_secret(43))))


def revoke(db: Connection, id: str, device_id: str) -> None:
    db.execute(devices.delete().where(devices.c.profile_id == id, devices.c.id == device_id))


def delete(db: Connection, id: str) -> None:
    lock(db, [id])
    for column in (results.c.profile_id, claims.c.profile_id, devices.c.profile_id, profiles.c.id):
        db.execute(column.table.delete().where(column == id))


def forget_unused(db: Connection) -> int:
    """Delete some of the old profiles that have never played and have no seat, and count them."""
    unused = select(profiles.c.id).where(
        profiles.c.unused_since < time.time() - UNUSED_SECONDS,
        ~exists().where(claims.c.profile_id == profiles.c.id),
    )
    ids = db.scalars(unused.limit(SWEPT_AT_ONCE).with_for_update(skip_locked=True)).all()
    for id in ids:
        delete(db, id)
    return len(ids)


def _add_device(db: Connection, id: str, label: str | None, secret: str) -> Device:
    device = Device(link_secret(16), id, secret)
    row = {
        "id": device.id,
        "profile_id": id,
        "secret": digest(secret),
        "label": label,
        "added_at": time.time(),
    }
    db.execute(devices.insert().values(row))
    return device


def _merge(db: Connection, source: str, target: str) -> None:
    lock(db, [source, target])
    with editing(db, target, has_played=True) as profile:
        profile.absorb(read(db, source))
        for each in (source, target):
            profile.scores.pop(each, None)
    kept = results.alias()
    is_known = exists().where(
        kept.c.profile_id == target, kept.c.table_id == results.c.table_id, kept.c.number == results.c.number
    )
    db.execute(results.delete().where(results.c.profile_id == source, is_known))
    for table in (results, claims, devices):
        db.execute(table.update().where(table.c.profile_id == source).values(profile_id=target))
    delete(db, source)


def _text(profile: Profile) -> str:
    return DOCUMENT.dump_json(profile).decode()
