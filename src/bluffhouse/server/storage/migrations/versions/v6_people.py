"""The server knows who sits in each seat, and a person's totals follow from what they have done.

Until now a seat belonged to whichever profile's device held its token, and ratings, streaks and scores were
stored only as totals. Those totals are carried over as they are, so that the upgrade changes none of them.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from alembic import op
from sqlalchemy import (
    Boolean,
    Column,
    Connection,
    Double,
    ForeignKey,
    Index,
    Integer,
    Row,
    String,
    Text,
    text,
)

revision = "6"
down_revision = "5"

# A damaged document stays as it is, and is named when it is opened or restored.
DAMAGE = (ValueError, LookupError, TypeError, AttributeError)
Document = dict[str, Any]


def upgrade() -> None:
    """Change the schema, and bring each table's and each profile's rows up to it."""
    db = op.get_bind()
    op.execute("DELETE FROM devices WHERE label IS NULL")  # Unused links, which last only ten minutes.
    _create_tables()
    _add_seat_to_results(db)
    for table_id, document in _all_rows(db, "tables", "id IN (SELECT table_id FROM claims)"):
        with suppress(*DAMAGE):
            _settle_seats(db, table_id, json.loads(document))
    op.drop_table("claims")
    for profile_id, document in _all_rows(db, "profiles", "TRUE"):
        with suppress(*DAMAGE):
            _carry_totals_over(db, profile_id, json.loads(document))
    # A table's last change now goes by the uptime, which is taken to have ended with the last change of all.
    offset = db.scalar(
        text("SELECT (SELECT max(seconds) FROM uptime) - (SELECT max(changed_at) FROM tables)")
    )
    db.execute(text("UPDATE tables SET changed_at = changed_at + :offset"), {"offset": offset or 0})
    # Where a clock is running, that wait may have included downtime, and so it starts again.
    op.execute(
        "UPDATE tables SET changed_at = coalesce((SELECT max(seconds) FROM uptime), changed_at) "
        "WHERE due_at IS NOT NULL"
    )


def _table_key() -> Column[str]:
    """Make a column of a primary key that names a table."""
    return Column("table_id", String(32), ForeignKey("tables.id"), primary_key=True)


def _profile_key() -> Column[str]:
    """Make a column of a primary key that names a profile."""
    return Column("profile_id", String(32), ForeignKey("profiles.id"), primary_key=True)


def _create_tables() -> None:
    """Add the new columns and tables. `schema.py` says what each is for."""
    op.add_column("profiles", Column("totals", Text))
    op.add_column("devices", Column("used_at", Double))
    op.create_table(
        "joined_profiles",
        Column("id", String(32), primary_key=True),
        Column("joined_into", String(32), nullable=False, index=True),
    )
    op.create_table(
        "former_devices",
        Column("secret", String(64), primary_key=True),
        Column("reason", String(16), nullable=False),
        Column("ended_at", Double, nullable=False, index=True),
    )
    op.create_table(
        "codes",
        _profile_key(),
        Column("kind", String(16), primary_key=True),
        Column("code", String(64), nullable=False, unique=True),
        Column("made_at", Double, nullable=False),
        Column("made_by", String(32)),
    )
    op.create_table(
        "seats",
        _table_key(),
        Column("player", Integer, primary_key=True),
        Column("profile_id", String(32), ForeignKey("profiles.id"), index=True),
    )
    op.create_table(
        "held_tokens",
        _table_key(),
        Column("device_id", String(32), ForeignKey("devices.id"), primary_key=True, index=True),
        Column("token", String(64), primary_key=True),
        Column("player", Integer, nullable=False),
    )
    op.create_table(
        "listed_tables",
        _table_key(),
        _profile_key(),
        Column("is_open", Boolean, nullable=False),
        Column("played_at", Double, nullable=False),
        Column("is_hidden", Boolean, nullable=False),
        Index("ix_listed_tables_profile_id", "profile_id", "is_open", "played_at"),
    )
    op.create_table(
        "puzzle_answers",
        _profile_key(),
        Column("game", String(64), primary_key=True),
        Column("day", String(10), primary_key=True),
        Column("answered_at", Double, nullable=False),
        Column("is_right", Boolean, nullable=False),
    )


def _add_seat_to_results(db: Connection) -> None:
    """Make the seat part of a result's key. SQLite cannot change a key, so the rows are copied."""
    op.execute("CREATE TABLE old_results AS SELECT * FROM results")
    op.drop_table("results")
    op.create_table(
        "results",
        _profile_key(),
        _table_key(),
        Column("number", Integer, primary_key=True),
        Column("seat", Integer, primary_key=True),
        Column("game", Text, nullable=False),
        Column("ended_at", Double, nullable=False),
        Column("document", Text, nullable=False),
        Index("ix_results_ended_at", "profile_id", "ended_at"),
        Index("ix_results_table_id", "table_id"),
    )
    insert = text(
        "INSERT INTO results (profile_id, table_id, number, seat, game, ended_at, document) "
        "VALUES (:profile_id, :table_id, :number, :seat, :game, :ended_at, :document)"
    )
    for rows in db.execute(text("SELECT * FROM old_results").execution_options(yield_per=2000)).partitions():
        db.execute(insert, [row._asdict() | {"seat": _seat_of(row.document)} for row in rows])
    op.drop_table("old_results")


