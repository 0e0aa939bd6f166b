"""Each profile's results. They are written in the transaction that ends a game, and so exactly once."""

import time
from collections.abc import Sequence

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, select

from bluffhouse.server.profiles import scoring
from bluffhouse.server.profiles.profile import Outcome, Profile
from bluffhouse.server.storage import claims, profiles
from bluffhouse.server.storage.claims import Claim
from bluffhouse.server.storage.schema import results
from bluffhouse.server.tables.loaded_table import LoadedTable

DOCUMENT = TypeAdapter(Outcome)
PAGE_SIZE = 50


def follow_tables(db: Connection, changed: Sequence[LoadedTable]) -> None:
    """Bring profiles up to date with locked tables whose game has just ended, or which have opened again."""
    locked: dict[str, Profile] = {}
    while True:  # While this waits for a lock, a profile may be merged into another.
        found = [claims.at_table(db, loaded.table.id) for loaded in changed]
        missing = {claim.profile for at_table in found for claim in at_table} - locked.keys()
        if not missing:
            break
        locked |= profiles.lock(db, missing)
    for loaded, at_table in zip(changed, found, strict=True):
        if at_table:
            claims.set_open(db, loaded.table.id, loaded.table.status != "over")
            if loaded.table.status == "over":
                _add_results(db, loaded, at_table, locked)


def _add_results(
    db: Connection, loaded: LoadedTable, at_table: list[Claim], locked: dict[str, Profile]
) -> None:
    """Score a game that has just ended for each profile whose owner had a seat, and store what follows."""
    table = loaded.table
    owners = {id: held[0] for id, held in claims.players_by_profile(table, at_table).items()}
    seats = {id: seat for id, owner in owners.items() if (seat := table.seat_of(owner.id)) is not None}
    for id, outcome in scoring.score_game(loaded, seats, locked, time.time()).items():
        add(db, id, outcome)
        profiles.save(db, id, locked[id], has_played=True)


def add(db: Connection, profile: str, outcome: Outcome) -> None:
    """Store a new result of a profile's."""
    row = {"table_id": outcome.table, "number": outcome.number, "game": outcome.game}
    document = DOCUMENT.dump_json(outcome).decode()
    db.execute(
        results.insert().values(profile_id=profile, ended_at=outcome.ended_at, document=document, **row)
    )


def save(db: Connection, profile: str, outcome: Outcome) -> None:
    """Write back a result that has been changed."""
    wanted = results.update().where(*_key(profile, outcome.table, outcome.number))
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


def find(db: Connection, profile: str, table_id: str, number: int) -> Outcome | None:
    """Read a profile's result in one of a table's games, if it has one."""
    document = db.scalar(select(results.c.document).where(*_key(profile, table_id, number)))
    return DOCUMENT.validate_json(document) if document else None


def _key(profile: str, table_id: str, number: int) -> tuple[ColumnElement[bool], ...]:
    """Give the conditions that pick one result."""
    return results.c.profile_id == profile, results.c.table_id == table_id, results.c.number == number
