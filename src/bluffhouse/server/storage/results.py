"""Reading and writing single results. `histories.py` keeps a person's totals in step with them."""

from collections.abc import Sequence

from pydantic import TypeAdapter
from sqlalchemy import Connection, select

from bluffhouse.server.profiles.results import Outcome
from bluffhouse.server.storage.schema import results

DOCUMENT = TypeAdapter(Outcome)
PAGE_SIZE = 50


def add(db: Connection, profile: str, outcomes: Sequence[Outcome]) -> None:
    """Store new results of a profile's."""
    rows = [
        {
            "profile_id": profile,
            "table_id": each.table,
            "number": each.number,
            "seat": each.seat,
            "game": each.game,
            "ended_at": each.ended_at,
            "document": DOCUMENT.dump_json(each).decode(),
        }
        for each in outcomes
    ]
    if rows:
        db.execute(results.insert(), rows)


def save(db: Connection, profile: str, outcome: Outcome) -> None:
    """Write back a result that has been changed."""
    wanted = results.update().where(
        results.c.profile_id == profile,
        results.c.table_id == outcome.table,
        results.c.number == outcome.number,
        results.c.seat == outcome.seat,
    )
    db.execute(wanted.values(document=DOCUMENT.dump_json(outcome).decode()))


def latest(
    db: Connection, profile: str, before: float | None = None, game: str | None = None, limit: int = 0
) -> list[Outcome]:
    """Read a page of a profile's results that ended before some time, the latest first.

    Results of one time are never parted, so that a time is enough to say where the next page starts.
    """
    wanted = [results.c.profile_id == profile]
    if before is not None:
        wanted.append(results.c.ended_at < before)
    if game is not None:
        wanted.append(results.c.game == game)
    times = select(results.c.ended_at).where(*wanted).order_by(results.c.ended_at.desc())
    last = db.scalar(times.offset((limit or PAGE_SIZE) - 1).limit(1))
    if last is not None:
        times = times.where(results.c.ended_at >= last)
    return [DOCUMENT.validate_json(each) for each in db.scalars(times.with_only_columns(results.c.document))]


def in_game(db: Connection, profile: str, table_id: str, number: int) -> list[Outcome]:
    """Read a profile's result in one of a table's games, if any. After a join, it may have had two seats."""
    wanted = results.c.profile_id == profile, results.c.table_id == table_id, results.c.number == number
    documents = db.scalars(select(results.c.document).where(*wanted).order_by(results.c.seat))
    return [DOCUMENT.validate_json(each) for each in documents]


def read_all(db: Connection, profile: str) -> list[Outcome]:
    """Read every result of a profile's."""
    documents = db.scalars(select(results.c.document).where(results.c.profile_id == profile))
    return [DOCUMENT.validate_json(each) for each in documents]
