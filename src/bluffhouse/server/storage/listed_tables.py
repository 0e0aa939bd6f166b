"""Each person's list of tables: those at which they have sat down, or their device has held a seat."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, Select, exists, false, select, true

from bluffhouse.server.storage.schema import listed_tables as listed
from bluffhouse.server.storage.schema import tables
from bluffhouse.server.tables.table import Table


class Listing(NamedTuple):
    """One table of a person's list."""

    id: str
    version: int
    changed_at: float  # The uptime at which its present wait began.
    is_hidden: bool


def add(db: Connection, profile: str, table: Table) -> None:
    """Put a locked table on a person's list, unless it is there."""
    if profile not in owners(db, table.id):
        row = {"table_id": table.id, "profile_id": profile, "is_hidden": False}
        db.execute(listed.insert().values(row | _standing_of(table)))


def owners(db: Connection, table_id: str) -> set[str]:
    """Find the profiles on whose lists a table is."""
    return set(db.scalars(select(listed.c.profile_id).where(listed.c.table_id == table_id)))


def follow(db: Connection, table: Table) -> None:
    """Note on every list that a table's game has ended, or that the table has opened again."""
    db.execute(listed.update().where(listed.c.table_id == table.id).values(_standing_of(table)))


def set_hidden(db: Connection, profile: str, table_id: str, is_hidden: bool) -> None:
    """Take a table out of sight on a person's list, or bring it back."""
    wanted = listed.c.table_id == table_id, listed.c.profile_id == profile
    db.execute(listed.update().where(*wanted).values(is_hidden=is_hidden))


def open_tables(db: Connection, profile: str) -> list[Listing]:
    """List a person's tables that are in their lobby or in play, the one that has waited longest first."""
    query = _listings(profile).where(listed.c.is_open == true()).order_by(tables.c.changed_at)
    return [Listing._make(row) for row in db.execute(query)]


def finished_tables(db: Connection, profile: str, count: int) -> list[Listing]:
    """List so many of a person's tables whose game is over, the latest first, but for the hidden ones."""
    query = _listings(profile).where(listed.c.is_open == false(), listed.c.is_hidden == false())
    return [Listing._make(row) for row in db.execute(query.order_by(listed.c.played_at.desc()).limit(count))]


def pass_on(db: Connection, profile: str, heir: str) -> None:
    """Move the tables of one person's list to another's, but for those that are there already."""
    theirs = listed.alias()
    is_in_both = exists().where(theirs.c.profile_id == heir, theirs.c.table_id == listed.c.table_id)
    db.execute(listed.update().where(listed.c.profile_id == profile, ~is_in_both).values(profile_id=heir))


def _listings(profile: str) -> Select[Any]:
    """Make the query for a person's whole list."""
    columns = select(tables.c.id, tables.c.version, tables.c.changed_at, listed.c.is_hidden)
    return columns.join_from(listed, tables).where(listed.c.profile_id == profile)


def _standing_of(table: Table) -> dict[str, object]:
    """Give the columns by which a table is found and sorted on a list."""
    return {"is_open": table.status != "over", "played_at": table.played_at}
