"""Records and replays of games, and house rules from a file."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from typing import Annotated, cast

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from bluffhouse import records
from bluffhouse.core import Refusal, View, games, message
from bluffhouse.core.events import Event
from bluffhouse.core.names import distinct
from bluffhouse.core.plain import plain
from bluffhouse.records import Record
from bluffhouse.records.files import MAX_BYTES
from bluffhouse.server.http.routes import PAGE_ONLY, JSONText, Server, TableId, answers
from bluffhouse.server.http.routes.bodies import Setup
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.live.encoding import dumps
from bluffhouse.server.storage.store import Store
from bluffhouse.server.tables.table import Table

router = APIRouter(prefix="/api")
GameNumber = Annotated[int | None, Query(ge=1, lt=2**31, description="From 1. Default: the latest.")]


async def _public_record(server: Server, table_id: str, number: int | None) -> Record:
    """A game up to its last finished round."""
    loaded = await server.tables.read(table_id)
    if not (number := number or loaded.table.games):
        return Record(loaded.state.game, ())
    record = await server.database.read(Store.record, table_id, number)
    return await run_in_threadpool(lambda: replace(record, moves=record.moves[: record.state.settled]))


def download_path(record: str) -> str:
    """An address that holds a whole record, since a browser inside another app downloads nothing else."""
    return f"api/record?packed={urlsafe_b64encode(zlib.compress(record.encode())).decode()}"


class RecordFile(Response):
    media_type = "application/toml; charset=utf-8"


def _file(record: Record) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{record.game.name}.toml"'}
    return RecordFile(record.text(), headers=headers)


def _replay(record: Record, table: Table | None = None) -> JSONText:
    states, events = [record.start], [list[Event]()]
    for played in record.moves:
        state, told = states[-1].step(*played)
        states.append(state)
        events.append(told)
    seated = table.named_in(record) if table else [None for _ in record.players]
    names = distinct(player.name for player in record.players)
    replay: answers.Replay = {
        "record": (text := record.text()),
        "download": download_path(text),
        "players": [
            {"name": name, "bot": bot, "portrait": player.portrait if player else None}
            for name, (_, bot), player in zip(names, record.players, seated, strict=True)
        ],
        "colours": [player.colour if player else None for player in seated],
        "history": states[-1].view(None).history,
        "steps": [cast(View, plain(state.view(None)) | {"history": ()}) for state in states],
        "events": events,
    }
    return JSONText(dumps(replay))


@router.get("/tables/{id}/record", response_class=RecordFile)
async def read_record(table_id: TableId, server: Server, game: GameNumber = None) -> Response:
    return await run_in_threadpool(_file, await _public_record(server, table_id, game))


@router.get("/record", tags=[PAGE_ONLY], response_class=RecordFile)
def download_record(packed: str) -> Response:
    try:
        data = zlib.decompressobj().decompress(urlsafe_b64decode(packed), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise Refusal(message("lost.no-record")) from None
    return _file(records.parse(data))


@router.get("/tables/{id}/replay", tags=[PAGE_ONLY], response_model=schema(answers.Replay))
async def read_replay(table_id: TableId, server: Server, game: GameNumber = None) -> JSONText:
    record = await _public_record(server, table_id, game)
    return await run_in_threadpool(_replay, record, (await server.tables.read(table_id, 0)).table)


@router.post("/replays", tags=[PAGE_ONLY], response_model=schema(answers.Replay))
async def replay_file(request: Request) -> JSONText:
    """The body is a record, as it is on disk."""
    data = await request.body()
    return await run_in_threadpool(lambda: _replay(records.parse(data)))


@router.post("/games/{game}/rules", tags=[PAGE_ONLY])
async def read_rules_file(game: str, request: Request) -> dict[str, object]:
    """The body is a file of house rules."""
    return (await run_in_threadpool(records.parse_rules, await request.body(), game)).house_rules


@router.post("/games/{game}/checks", tags=[PAGE_ONLY])
async def check_rules(game: str, body: Setup) -> dict[str, object]:
    """House rules in full, or the reason why they cannot be played."""
    return games.configure(game, body.players, body.rules).spell_out()
