"""Records and replays of games, and the scorepad."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from bluffhouse.records import Record
from bluffhouse.server.actions import answers, records
from bluffhouse.server.http.bodies import ScorepadEntries
from bluffhouse.server.http.parameters import PAGE_ONLY, Server, TableId
from bluffhouse.server.http.responses import JSONAnswer
from bluffhouse.server.http.schemas import schema

router = APIRouter(prefix="/api")
GameNumber = Annotated[int | None, Query(ge=1, lt=2**31, description="From 1. Default: the latest.")]


class RecordFile(Response):
    """An answer that is a record, as TOML."""

    media_type = "application/toml; charset=utf-8"


def _as_download(record: Record) -> Response:
    """Answer with a record as a file to save."""
    headers = {"Content-Disposition": f'attachment; filename="{record.game.name}.toml"'}
    return RecordFile(record.text(), headers=headers)


@router.get("/tables/{id}/record", response_class=RecordFile)
async def read_record(table_id: TableId, server: Server, game: GameNumber = None) -> Response:
    """Get one of a table's games as a record, up to its last finished round."""
    return await run_in_threadpool(_as_download, await records.read_record(server, table_id, game))


@router.get("/record", tags=[PAGE_ONLY], response_class=RecordFile)
def download_record(packed: str) -> Response:
    """Get the record that is packed into this very address."""
    return _as_download(records.unpack_record(packed))


@router.get("/tables/{id}/replay", tags=[PAGE_ONLY], response_model=schema(answers.Replay))
async def read_replay(table_id: TableId, server: Server, game: GameNumber = None) -> JSONAnswer:
    """Get every step of one of a table's games, up to its last finished round."""
    return await run_in_threadpool(JSONAnswer, await records.replay_game(server, table_id, game))


@router.post("/replays", tags=[PAGE_ONLY], response_model=schema(answers.Replay))
async def replay_file(request: Request) -> JSONAnswer:
    """Get every step of the game in a record. The body is the record, as it is on disk."""
    data = await request.body()
    return await run_in_threadpool(lambda: JSONAnswer(records.replay_file(data)))


@router.post("/scorepad", tags=[PAGE_ONLY], response_model=schema(answers.Pad))
def follow_real_game(body: ScorepadEntries) -> JSONAnswer:
    """Get the table of a real game after all that has been tapped in, and what to enter next."""
    return JSONAnswer(records.follow_real_game(body.game, body.rules, body.names, body.entries))
