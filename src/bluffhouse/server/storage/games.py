"""Reading the games that have been played at tables, and their moves. `tables.save` writes them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

from bluffhouse import records
from bluffhouse.core import Move, Played, Seat, move
from bluffhouse.records import Record
from bluffhouse.server.storage.schema import games, moves
from bluffhouse.server.tables.denied import Denied

BEYOND_ANY_PLY = 2**31 - 1
MOVES_BETWEEN = (
    select(moves.c.seat, moves.c.move, moves.c.by_stand_in)
    .where(moves.c.table_id == bindparam("id"), moves.c.game == bindparam("game"))
    .where(moves.c.ply >= bindparam("start"), moves.c.ply < bindparam("stop"))
    .order_by(moves.c.ply)
)


class Sitting(NamedTuple):
    """One seat in one of a table's games."""

    table: str
    number: int
    seat: Seat


class StoredMove(NamedTuple):
    """A move of a stored game, and whether a stand-in made it."""

    seat: Seat
    move: Move
    by_stand_in: bool


def setup(db: Connection, table_id: str, number: int) -> Record:
    """Read a game's record without its moves: the rules, the players, the start, and who has resigned."""
    query = select(games.c.setup, games.c.resigned)
    row = db.execute(query.where(games.c.table_id == table_id, games.c.number == number)).first()
    if row is None:
        raise Denied(404, "no-game")
    resigned = tuple(int(seat) for seat in (row.resigned or "").split())
    return replace(records.parse(row.setup.encode()), resigned=resigned)


def moves_between(db: Connection, table_id: str, number: int, start: int, stop: int) -> Sequence[StoredMove]:
    """Read a game's moves from the ply `start` up to, and not including, the ply `stop`."""
    if start >= stop:
        return ()
    rows = db.execute(MOVES_BETWEEN, {"id": table_id, "game": number, "start": start, "stop": stop}).all()
    return [StoredMove(seat, move(notation), bool(by_stand_in)) for seat, notation, by_stand_in in rows]


def secret_record(db: Connection, table_id: str, number: int) -> Record:
    """Read a game with all its moves, face-down cards too. It must not be sent to anyone as it is."""
    before_moves = setup(db, table_id, number)
    stored = moves_between(db, table_id, number, 0, BEYOND_ANY_PLY)
    return replace(
        before_moves,
        moves=tuple(Played(each.seat, each.move) for each in stored),
        stand_in_moves=tuple(ply for ply, each in enumerate(stored) if each.by_stand_in),
    )


def record(db: Connection, table_id: str, number: int) -> Record:
    """Read a game up to its last finished round, which is all that anyone may see of it."""
    return secret_record(db, table_id, number).finished_rounds()


def sittings(db: Connection, table_id: str, first: int, last: int) -> dict[int, list[Sitting]]:
    """Find, by player, the seats in which they have moved in these of a table's games, the oldest first."""
    wanted = moves.c.table_id == table_id, moves.c.game.between(first, last), moves.c.player.is_not(None)
    query = select(moves.c.player, moves.c.game, moves.c.seat).where(*wanted).distinct()
    found: dict[int, list[Sitting]] = {}
    for player_id, number, seat in db.execute(query.order_by(moves.c.game)):
        found.setdefault(player_id, []).append(Sitting(table_id, number, seat))
    return found


def aided_plies(db: Connection, sitting: Sitting) -> set[int]:
    """Find the plies at which a stand-in, a hint or a record chose a seat's move."""
    wanted = moves.c.table_id == sitting.table, moves.c.game == sitting.number, moves.c.seat == sitting.seat
    return set(db.scalars(select(moves.c.ply).where(*wanted, moves.c.aided)))


def move_made(db: Connection, table_id: str, turn: int, player_id: int) -> Move | None:
    """Find the move that a player made in a turn, if they have made one."""
    wanted = moves.c.table_id == table_id, moves.c.turn == turn, moves.c.player == player_id
    notation = db.scalar(select(moves.c.move).where(*wanted))
    return None if notation is None else Move(notation)
