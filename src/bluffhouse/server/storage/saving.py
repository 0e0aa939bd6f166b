"""Writing changes to tables. Every write compares and raises a version.

Each move comes this way, so the SQL is compiled once and goes straight to the driver.
"""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Self

import orjson
from sqlalchemy import Connection, Engine, bindparam
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.exc import DBAPIError

from bluffhouse.records import Record
from bluffhouse.records.record import Identity
from bluffhouse.server.storage.database import BUSY_MILLISECONDS
from bluffhouse.server.storage.schema import games, moves, tables
from bluffhouse.server.tables.table import LoadedTable

LEASE = 3  # Seconds that a process has for due work, before another may take it over.


class Change(NamedTuple):
    before: LoadedTable | None
    after: LoadedTable

    @property
    def turns_over(self) -> bool:
        """Whether a game ends, or the table opens again after one."""
        if self.before is None:
            return False
        old, new = self.before.table, self.after.table
        return new.finished > old.finished or old.status == "over" != new.status


class Statements(NamedTuple):
    add_table: str
    add_game: str
    add_moves: str
    swap: str
    finish: str  # Apart from `swap`, so that other moves need not write its index.
    use: str  # And so is this.

    @classmethod
    def compiled(cls, engine: Engine) -> Self:
        update = tables.update().where(tables.c.id == bindparam("wanted"))
        swap = update.where(tables.c.version == bindparam("expected"))
        return cls(
            str(tables.insert().compile(engine)),
            str(games.insert().compile(engine)),
            str(moves.insert().compile(engine)),
            str(swap.compile(engine, column_keys=["version", "changed_at", "due_at", "plies", "document"])),
            str(update.compile(engine, column_keys=["finished"])),
            str(update.compile(engine, column_keys=["unused_since"])),
        )


@contextmanager
def transaction(db: Connection) -> Iterator[DBAPICursor]:
    driver = db.connection
    try:
        yield driver.cursor()
        driver.commit()
        db.commit()  # If any statement went through SQLAlchemy, it has noted a transaction.
    except Exception as error:
        db.invalidate()  # This rolls back, even if the connection is broken. The next write takes another.
        db.rollback()
        if isinstance(error, db.dialect.loaded_dbapi.Error):
            raise DBAPIError(None, None, error) from error
        raise


def try_to_begin(db: Connection) -> bool:
    """Take SQLite's lock for writing, unless another connection has it."""
    cursor = db.connection.cursor()
    cursor.execute("PRAGMA busy_timeout = 0")
    try:
        cursor.execute("BEGIN IMMEDIATE")
    except sqlite3.Error:
        return False
    finally:
        cursor.execute(f"PRAGMA busy_timeout = {BUSY_MILLISECONDS}")
    return True


def write(cursor: DBAPICursor, sql: Statements, changes: Sequence[Change]) -> dict[str, int]:
    """Gives the new version of each table whose change did not lose a race."""
    # Rows are locked in one order, so that two processes cannot deadlock.
    ordered = sorted(changes, key=lambda change: change.after.table.id)
    stored = [change.after for change in ordered if _swap(cursor, sql, *change)]
    if rows := [
        {"table_id": loaded.table.id, "game": loaded.table.games, **row._asdict()}
        for loaded in stored
        for row in loaded.moves
    ]:
        cursor.executemany(sql.add_moves, rows)
    return {loaded.table.id: loaded.table.version for loaded in stored}


def _swap(cursor: DBAPICursor, sql: Statements, before: LoadedTable | None, after: LoadedTable) -> bool:
    """False if someone else has changed the table since `before`."""
    table, due_at = after.table, after.due_at
    row = {
        "version": table.version,
        "changed_at": time.time(),
        "due_at": None if due_at is None else max(due_at, after.now()) + LEASE,
        "plies": len(after.state.history),
        "document": orjson.dumps(table).decode(),
    }
    unused = {"unused_since": None if table.games else row["changed_at"]}
    if before is None:
        cursor.execute(sql.add_table, row | unused | {"id": table.id, "finished": table.finished})
    else:
        cursor.execute(sql.swap, row | {"wanted": table.id, "expected": before.table.version})
        if not cursor.rowcount:
            return False
        if not before.table.games:
            cursor.execute(sql.use, unused | {"wanted": table.id})
        if table.finished != before.table.finished:
            cursor.execute(sql.finish, {"wanted": table.id, "finished": table.finished})
    if table.games > (before.table.games if before else 0):
        players = [Identity(player.name, player.bot) for player in table.seated()]
        setup = Record(after.state.game, (), position=after.state.origin).among(players).text()
        cursor.execute(sql.add_game, {"table_id": table.id, "number": table.games, "setup": setup})
    return True
