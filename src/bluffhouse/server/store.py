"""Reading and writing tables. Every write is one transaction that compares and raises a version."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Engine, Executable, bindparam, select

from bluffhouse import records
from bluffhouse.core import Move, Played
from bluffhouse.records import Record
from bluffhouse.server.schema import games, moves, tables
from bluffhouse.server.table import Denied, Sitting, Table

DOCUMENT = TypeAdapter(Table)
SWAP = tables.update().where(tables.c.id == bindparam("wanted"), tables.c.version == bindparam("expected"))


class Store:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def save(self, before: Sitting | None, after: Sitting) -> bool:
        """False if someone else has changed the table since `before`."""
        table = after.table
        row = {
            "version": table.version,
            "changed_at": time.time(),
            "due_at": after.due_at,
            "document": DOCUMENT.dump_json(table).decode(),
        }
        with self._engine.begin() as db:
            if before is None:
                db.execute(tables.insert(), row | {"id": table.id})
            elif not db.execute(SWAP, row | {"wanted": table.id, "expected": before.table.version}).rowcount:
                return False
            if table.games > (before.table.games if before else 0):
                setup = Record(after.state.game, (), tuple(player.name for player in table.seated())).text()
                db.execute(games.insert(), {"table_id": table.id, "number": table.games, "setup": setup})
            if after.moves:
                place = {"table_id": table.id, "game": table.games}
                db.execute(moves.insert(), [place | move._asdict() for move in after.moves])
        return True

    def load(self, table_id: str, known: Sitting | None = None) -> Sitting:
        """The table as it is stored. `known` spares the replay if it is still current."""
        query = select(tables.c.version, tables.c.document).where(tables.c.id == table_id)
        while rows := self._rows(query):
            if known and known.table.version == rows[0].version:
                return known
            table = DOCUMENT.validate_json(rows[0].document)
            state = (
                table.load().start()
                if table.status == "waiting"
                else self.record(table_id, table.games).state
            )
            if self.versions([table_id]) == {table_id: table.version}:  # No move came between the reads.
                return Sitting(table, state)
        raise Denied(404, "no-table")

    def record(self, table_id: str, number: int) -> Record:
        """A game with all its moves, secret ones too."""
        setups = self._rows(
            select(games.c.setup).where(games.c.table_id == table_id, games.c.number == number)
        )
        if not setups:
            raise Denied(404, "no-game")
        query = select(moves.c.seat, moves.c.move).where(moves.c.table_id == table_id, moves.c.game == number)
        played = tuple(Played(seat, Move(move)) for seat, move in self._rows(query.order_by(moves.c.ply)))
        return replace(records.parse(setups[0].setup.encode()), moves=played)

    def move_made(self, table_id: str, turn: int, player_id: int) -> Move | None:
        wanted = (moves.c.table_id == table_id, moves.c.turn == turn, moves.c.player == player_id)
        return next((Move(row.move) for row in self._rows(select(moves.c.move).where(*wanted))), None)

    def versions(self, table_ids: Sequence[str]) -> dict[str, int]:
        query = select(tables.c.id, tables.c.version).where(tables.c.id.in_(table_ids))
        return {row.id: row.version for row in self._rows(query)}

    def due(self) -> list[str]:
        return [row.id for row in self._rows(select(tables.c.id).where(tables.c.due_at <= time.time()))]

    def close(self) -> None:
        self._engine.dispose()

    def _rows(self, query: Executable) -> Sequence[Any]:
        with self._engine.connect() as db:
            return db.execute(query).all()
