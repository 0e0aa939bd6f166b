"""Reading and writing tables. Every write compares and raises a version."""

import secrets
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import orjson
from pydantic import TypeAdapter
from sqlalchemy import Engine, Executable, Text, bindparam, cast, func, select
from sqlalchemy.exc import DBAPIError

from bluffhouse import records
from bluffhouse.bots.labels import label
from bluffhouse.core import Move, Played, State
from bluffhouse.core.moves import move
from bluffhouse.records import Record
from bluffhouse.server import notices
from bluffhouse.server.denied import Denied
from bluffhouse.server.schema import games, moves, presence, tables
from bluffhouse.server.table import Sitting, Table

LEASE = 3  # Seconds that a process has for due work, before another may take it over.
CHUNK = 500
DOCUMENT = TypeAdapter(Table)
SWAPPED = ["version", "changed_at", "due_at", "plies", "document"]
SWAP = tables.update().where(tables.c.id == bindparam("wanted"), tables.c.version == bindparam("was"))
READ = select(tables.c.version, tables.c.plies, tables.c.document).where(tables.c.id == bindparam("id"))
# One row for them all, since SQLite's driver gives up the GIL at every row, and then queues for it.
VERSIONS = select(func.aggregate_strings(tables.c.id + ":" + cast(tables.c.version, Text), " ")).where(
    tables.c.id.in_(bindparam("ids", expanding=True))
)
PLAYED = (
    select(moves.c.seat, moves.c.move)
    .where(moves.c.table_id == bindparam("id"), moves.c.game == bindparam("game"))
    .where(moves.c.ply >= bindparam("start"), moves.c.ply < bindparam("stop"))
    .order_by(moves.c.ply)
)


class Change(NamedTuple):
    before: Sitting | None
    after: Sitting


def chunks(ids: Sequence[str]) -> Iterator[Sequence[str]]:
    """A statement takes only so many parameters."""
    return (ids[start : start + CHUNK] for start in range(0, len(ids), CHUNK))


