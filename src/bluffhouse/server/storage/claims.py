"""Which profile holds which seat.

A table knows only tokens. A claim says that a profile's device holds one, and it is good for as long as that
token opens a seat.
"""

import time
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select, true

from bluffhouse.server.storage.devices import Device
from bluffhouse.server.storage.schema import claims, tables
from bluffhouse.server.tables.secret_codes import digest
from bluffhouse.server.tables.table import Player, Table


class Claim(NamedTuple):
    """A token that a device of a profile holds."""

    profile: str
    device: str
    token: str  # A digest.


class OpenTable(NamedTuple):
    """A table that is in its lobby or in play, with all the claims on its seats."""

    id: str
    version: int
    changed_at: float
    claims: list[Claim]


def at_table(db: Connection, table_id: str) -> list[Claim]:
    """Read all the claims on a table's seats, the oldest first."""
    query = select(claims.c.profile_id, claims.c.device_id, claims.c.token).order_by(claims.c.claimed_at)
    return [Claim(*row) for row in db.execute(query.where(claims.c.table_id == table_id))]


def players_by_profile(table: Table, found: Sequence[Claim]) -> dict[str, list[Player]]:
    """Say which players each profile holds.

    The first is its owner, and any others share the owner's phone.
    """
    held: dict[str, list[Player]] = {}
    for claim in found:
        for player in table.players:
            if claim.token in player.tokens and player not in held.setdefault(claim.profile, []):
                held[claim.profile].append(player)
    return held


def add(db: Connection, device: Device, table: Table, tokens: Sequence[str]) -> None:
    """Note that a device holds these tokens. The caller has locked the table and the profile."""
    known = {claim.token for claim in at_table(db, table.id) if claim.device == device.id}
    new = [each for each in dict.fromkeys(map(digest, tokens)) if each not in known]
    row = {"table_id": table.id, "device_id": device.id, "profile_id": device.profile}
    for place, token in enumerate(new):
        details = {"claimed_at": time.time() + place / 1000, "is_open": table.status != "over"}
        db.execute(claims.insert().values(token=token, **row, **details))


def open_tables(db: Connection, profile: str) -> list[OpenTable]:
    """List a profile's tables that are not over, the one that changed last at the end."""
    own = select(claims.c.table_id).where(claims.c.profile_id == profile, claims.c.is_open == true())
    query = select(tables.c.id, tables.c.version, tables.c.changed_at).where(tables.c.id.in_(own))
    rows = db.execute(query.order_by(tables.c.changed_at)).all()
    return [OpenTable(id, version, changed_at, at_table(db, id)) for id, version, changed_at in rows]


def set_open(db: Connection, table_id: str, is_open: bool) -> None:
    """Note in a table's claims whether it is open, so that `open_tables` need not read finished ones."""
    db.execute(claims.update().where(claims.c.table_id == table_id).values(is_open=is_open))


def tables_of_device(db: Connection, profile: str, device_id: str) -> list[str]:
    """List the tables at which one of a profile's devices has held a seat, in the order of their ids."""
    wanted = claims.c.profile_id == profile, claims.c.device_id == device_id
    return sorted(db.scalars(select(claims.c.table_id).where(*wanted).distinct()))


def pass_on(db: Connection, old_device_id: str, device: Device) -> None:
    """Give one device's claims to another of the same profile, because they are the same browser."""
    held = claims.c.profile_id == device.profile, claims.c.device_id == old_device_id
    db.execute(claims.update().where(*held).values(device_id=device.id))


def delete_of_device(db: Connection, profile: str, device_id: str) -> None:
    """Delete all the claims of one of a profile's devices."""
    db.execute(claims.delete().where(claims.c.profile_id == profile, claims.c.device_id == device_id))
