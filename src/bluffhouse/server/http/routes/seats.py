"""What a person does at a table besides moving: sit down, talk, step away and come back."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Header

from bluffhouse.server.http.routes import PAGE_ONLY, JSONText, Server, TableId, Token, answers
from bluffhouse.server.http.routes.bodies import Handover, NewRemark, NewSeat, Return, SeatChanges, StandIn
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.live.frames import table_frame
from bluffhouse.server.live.shapes import TableFrame
from bluffhouse.server.tables import clocks, handover, lobby, play, talk
from bluffhouse.server.tables.table import LoadedTable, Player

router = APIRouter(prefix="/api/tables/{id}")
RetryKey = Annotated[str | None, Header(alias="idempotency-key")]


async def _act(
    server: Server, table_id: str, token: Token, act: Callable[[LoadedTable, Player], None]
) -> JSONText:
    """Act as a token's holder, and answer with the table as they then see it."""

    def edit(loaded: LoadedTable) -> int:
        act(loaded, player := loaded.table.holder(token))
        return player.id

    return JSONText(table_frame(*await server.tables.change(table_id, edit)))


def _admitted(loaded: LoadedTable, token: str) -> answers.Admission:
    return {"seat": loaded.table.seat_of(loaded.table.holder(token).id), "token": token}


@router.post("/seats", status_code=201, response_model=schema(answers.Admission))
async def sit_down(
    table_id: TableId, body: NewSeat, server: Server, key: RetryKey = None
) -> answers.Admission:
    def join(loaded: LoadedTable) -> str:
        return lobby.join(loaded, body.name, body.invite, key, body.stand_by, body.beside, body.portrait)

    return _admitted(*await server.tables.change(table_id, join))


@router.patch("/me", response_model=schema(TableFrame))
async def change_seat(table_id: TableId, body: SeatChanges, token: Token, server: Server) -> JSONText:
    def change(loaded: LoadedTable, player: Player) -> None:
        lobby.present(loaded.table, player, body.name, body.portrait)
        if body.resigned:
            play.resign(loaded, player)
        if body.stand_in is False:
            clocks.take_back(loaded, loaded.table.player(player.id))
        if body.hints is not None:
            lobby.choose_hints(loaded.table, player, body.hints)
        if body.ready is not None:
            lobby.get_ready(loaded, player, body.ready)

    return await _act(server, table_id, token, change)


@router.post("/stand-ins", response_model=schema(TableFrame))
async def call_stand_in(table_id: TableId, body: StandIn, token: Token, server: Server) -> JSONText:
    return await _act(server, table_id, token, lambda at, player: clocks.call_stand_in(at, player, body.seat))


@router.post("/talk", response_model=schema(TableFrame))
async def say(
    table_id: TableId, body: NewRemark, token: Token, server: Server, key: RetryKey = None
) -> JSONText:
    return await _act(server, table_id, token, lambda at, who: talk.say(at, who, body.claim, body.text, key))


@router.post("/handovers", status_code=201, tags=[PAGE_ONLY], response_model=schema(answers.HandoverCode))
async def offer_handover(
    table_id: TableId, token: Token, server: Server, leave: bool = False
) -> answers.HandoverCode:
    _, code = await server.tables.change(table_id, lambda at: handover.offer(at, token, leave))
    return {"code": code}


@router.post("/devices", status_code=201, tags=[PAGE_ONLY], response_model=schema(answers.Admission))
async def accept_handover(
    table_id: TableId, body: Handover, server: Server, key: RetryKey = None
) -> answers.Admission:
    return _admitted(
        *await server.tables.change(table_id, lambda at: handover.accept(at, body.code, key, body.beside))
    )


@router.post("/returns", tags=[PAGE_ONLY], response_model=schema(answers.Ok))
async def undo_dismissal(table_id: TableId, body: Return, server: Server) -> answers.Ok:
    await server.tables.change(table_id, lambda at: lobby.bring_back(at.table, body.player, body.invite))
    return {"ok": True}
