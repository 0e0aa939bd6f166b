"""The codes that let a profile onto a device. Only their digests are stored, so each is shown just once."""

import time
from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, select

from bluffhouse.server.profiles.codes import Kind, new_code
from bluffhouse.server.storage.schema import codes
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.secret_codes import digest

LINK_SECONDS = 600


def add(db: Connection, profile: str, kind: Kind, device_id: str | None) -> str:
    """Make a code for a locked profile, in place of any earlier one of that kind. The host is no device."""
    code = new_code()
    delete(db, profile, kind)
    row = {"profile_id": profile, "kind": kind, "code": digest(code), "made_by": device_id}
    db.execute(codes.insert().values(**row, made_at=time.time()))
    return code


def profile_of(db: Connection, code: str) -> str:
    """Find the profile that a code opens, or refuse with 403."""
    profile: str | None = db.scalar(
        select(codes.c.profile_id).where(codes.c.code == digest(code), _is_valid())
    )
    if profile is None:
        raise Denied(403, "code")
    return profile


def spend(db: Connection, code: str) -> None:
    """Use a code of a locked profile, which ends it unless it is a recovery code.

    It is refused if someone else has ended it while this transaction waited for the lock.
    """
    profile_of(db, code)
    db.execute(codes.delete().where(codes.c.code == digest(code), codes.c.kind == "link"))


def made_at(db: Connection, profile: str) -> dict[Kind, float]:
    """Say when each of a profile's codes that still work was made, by its kind."""
    query = select(codes.c.kind, codes.c.made_at).where(codes.c.profile_id == profile, _is_valid())
    return {row.kind: row.made_at for row in db.execute(query)}


def delete(db: Connection, profile: str, kind: Kind) -> None:
    """End a profile's code of one kind."""
    db.execute(codes.delete().where(codes.c.profile_id == profile, codes.c.kind == kind))


def delete_made_by(db: Connection, profile: str, device_id: str, kinds: Collection[Kind]) -> None:
    """End those of a profile's codes of these kinds that one device has made, and so has seen."""
    made_there = codes.delete().where(codes.c.profile_id == profile, codes.c.made_by == device_id)
    db.execute(made_there.where(codes.c.kind.in_(kinds)))


def _is_valid() -> ColumnElement[bool]:
    """Give the condition that a code has not expired."""
    return (codes.c.kind == "recovery") | (codes.c.made_at > time.time() - LINK_SECONDS)
