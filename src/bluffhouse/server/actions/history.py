"""A person's own results and practice: their list, the coach's marks, mistakes, puzzles, and the download."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable
from datetime import date

from bluffhouse.coach import review
from bluffhouse.coach.review import Mark
from bluffhouse.server.actions import answers, coach, profile_seats
from bluffhouse.server.actions.profiles import read_overview
from bluffhouse.server.actions.services import Caller, Services
from bluffhouse.server.live.encoding import to_json
from bluffhouse.server.profiles import practice
from bluffhouse.server.profiles.profile import Outcome
from bluffhouse.server.storage import games, profiles, results, tables
from bluffhouse.server.storage.devices import Device
from bluffhouse.server.storage.games import Sitting
from bluffhouse.server.storage.transactions import Transaction
from bluffhouse.server.tables.denied import Denied

DOWNLOAD_FORMAT = 1


async def list_results(server: Services, device: Device, before: float | None = None) -> answers.Entries:
    """List a page of a person's finished games, the latest first.

    `before` is the time at which the last page ended.
    """
    found = await server.database.read(results.latest, device.profile, before)
    return {"entries": [_entry(each) for each in found], "has_more": len(found) >= results.PAGE_SIZE}


async def read_result(server: Services, device: Device, table_id: str, number: int) -> answers.Entry:
    """Show a person their result in one of a table's games."""
    return _entry(await server.database.read(_own_result, device, table_id, number))


async def mark_result(
    server: Services, caller: Caller, device: Device, table_id: str, number: int
) -> Awaitable[answers.Entry]:
    """Have the coach go through the moves that were a person's own choice in a game, unless it
    has already.
    """
    outcome = await server.database.read(_own_result, device, table_id, number)

    async def mark() -> answers.Entry:
        if outcome.marks is not None:
            return _entry(outcome)
        record = await server.database.read(games.record, table_id, number)
        aided = await server.database.read(games.aided_plies, Sitting(table_id, number, outcome.seat))
        marks: list[Mark] = []
        for played in (await asyncio.to_thread(review.rounds, record)).values():
            marks += await server.solver.for_study(caller.client, review.marks, played, outcome.seat, aided)
        return _entry(await server.database.write(_store_marks, device, table_id, number, marks))

    return mark()


async def adopt_stored_game(
    server: Services, device: Device, table_id: str, number: int, seat: int, marks: list[Mark] | None
) -> None:
    """Take in a game from the progress that release 0.1 kept in the browser, with the marks that it had
    there.
    """

    def adopt(db: Transaction) -> None:
        table = tables.lock(db, table_id)
        if not 0 < number <= table.finished:
            raise Denied(404, "no-game")
        profile_seats.add_earlier_results(db, device.profile, table, [Sitting(table_id, number, seat)])
        # A page's word must not pass a rung, so only a game from before the profile takes its marks.
        if marks is not None and _own_result(db, device, table_id, number).unrated == "old":
            _store_marks(db, device, table_id, number, marks)

    await server.database.write(adopt)


async def answer_mistake(
    server: Services, device: Device, table_id: str, number: int, ply: int, is_right: bool
) -> None:
    """Note whether a person has put one of their own mistakes right, now that it has come back as a drill."""

    def note(db: Transaction) -> None:
        with profiles.editing(db, device.profile, has_played=True) as profile:
            practice.answer_mistake(profile, (table_id, number, ply), is_right, time.time())

    await server.database.write(note)


async def answer_puzzle(server: Services, device: Device, game: str, day: date, is_right: bool) -> None:
    """Count a person's answer to today's puzzle in their streak."""
    name = coach.check_puzzle(game, day)

    def note(db: Transaction) -> None:
        with profiles.editing(db, device.profile, has_played=True) as profile:
            practice.answer_puzzle(profile, name, day, is_right)

    await server.database.write(note)


async def download_profile(server: Services, device: Device) -> AsyncIterator[str]:
    """Give all that is kept of a person as the pieces of one JSON text, with the record of each game.

    It comes in pieces so that thousands of games never have to be in memory at once.
    """
    overview = await read_overview(server, device)
    stored = await server.database.read(profiles.read, device.profile)
    profile = to_json(overview | {"mistakes": stored.mistakes})

    async def pieces() -> AsyncIterator[str]:
        yield f'{{"format":{DOWNLOAD_FORMAT},"profile":{profile},"results":['
        before, separator = None, ""
        while page := await server.database.read(results.latest, device.profile, before):
            for outcome in page:
                record = await server.database.read(games.record, outcome.table, outcome.number)
                more = {
                    "accuracy": practice.accuracy_of(outcome),
                    "record": await asyncio.to_thread(record.text),
                }
                yield f"{separator}\n{to_json(vars(outcome) | more)}"
                before, separator = outcome.ended_at, ","
        yield "]}\n"

    return pieces()


def _entry(outcome: Outcome) -> answers.Entry:
    """Build one line of a profile's history: a finished game, its accuracy, and its rung of the ladder."""
    return {
        "outcome": outcome,
        "accuracy": practice.accuracy_of(outcome),
        "rung": practice.rung_tried(outcome),
        "is_passed": practice.rung_passed(outcome) is not None,
    }


def _own_result(db: Transaction, device: Device, table_id: str, number: int) -> Outcome:
    """Read a person's result in a game, or refuse with 404 if they did not play in it."""
    outcome = results.find(db, device.profile, table_id, number)
    if outcome is None:
        raise Denied(404, "no-game")
    return outcome


def _store_marks(db: Transaction, device: Device, table_id: str, number: int, marks: list[Mark]) -> Outcome:
    """Add the coach's marks to a result and to its profile, and give the result."""
    with profiles.editing(db, device.profile) as profile:
        outcome = _own_result(db, device, table_id, number)
        practice.add_marks(profile, outcome, marks)
    results.save(db, device.profile, outcome)
    return outcome
