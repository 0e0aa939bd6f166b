"""A person's own results: their list, their marks and mistakes, and their download."""

import time
from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import Field

from bluffhouse.coach import review
from bluffhouse.server.http.routes import PAGE_ONLY, Client, JSONText, Server, answers
from bluffhouse.server.http.routes.bodies import Answer, Body, Count, Word
from bluffhouse.server.http.routes.cookie import Owner
from bluffhouse.server.http.routes.patience import patiently
from bluffhouse.server.http.routes.profile import overview
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.live.encoding import dumps
from bluffhouse.server.profiles import practice
from bluffhouse.server.profiles.profile import Outcome
from bluffhouse.server.storage import adoption, profiles, results
from bluffhouse.server.storage.store import Sitting, Store
from bluffhouse.server.tables.denied import Denied

router = APIRouter(prefix="/api", tags=[PAGE_ONLY])
RESULT = "/profile/results/{id}/{number}"
TableId = Annotated[str, Path(alias="id", pattern=r"^[\w-]{1,32}$")]
Number = Annotated[int, Path(ge=1, lt=2**31)]


class OldMark(Body):
    loss: float = Field(ge=0, le=1)
    theme: Word | None


class OldGame(Body):
    seat: Count
    marks: list[OldMark] | None = None


def _entry(outcome: Outcome) -> answers.Entry:
    rung = practice.rung_at(outcome)
    accuracy, is_passed = practice.accuracy_of(outcome), bool(practice.rung_passed(outcome))
    return {"outcome": outcome, "accuracy": accuracy, "rung": rung, "is_passed": is_passed}


async def _outcome(server: Server, profile: str, table_id: str, number: int) -> Outcome:
    if outcome := await server.database.ask(results.find, profile, table_id, number):
        return outcome
    raise Denied(404, "no-game")


@router.get("/profile/results", response_model=schema(answers.Entries))
async def list_results(
    device: Owner, server: Server, before: Annotated[float | None, Query(allow_inf_nan=False)] = None
) -> JSONText:
    found = await server.database.ask(results.latest, device.profile, before)
    return JSONText(
        dumps(answers.Entries(entries=[*map(_entry, found)], has_more=len(found) >= results.PAGE))
    )


@router.get(RESULT, response_model=schema(answers.Entry))
async def read_result(table_id: TableId, number: Number, device: Owner, server: Server) -> JSONText:
    return JSONText(dumps(_entry(await _outcome(server, device.profile, table_id, number))))


@router.put(RESULT, response_model=schema(answers.Ok))
async def adopt_result(
    table_id: TableId, number: Number, body: OldGame, device: Owner, server: Server
) -> answers.Ok:
    """A game from the progress that a browser kept, with the loss and theme of each decision."""
    await server.database.write(adoption.adopt_game, device.profile, Sitting(table_id, number, body.seat))
    if body.marks is not None and (await _outcome(server, device.profile, table_id, number)).unrated == "old":
        marks = [review.Mark(each.loss, each.theme) for each in body.marks]
        await server.database.transact(results.mark, device.profile, table_id, number, marks)
    return {"ok": True}


@router.post(f"{RESULT}/marks", response_model=schema(answers.Entry))
async def mark_result(
    table_id: TableId, number: Number, device: Owner, client: Client, server: Server
) -> Response:
    """The coach goes through the moves that were the person's own choice, unless it has already."""
    outcome = await _outcome(server, device.profile, table_id, number)

    async def marked() -> answers.Entry:
        if outcome.marks is not None:
            return _entry(outcome)
        record, marks = await server.database.read(Store.record, table_id, number), []
        aided = await server.database.read(Store.aided, Sitting(table_id, number, outcome.seat))
        for each in (await run_in_threadpool(review.rounds, record)).values():
            marks += await server.bot_workers.run(client, review.marks, each, outcome.seat, aided)
        return _entry(await server.database.transact(results.mark, device.profile, table_id, number, marks))

    return await patiently(marked())


@router.put(RESULT + "/mistakes/{ply}", response_model=schema(answers.Ok))
async def answer_mistake(
    table_id: TableId, number: Number, ply: int, body: Answer, device: Owner, server: Server
) -> answers.Ok:
    change = partial(practice.drilled, place=(table_id, number, ply), is_fine=body.is_right, now=time.time())
    await server.database.transact(profiles.edit, device.profile, change, True)
    return {"ok": True}


@router.get("/profile/download", response_class=JSONText)
async def download_profile(device: Owner, server: Server) -> Response:
    """All that is kept of a person, with the record of each game."""
    profile = await overview(server, device)
    stored = await server.database.ask(profiles.read, device.profile)

    async def parts() -> AsyncIterator[str]:
        yield f'{{"format":1,"profile":{dumps(profile | {"mistakes": stored.mistakes})},"results":['
        before, comma = None, ""
        while found := await server.database.ask(results.latest, device.profile, before):
            for each in found:
                record = await server.database.read(Store.record, each.table, each.number)
                more = {
                    "accuracy": practice.accuracy_of(each),
                    "record": await run_in_threadpool(record.text),
                }
                yield f"{comma}\n{dumps(vars(each) | more)}"
                before, comma = each.ended_at, ","
        yield "]}\n"

    headers = {"Content-Disposition": 'attachment; filename="bluffhouse.json"'}
    return StreamingResponse(parts(), 200, headers, JSONText.media_type)
