"""Which profile holds which seat. A claim is good for as long as its token opens that seat."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, select, true

from bluffhouse.server.storage import profiles
from bluffhouse.server.storage.profiles import Device
from bluffhouse.server.storage.schema import claims, tables
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.table import Player, Table, digest


class Claim(NamedTuple):
    profile: str
    device: str
    token: str  # A digest.


def at(db: Connection, table_id: str) -> list[Claim]:
    """The oldest first."""
    query = select(claims.c.profile_id, claims.c.device_id, claims.c.token).order_by(claims.c.claimed_at)
    return [Claim(*row) for row in db.execute(query.where(claims.c.table_id == table_id))]


def held(table: Table, found: Sequence[Claim]) -> dict[str, list[Player]]:
    """By profile. The first is its owner, and any others share the owner's phone."""
    players: dict[str, list[Player]] = {}
    for claim in found:
        for player in table.players:
            if claim.token in player.tokens and player not in players.setdefault(claim.profile, []):
                players[claim.profile].append(player)
    return players


def add(db: Connection, device: Device, table: Table, tokens: Sequence[str]) -> None:
    """The caller has locked the table."""
    profiles.lock(db, [device.profile])
    if profiles.device_with(db, [device.secret]) != device:  # It was shut out while it asked.
        raise Denied(403, "no-profile")
    known = {claim.token for claim in at(db, table.id) if claim.device == device.id}
    row = {"table_id": table.id, "device_id": device.id, "profile_id": device.profile}
    for place, token in enumerate(each for each in map(digest, tokens) if each not in known):
        details = {"claimed_at": time.time() + place / 1000, "is_open": table.status != "over"}
        db.execute(claims.insert().values(token=token, **row, **details))


def open_tables(db: Connection, profile: str) -> list[tuple[str, int, float, list[Claim]]]:
    """The id, version, last change and claims of each table of a profile's that is not over."""
    own = select(claims.c.table_id).where(claims.c.profile_id == profile, claims.c.is_open == true())
    query = select(tables.c.id, tables.c.version, tables.c.changed_at).where(tables.c.id.in_(own))
    rows = db.execute(query.order_by(tables.c.changed_at)).all()
    return [(id, version, changed_at, at(db, id)) for id, version, changed_at in rows]


def tables_of(db: Connection, profile: str, device_id: str) -> Sequence[str]:
    wanted = claims.c.profile_id == profile, claims.c.device_id == device_id
    return db.scalars(select(claims.c.table_id).where(*wanted).distinct()).all()


def drop(db: Connection, table_id: str, device_id: str) -> None:
    db.execute(claims.delete().where(claims.c.table_id == table_id, claims.c.device_id == device_id))