def _seat_of(result: str) -> int:
    """Read the seat from a result's document."""
    try:
        return int(json.loads(result)["seat"])
    except DAMAGE:
        return 0


def _all_rows(db: Connection, table: str, condition: str) -> Iterator[tuple[str, str]]:
    """Read the id and the document of each row that meets a condition, a thousand at a time."""
    query = text(f"SELECT id, document FROM {table} WHERE id > :last AND {condition} ORDER BY id LIMIT 1000")
    last = ""
    while rows := db.execute(query, {"last": last}).all():
        yield from ((row.id, row.document) for row in rows)
        last = rows[-1].id


def _settle_seats(db: Connection, table_id: str, table: Document) -> None:
    """Turn the claims on a table's tokens into who sits in each seat, and which device holds what."""
    query = text(
        "SELECT claims.*, devices.id AS device, profiles.document AS profile FROM claims "
        "JOIN profiles ON profiles.id = claims.profile_id LEFT JOIN devices ON devices.id = claims.device_id "
        "WHERE table_id = :id ORDER BY claimed_at"
    )
    claims = db.execute(query, {"id": table_id}).all()
    players = [*table["players"], *table.get("dismissed", ())]
    player_of = {token: player["id"] for player in players for token in player["tokens"]}
    listing = {"id": table_id, "is_open": table["status"] != "over", "played_at": table["played_at"]}
    for player_id, profile_id in _occupants(claims, players).items():
        db.execute(
            text("INSERT INTO seats (table_id, player, profile_id) VALUES (:id, :player, :profile)"),
            {"id": table_id, "player": player_id, "profile": profile_id},
        )
    for claim in claims:
        if claim.device and claim.token in player_of:
            db.execute(
                text(
                    "INSERT INTO held_tokens (table_id, device_id, token, player) "
                    "VALUES (:id, :device, :token, :player)"
                ),
                {
                    "id": table_id,
                    "device": claim.device,
                    "token": claim.token,
                    "player": player_of[claim.token],
                },
            )
    for profile_id in {claim.profile_id for claim in claims}:
        db.execute(
            text(
                "INSERT INTO listed_tables (table_id, profile_id, is_open, played_at, is_hidden) "
                "VALUES (:id, :profile, :is_open, :played_at, FALSE)"
            ),
            listing | {"profile": profile_id},
        )


def _occupants(claims: Sequence[Row[Any]], players: Sequence[Document]) -> dict[int, str | None]:
    """Decide who each claimed player is, from a table's claims, the oldest first.

    A profile's first claim is its owner's seat, and later ones are guests on the same device. If that first
    token has ended, the owner's seat has moved, and is known only by the profile's name. If two profiles
    claim one seat, it is that of the first, who sat down in it.
    """
    player_of = {token: player for player in players for token in player["tokens"]}
    occupants: dict[int, str | None] = {}
    seen: set[str] = set()
    for claim in claims:
        is_first = claim.profile_id not in seen
        seen.add(claim.profile_id)
        player = player_of.get(claim.token)
        if player and not occupants.get(player["id"]):
            is_owner = is_first or player["name"] == json.loads(claim.profile).get("name")
            has_seat = claim.profile_id in occupants.values()
            occupants[player["id"]] = claim.profile_id if is_owner and not has_seat else None
    return occupants


def _carry_totals_over(db: Connection, profile_id: str, profile: Document) -> None:
    """Keep a profile's totals as its opening balance, and turn each running streak back into its days."""
    streaks = profile.pop("streaks", {})
    answers = [
        {"id": profile_id, "game": game, "day": str(day), "is_right": streak["length"] > 0}
        for game, streak in streaks.items()
        for day in _days_until(streak["day"], max(streak["length"], 1))
    ]
    carried = {key: profile.pop(key, {}) for key in ("ratings", "rungs", "scores")}
    carried["longest_streaks"] = {game: streak["longest"] for game, streak in streaks.items()}
    profile["carried"] = {profile_id: carried}
    db.execute(
        text("UPDATE profiles SET document = :document WHERE id = :id"),
        {"id": profile_id, "document": json.dumps(profile, ensure_ascii=False)},
    )
    if answers:
        columns = "profile_id, game, day, answered_at, is_right"
        db.execute(
            text(f"INSERT INTO puzzle_answers ({columns}) VALUES (:id, :game, :day, 0, :is_right)"), answers
        )


def _days_until(last: str, count: int) -> list[date]:
    """List so many days in a row, which end with the day `last`."""
    return [date.fromisoformat(last) - timedelta(days=ago) for ago in range(count)]
