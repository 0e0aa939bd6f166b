"""Who resigned from each game and which moves a stand-in made, and where the server is open.

This step also fills in what documents of earlier schemas lack, so that no other code has to know of them.
"""

import json
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from alembic import op
from sqlalchemy import Boolean, Column, Connection, Integer, String, Text, text

revision = "4"
down_revision = "3"

PORTRAITS = ("panda", "cat", "frog", "dog", "rabbit", "bear", "pig", "penguin")
Document = dict[str, Any]


def upgrade() -> None:
    """Change the schema, and then bring each table's rows up to it."""
    op.drop_index("ix_tables_finished")
    op.add_column("games", Column("resigned", Text))
    op.add_column("moves", Column("by_stand_in", Boolean))
    op.create_table(
        "home_addresses",
        Column("address", String(64), primary_key=True),
        Column("port", Integer, primary_key=True),
    )
    # Schema 1 went by the system's clock, so its uptime is taken up at its last change.
    op.execute(
        "INSERT INTO uptime (process, seconds) SELECT 'schema 1', changed_at FROM tables "
        "WHERE NOT EXISTS (SELECT 1 FROM uptime) ORDER BY changed_at DESC LIMIT 1"
    )
    # A server of schema 1 could start a game beside a newer one, and leave the table marked as unused.
    op.execute(
        "UPDATE tables SET unused_since = NULL "
        "WHERE unused_since IS NOT NULL AND EXISTS (SELECT 1 FROM games WHERE table_id = tables.id)"
    )
    db = op.get_bind()
    for table_id, changed_at, document in _all_tables(db):
        try:
            _upgrade_table(db, table_id, changed_at, json.loads(document))
        except (ValueError, LookupError, TypeError, AttributeError):
            continue  # A damaged table stays as it is, and is named when it is opened or restored.


def _all_tables(db: Connection) -> Iterator[tuple[str, float, str]]:
    """Read every table's id, last change and document, a thousand at a time."""
    query = text("SELECT id, changed_at, document FROM tables WHERE id > :last ORDER BY id LIMIT 1000")
    last = ""
    while rows := db.execute(query, {"last": last}).all():
        yield from ((row.id, row.changed_at, row.document) for row in rows)
        last = rows[-1].id


def _upgrade_table(db: Connection, table_id: str, changed_at: float, table: Document) -> None:
    """Rewrite one table's document, and note the absences in its games."""
    stored = db.scalars(text("SELECT document FROM results WHERE table_id = :id"), {"id": table_id})
    results = {result["number"]: result for result in map(json.loads, stored)}
    latest = results.get(table["games"])
    table["played_at"] = latest["ended_at"] if latest else changed_at
    for player in (*table["players"], *table.get("dismissed", ())):
        _upgrade_player(player)
    db.execute(
        text("UPDATE tables SET document = :document WHERE id = :id"),
        {"id": table_id, "document": json.dumps(table, ensure_ascii=False)},
    )
    for number in range(1, table["games"] + 1):
        if number == table["games"] and table["status"] != "waiting":
            gave_up = {player["id"] for player in table["players"] if player.get("resigned")}
            resigned = [seat for seat, player_id in enumerate(table["seats"]) if player_id in gave_up]
            _note_absences(db, table_id, number, resigned, is_rated=table.get("unrated", "old") is None)
        elif result := results.get(number):
            resigned = [seat for seat, entrant in enumerate(result["players"]) if entrant.get("resigned")]
            _note_absences(db, table_id, number, resigned, is_rated=result["unrated"] is None)


def _upgrade_player(player: Document) -> None:
    """Give a player the fields that schema 1 lacked, and turn their one handover link into a list."""
    if player.get("colour") is None:
        player["colour"], player["device"] = player["id"] % 8, player["id"]
    player["portrait"] = player.get("portrait") or PORTRAITS[player["id"] % len(PORTRAITS)]
    link, leaving_token = player.pop("handover", None), player.pop("leaves", None)
    if link:
        player["handover_links"] = [{"code": link[0], "expires_at": link[1], "leaves": bool(leaving_token)}]


def _note_absences(db: Connection, table_id: str, number: int, resigned: list[int], is_rated: bool) -> None:
    """Store who resigned from a game, and mark the moves that can only have been a stand-in's.

    Schema 3 had one mark, `aided`, for the moves of stand-ins and for those that followed a hint. A rated
    game had no hints. In any other, the aided moves with which a resigned seat ends are taken as its
    stand-in's.
    """
    game = {"id": table_id, "number": number}
    if resigned:
        db.execute(
            text("UPDATE games SET resigned = :seats WHERE table_id = :id AND number = :number"),
            game | {"seats": " ".join(map(str, resigned))},
        )
    if not (resigned or is_rated):
        return
    by_seat = defaultdict(list)
    query = text("SELECT seat, ply, aided FROM moves WHERE table_id = :id AND game = :number ORDER BY ply")
    for move in db.execute(query, game).all():
        by_seat[move.seat].append(move)
    mark = text("UPDATE moves SET by_stand_in = TRUE WHERE table_id = :id AND game = :number AND ply = :ply")
    for seat, moves in by_seat.items():
        plies = [move.ply for move in moves if move.aided]
        if not is_rated:
            last_own = max((move.ply for move in moves if not move.aided), default=-1)
            plies = [ply for ply in plies if ply > last_own and seat in resigned]
        if plies and not _is_bot(db, game, seat):  # The moves that were made for a failed bot are aided too.
            db.execute(mark, [game | {"ply": ply} for ply in plies])


def _is_bot(db: Connection, game: Document, seat: int) -> bool:
    """Say whether a bot had a seat in a game."""
    setup = db.scalar(text("SELECT setup FROM games WHERE table_id = :id AND number = :number"), game)
    bots = tomllib.loads(setup).get("bots")
    return bool(bots and bots[seat])
