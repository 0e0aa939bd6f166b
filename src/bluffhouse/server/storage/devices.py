"""The devices that have a profile. Each holds a secret in a cookie, of which only the digest is stored.

A private link that adds a device is stored as a device without a label, whose secret is the link's code.
"""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, select

from bluffhouse.server.storage.schema import devices
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.secret_codes import digest, random_code

LINK_SECONDS = 600
MOST_DEVICES = 20
IS_LINK = devices.c.label.is_(None)


@dataclass(frozen=True)
class Device:
    """A browser that has shown a valid secret, and the id of the profile that it has."""

    id: str
    profile: str
    secret: str


class ListedDevice(NamedTuple):
    """A device as its owner's list shows it. A link that nobody has used yet has no label."""

    id: str
    label: str | None
    added_at: float


def find(db: Connection, secrets: Iterable[str]) -> Device | None:
    """Find the device that has one of these secrets.

    The oldest wins: two tabs may each have made a profile.
    """
    by_digest = {digest(secret): secret for secret in secrets}
    query = select(devices).where(devices.c.secret.in_(by_digest), ~IS_LINK).order_by(devices.c.added_at)
    row = db.execute(query).first()
    return None if row is None else Device(row.id, row.profile_id, by_digest[row.secret])


def add(db: Connection, profile: str, label: str) -> Device:
    """Give a profile a new device, with a new secret."""
    return _insert(db, profile, label, random_code(43))


def of_profile(db: Connection, profile: str) -> list[ListedDevice]:
    """List a profile's devices, and its link if that can still be used, the oldest first."""
    is_usable = ~IS_LINK | (devices.c.added_at > time.time() - LINK_SECONDS)
    query = select(devices.c.id, devices.c.label, devices.c.added_at).order_by(devices.c.added_at)
    return [ListedDevice(*row) for row in db.execute(query.where(devices.c.profile_id == profile, is_usable))]


def add_link(db: Connection, profile: str) -> str:
    """Make the code of a link that adds a device to a locked profile. It ends any earlier link."""
    db.execute(devices.delete().where(devices.c.profile_id == profile, IS_LINK))
    if len(of_profile(db, profile)) >= MOST_DEVICES:
        raise Denied(409, "devices", limit=MOST_DEVICES)
    return _insert(db, profile, None, random_code(22)).secret


def use_link(db: Connection, code: str, retry_key: str, label: str) -> Device:
    """Turn a link into a device. A retry with the same key derives the same secret, and so gets it again."""
    secret, now = digest(f"{code}\0{retry_key}"), time.time()
    link = devices.update().where(
        devices.c.secret == digest(code), IS_LINK, devices.c.added_at > now - LINK_SECONDS
    )
    db.execute(link.values(secret=digest(secret), label=label, added_at=now))
    device = find(db, [secret])
    if device is None:
        raise Denied(403, "handover")
    return device


def delete(db: Connection, profile: str, device_id: str) -> None:
    """Delete a device or a link, if it is this profile's."""
    db.execute(devices.delete().where(devices.c.profile_id == profile, devices.c.id == device_id))


def _insert(db: Connection, profile: str, label: str | None, secret: str) -> Device:
    """Store a device or a link that has this secret."""
    device = Device(random_code(16), profile, secret)
    row = {"id": device.id, "profile_id": profile, "secret": digest(secret), "label": label}
    db.execute(devices.insert().values(**row, added_at=time.time()))
    return device
