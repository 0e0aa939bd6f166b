"""All that the server asks of the database about tables."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, Engine, Executable, Text, bindparam, cast, exists, func, select
from sqlalchemy.exc import DisconnectionError

from bluffhouse import records
from bluffhouse.core import Move, Played, Seat
from bluffhouse.core.moves import move
from bluffhouse.records import Record
from bluffhouse.server.storage import notices, results, saving
from bluffhouse.server.storage.database import files_of
from bluffhouse.server.storage.saving import Change
from bluffhouse.server.storage.schema import claims, games, moves, presence, tables
from bluffhouse.server.storage.uptime import Uptime
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.table import TOLD, LoadedTable, Table

CHUNK = 500
T = TypeVar("T")
Args = TypeVarTuple("Args")
DOCUMENT = TypeAdapter(Table)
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


class Sitting(NamedTuple):
    """A seat in one game."""

    table: str
    number: int
    seat: Seat


def chunks(ids: Sequence[str]) -> Iterator[Sequence[str]]:
    """A statement takes only so many parameters."""
    return (ids[start : start + CHUNK] for start in range(0, len(ids), CHUNK))


class Store:
    """Any thread may read, and one at a time may write."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.process = secrets.token_hex(8)  # Tells this process from others on the database.
        self.uptime = Uptime(self.process)
        self._writing = engine.connect()
        with engine.connect() as db:  # It stays in the pool, and so SQLite never deletes its log by itself.
            self.uptime.resume(db)
        self._files, self._is_lost = files_of(engine), False
        self._sql = saving.Statements.compiled(engine)

    def save(self, changes: Sequence[Change]) -> set[str]:
        """Store changes in one transaction, but for those that lost a race. Gives the ids of the stored."""
        with saving.transaction(self._writing) as cursor:
            versions = saving.write(cursor, self._sql, changes)
            if turned := [
                each.after for each in changes if each.turns_over and each.after.table.id in versions
            ]:
                results.follow(self._writing, turned)
            if versions and self.engine.dialect.name == "postgresql":
                notices.send(cursor, self.process, versions)
        return set(versions)

    def begin(self) -> AbstractContextManager[Connection]:
        self.refuse_if_lost()
        return self.engine.begin()

    def run(self, job: Callable[[Connection, *Args], T], *args: *Args) -> T:
        """In a transaction of its own."""
        with self.begin() as db:
            return job(db, *args)

    def begin_at_once(self) -> bool:
        """Whether the next `save` will wait for nothing but a local disk."""
        is_sound = self.engine.dialect.name == "sqlite" and not self._writing.invalidated
        return is_sound and saving.try_to_begin(self._writing)

    def load(self, table_id: str, known: LoadedTable | None = None) -> LoadedTable:
        """The table as it is stored. Only the moves that `known` lacks are read and played."""
        if not table_id.isprintable() or not (rows := self.rows(READ, id=table_id)):
            raise Denied(404, "no-table")
        version, plies, document = rows[0]
        if known and known.table.version == version:
            return known
        table = DOCUMENT.validate_json(document)
        if known and table.status != "waiting" and _goes_on(known.table, table):
            loaded = replace(known, table=table, moves=[])
        else:
            start = (
                table.next_game().start()
                if table.status == "waiting"
                else self._setup(table_id, table.games).start
            )
            loaded = LoadedTable(table, start, self.uptime.now, maker=known.maker if known else "")
        # Stored moves never change, so those below `plies` match the document whatever has happened since.
        missing = self._played(table_id, table.games, len(loaded.state.history), plies)
        for played in missing[:-TOLD]:
            loaded.state = loaded.state.play(*played)
        for played in missing[-TOLD:]:
            loaded.play(*played)
        return loaded

    def record(self, table_id: str, number: int) -> Record:
        """A game with all its moves, secret ones too."""
        return replace(self._setup(table_id, number), moves=self._played(table_id, number, 0, 2**31 - 1))

    def sittings(self, table_id: str, first: int, last: int) -> dict[int, list[Sitting]]:
        """By player: where they have moved in some of a table's games, the oldest first."""
        wanted = (
            moves.c.table_id == table_id,
            moves.c.game.between(first, last),
            moves.c.player.is_not(None),
        )
        query = select(moves.c.player, moves.c.game, moves.c.seat).where(*wanted).distinct()
        found: dict[int, list[Sitting]] = {}
        for player_id, number, seat in self.rows(query.order_by(moves.c.game)):
            found.setdefault(player_id, []).append(Sitting(table_id, number, seat))
        return found

    def aided(self, sitting: Sitting) -> set[int]:
        """The plies of the moves that were chosen for a seat."""
        wanted = (
            moves.c.table_id == sitting.table,
            moves.c.game == sitting.number,
            moves.c.seat == sitting.seat,
        )
        return {row.ply for row in self.rows(select(moves.c.ply).where(*wanted, moves.c.aided))}

    def move_made(self, table_id: str, turn: int, player_id: int) -> Move | None:
        wanted = (moves.c.table_id == table_id, moves.c.turn == turn, moves.c.player == player_id)
        return next((Move(row.move) for row in self.rows(select(moves.c.move).where(*wanted))), None)

    def versions(self, table_ids: Sequence[str]) -> dict[str, int]:
        listed = " ".join(self.rows(VERSIONS, ids=ids)[0][0] or "" for ids in chunks(table_ids))
        return {table_id: int(version) for table_id, version in (pair.split(":") for pair in listed.split())}

    def check_files(self) -> None:
        """SQLite goes on writing to a file that has been deleted or replaced, where it would all be lost."""
        self._is_lost = files_of(self.engine) != self._files
        self.refuse_if_lost()

    def refuse_if_lost(self) -> None:
        if self._is_lost:
            raise DisconnectionError("The database's file was deleted or replaced while it was open.")

    def tick(self) -> None:
        self.check_files()
        self.uptime.tick(self._writing)

    def claim_overdue(self) -> list[str]:
        """Tables whose due work nobody has done. Other processes then leave them alone for a while."""
        now = self.uptime.now()
        overdue = select(tables.c.id).where(tables.c.due_at <= now).order_by(tables.c.due_at).limit(CHUNK)
        with (db := self._writing).begin():  # As a poll, this also finds out early that it is broken.
            if ids := list(db.scalars(overdue.with_for_update(skip_locked=True))):
                db.execute(tables.update().where(tables.c.id.in_(ids)).values(due_at=now + saving.LEASE))
        return ids

    def forget_abandoned(self, since: float) -> int:
        """Delete some of the tables at which no game has started and nothing has changed, and count them."""
        # A server of an older release, beside this one, starts games and leaves `unused_since` as it is.
        has_games = exists().where(games.c.table_id == tables.c.id)
        abandoned = select(tables.c.id).where(tables.c.unused_since < since, ~has_games)
        with self.engine.begin() as db:
            # Writing first also takes SQLite's lock, so that no move comes between choosing and deleting.
            db.execute(presence.delete().where(presence.c.expires_at < self.uptime.now()))
            ids = list(db.scalars(abandoned.limit(CHUNK // 10).with_for_update(skip_locked=True)))
            for column in (claims.c.table_id, tables.c.id):
                db.execute(column.table.delete().where(column.in_(ids)))
        return len(ids)

    def rows(self, query: Executable, **values: object) -> Sequence[Any]:
        with self.engine.connect() as db:
            return db.execute(query, values).all()

    def close(self) -> None:
        self._writing.close()
        self.engine.dispose()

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