class Store:
    """Any thread may read, and one at a time may write."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.process = secrets.token_hex(8)  # Tells this process from others on the database.
        # Every move takes this path, so it keeps its connection and its SQL, and skips the pool's work.
        self._writing = engine.connect()
        self._swap_sql = str(SWAP.compile(engine, column_keys=SWAPPED))
        self._moves_sql = str(moves.insert().compile(engine))

    def save(self, changes: Sequence[Change]) -> set[str]:
        """Store changes in one transaction, but for those that lost a race. Gives the ids of the stored."""
        with (db := self._writing).begin():
            # Rows are locked in one order, so that two processes cannot deadlock.
            ordered = sorted(changes, key=lambda change: change.after.table.id)
            stored = [change.after for change in ordered if self._swap(*change)]
            if rows := [
                {"table_id": sitting.table.id, "game": sitting.table.games, **row._asdict()}
                for sitting in stored
                for row in sitting.moves
            ]:
                self._execute(self._moves_sql, rows)
            notices.send(db, self.process, {sitting.table.id: sitting.table.version for sitting in stored})
        return {sitting.table.id for sitting in stored}

    def load(self, table_id: str, known: Sitting | None = None) -> Sitting:
        """The table as it is stored. Only the moves that `known` lacks are read and played."""
        if not table_id.isprintable() or not (rows := self.rows(READ, id=table_id)):
            raise Denied(404, "no-table")
        version, plies, document = rows[0]
        if known and known.table.version == version:
            return known
        table = DOCUMENT.validate_json(document)
        state: State
        if table.status == "waiting":
            state = table.next_game().start()
        elif known and _goes_on(known.table, table):
            state = known.state
        else:
            state = self._setup(table_id, table.games).game.start()
        # Stored moves never change, so those below `plies` match the document whatever has happened since.
        for played in self._played(table_id, table.games, len(state.history), plies):
            state = state.play(*played)
        return Sitting(table, state, [], known.encoded if known else {})

    def record(self, table_id: str, number: int) -> Record:
        """A game with all its moves, secret ones too."""
        return replace(self._setup(table_id, number), moves=self._played(table_id, number, 0, 2**31 - 1))

    def move_made(self, table_id: str, turn: int, player_id: int) -> Move | None:
        wanted = (moves.c.table_id == table_id, moves.c.turn == turn, moves.c.player == player_id)
        return next((Move(row.move) for row in self.rows(select(moves.c.move).where(*wanted))), None)

    def versions(self, table_ids: Sequence[str]) -> dict[str, int]:
        listed = " ".join(self.rows(VERSIONS, ids=ids)[0][0] or "" for ids in chunks(table_ids))
        return {table_id: int(version) for table_id, version in (pair.split(":") for pair in listed.split())}

    def claim_overdue(self) -> list[str]:
        """Tables whose due work nobody has done. Other processes then leave them alone for a while."""
        now = time.time()
        overdue = select(tables.c.id).where(tables.c.due_at <= now).order_by(tables.c.due_at).limit(CHUNK)
        with (db := self._writing).begin():  # As a poll, this also finds out early that it is broken.
            if ids := list(db.scalars(overdue.with_for_update(skip_locked=True))):
                db.execute(tables.update().where(tables.c.id.in_(ids)).values(due_at=now + LEASE))
        return ids

    def forget_abandoned(self, since: float) -> int:
        """Delete some of the tables that have no finished game and have not changed, and count them."""
        abandoned = select(tables.c.id).where(tables.c.finished == 0, tables.c.changed_at < since)
        with self.engine.begin() as db:
            # Writing first also takes SQLite's lock, so that no move comes between choosing and deleting.
            db.execute(presence.delete().where(presence.c.expires_at < since))
            ids = list(db.scalars(abandoned.limit(CHUNK // 10).with_for_update(skip_locked=True)))
            for column in (moves.c.table_id, games.c.table_id, tables.c.id):
                db.execute(column.table.delete().where(column.in_(ids)))
        return len(ids)

    def rows(self, query: Executable, **values: object) -> Sequence[Any]:
        with self.engine.connect() as db:
            return db.execute(query, values).all()

    def close(self) -> None:
        self._writing.close()
        self.engine.dispose()

    def _swap(self, before: Sitting | None, after: Sitting) -> bool:
        """False if someone else has changed the table since `before`."""
        db, table, due_at, now = self._writing, after.table, after.due_at, time.time()
        row = {
            "version": table.version,
            "changed_at": now,
            "due_at": None if due_at is None else max(due_at, now) + LEASE,
            "plies": len(after.state.history),
            "document": orjson.dumps(table).decode(),
        }
        if before is None:
            db.execute(tables.insert(), row | {"id": table.id, "finished": table.finished})
        elif not self._execute(self._swap_sql, [row | {"wanted": table.id, "was": before.table.version}]):
            return False
        elif table.finished != before.table.finished:  # Apart, so that other moves need not write its index.
            db.execute(tables.update().where(tables.c.id == table.id).values(finished=table.finished))
        if table.games > (before.table.games if before else 0):
            setup = Record(
                after.state.game, (), tuple(label(player.name, player.bot) for player in table.seated())
            ).text()
            db.execute(games.insert(), {"table_id": table.id, "number": table.games, "setup": setup})
        return True

    def _execute(self, sql: str, rows: list[dict[str, Any]]) -> int:
        """Straight on the driver, since SQLAlchemy would take longer than SQLite. Counts the changed rows."""
        try:
            cursor = self._writing.connection.cursor()
            cursor.executemany(sql, rows) if len(rows) > 1 else cursor.execute(sql, rows[0])
        except self.engine.dialect.loaded_dbapi.Error as error:
            self._writing.invalidate()  # It may be broken, and the next write opens another.
            raise DBAPIError(sql, None, error) from error
        return cursor.rowcount

    def _setup(self, table_id: str, number: int) -> Record:
        query = select(games.c.setup).where(games.c.table_id == table_id, games.c.number == number)
        if not (setups := self.rows(query)):
            raise Denied(404, "no-game")
        return records.parse(setups[0].setup.encode())

    def _played(self, table_id: str, number: int, start: int, stop: int) -> tuple[Played, ...]:
        rows = self.rows(PLAYED, id=table_id, game=number, start=start, stop=stop) if start < stop else ()
        return tuple(Played(seat, move(notation)) for seat, notation in rows)


def _goes_on(old: Table, new: Table) -> bool:
    return old.status != "waiting" and old.games == new.games and old.version < new.version
