"""Each profile's results. They are written in the transaction that ends a game, and so exactly once."""

import time
from collections.abc import Sequence

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, select

from bluffhouse.coach.review import Mark
from bluffhouse.server.profiles import practice, scoring
from bluffhouse.server.profiles.profile import Outcome, Profile
from bluffhouse.server.storage import claims, profiles, schema
from bluffhouse.server.storage.schema import results
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.table import LoadedTable

DOCUMENT = TypeAdapter(Outcome)
PAGE = 50


def follow(db: Connection, turned: Sequence[LoadedTable]) -> None:
    """For tables that this transaction has locked, whose game has just ended, or which have opened again."""
    locked: dict[str, Profile] = {}
    while True:  # While it waits for a lock, a profile may be merged into another.
        found = [claims.at(db, loaded.table.id) for loaded in turned]
        if not (missing := {claim.profile for each in found for claim in each} - locked.keys()):
            break
        locked |= profiles.lock(db, missing)
    for loaded, claimed in zip(turned, found, strict=True):
        table = loaded.table
        if claimed:
            own = schema.claims.update().where(schema.claims.c.table_id == table.id)
            db.execute(own.values(is_open=table.status != "over"))
        if claimed and table.status == "over":
            owners = {id: table.seat_of(held[0].id) for id, held in claims.held(table, claimed).items()}
            seats = {id: seat for id, seat in owners.items() if seat is not None}
            for id, outcome in scoring.settle(loaded, seats, locked, time.time()).items():
                add(db, id, outcome)
                profiles.save(db, id, locked[id], has_played=True)


def add(db: Connection, profile: str, outcome: Outcome) -> None:
    row = {"table_id": outcome.table, "number": outcome.number, "game": outcome.game}
    document = DOCUMENT.dump_json(outcome).decode()
    db.execute(
        results.insert().values(profile_id=profile, ended_at=outcome.ended_at, document=document, **row)
    )


def latest(
    db: Connection, profile: str, before: float | None = None, game: str | None = None, limit: int = 0
) -> list[Outcome]:
    """Results of one time are never parted, so that a time is enough to say where the next page starts."""
    wanted = [results.c.profile_id == profile]
    if before is not None:
        wanted.append(results.c.ended_at < before)
    if game is not None:
        wanted.append(results.c.game == game)
    query = select(results.c.ended_at).where(*wanted).order_by(results.c.ended_at.desc())
    if (last := db.scalar(query.offset((limit or PAGE) - 1).limit(1))) is not None:
        query = query.where(results.c.ended_at >= last)
    return [*map(DOCUMENT.validate_json, db.scalars(query.with_only_columns(results.c.document)))]


def find(db: Connection, profile: str, table_id: str, number: int) -> Outcome | None:
    document = db.scalar(select(results.c.document).where(*_key(profile, table_id, number)))
    return DOCUMENT.validate_json(document) if document else None


def mark(db: Connection, id: str, table_id: str, number: int, marks: list[Mark]) -> Outcome:
    with profiles.editing(db, id) as profile:
        if not (outcome := find(db, id, table_id, number)):
            raise Denied(404, "no-game")
        practice.take_marks(profile, outcome, marks)
    document = DOCUMENT.dump_json(outcome).decode()
    db.execute(results.update().where(*_key(id, table_id, number)).values(document=document))
    return outcome


def _key(profile: str, table_id: str, number: int) -> tuple[ColumnElement[bool], ...]:
    return results.c.profile_id == profile, results.c.table_id == table_id, results.c.number == number
