"""Records and replays of games, and house rules from a file."""

from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from bluffhouse import records
from bluffhouse.records import Record
from bluffhouse.server.frames import replay
from bluffhouse.server.routes import PAGE_ONLY, JSONText, Server, TableId
from bluffhouse.server.store import Store

router = APIRouter(prefix="/api")
GameNumber = Annotated[int | None, Query(ge=1, lt=2**31, description="From 1. Default: the latest.")]


async def _public_record(server: Server, table_id: str, number: int | None) -> Record:
    """A game up to its last finished round."""
    sitting = await server.house.read(table_id)
    if not (number := number or sitting.table.games):
        return Record(sitting.state.game, ())
    record = await server.clerk.read(Store.record, table_id, number)
    return await run_in_threadpool(lambda: replace(record, moves=record.moves[: record.state.settled]))


@router.get("/tables/{id}/record")
async def read_record(table_id: TableId, server: Server, game: GameNumber = None) -> Response:
    record = await _public_record(server, table_id, game)
    text = await run_in_threadpool(record.text)
    headers = {"Content-Disposition": f'attachment; filename="{record.game.name}.toml"'}
    return Response(text, media_type="application/toml; charset=utf-8", headers=headers)


@router.get("/tables/{id}/replay", tags=[PAGE_ONLY])
async def read_replay(table_id: TableId, server: Server, game: GameNumber = None) -> JSONText:
    return JSONText(await run_in_threadpool(replay, await _public_record(server, table_id, game)))


@router.post("/replays", tags=[PAGE_ONLY])
async def replay_file(request: Request) -> JSONText:
    """The body is a record, as it is on disk."""
    data = await request.body()
    return JSONText(await run_in_threadpool(lambda: replay(records.parse(data))))


@router.post("/games/{game}/rules", tags=[PAGE_ONLY])
async def read_rules_file(game: str, request: Request) -> dict[str, Any]:
    """The body is a file of house rules."""
    return (await run_in_threadpool(records.parse_rules, await request.body(), game)).house_rules
