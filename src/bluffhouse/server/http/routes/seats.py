"""What a person does at a table: sit down, move, talk, step away, and take the seat elsewhere."""

from fastapi import APIRouter

from bluffhouse.server.actions import answers, moves, seats
from bluffhouse.server.http.bodies import Handover, NewMove, NewRemark, NewSeat, Return, SeatChanges, StandIn
from bluffhouse.server.http.cookie import BrowsersDevice
from bluffhouse.server.http.parameters import PAGE_ONLY, Anyone, RetryKey, Server, TableId, TokenHolder
from bluffhouse.server.http.responses import OK, JSONAnswer
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.live.shapes import TableFrame

router = APIRouter(prefix="/api/tables/{id}")


@router.post("/moves", response_model=schema(TableFrame))
async def make_move(table_id: TableId, body: NewMove, caller: TokenHolder, server: Server) -> JSONAnswer:
    """Make a move. The answer comes once it is stored, and the same request can safely be sent again."""
    return JSONAnswer(await moves.make_move(server, caller, table_id, body.move, body.turn, body.hinted))


@router.post("/seats", status_code=201, response_model=schema(answers.Admission))
async def sit_down(
    table_id: TableId,
    body: NewSeat,
    caller: Anyone,
    device: BrowsersDevice,
    server: Server,
    key: RetryKey = None,
) -> JSONAnswer:
    """Join a table with its invite, and get the token of a seat."""
    admission = await seats.sit_down(server, caller, table_id, retry_key=key, device=device, **dict(body))
    return JSONAnswer(admission, 201)


@router.patch("/me", response_model=schema(TableFrame))
async def change_seat(
    table_id: TableId, body: SeatChanges, caller: TokenHolder, device: BrowsersDevice, server: Server
) -> JSONAnswer:
    """Get ready, take the seat back, resign, or change one's hints, name or portrait."""
    return JSONAnswer(await seats.change_own_seat(server, caller, table_id, device=device, **dict(body)))


@router.post("/stand-ins", response_model=schema(TableFrame))
async def call_stand_in(table_id: TableId, body: StandIn, caller: TokenHolder, server: Server) -> JSONAnswer:
    """Ask for a bot to play one's own seat, or a seat that keeps the table waiting."""
    return JSONAnswer(await seats.ask_for_stand_in(server, caller, table_id, body.seat))


@router.post("/talk", response_model=schema(TableFrame))
async def say(
    table_id: TableId, body: NewRemark, caller: TokenHolder, server: Server, key: RetryKey = None
) -> JSONAnswer:
    """Say a one-tap claim, or a line of chat, to the table."""
    return JSONAnswer(await seats.say(server, caller, table_id, body.claim, body.text, key))


@router.post("/handovers", status_code=201, tags=[PAGE_ONLY], response_model=schema(answers.HandoverCode))
async def offer_handover(
    table_id: TableId, caller: TokenHolder, server: Server, leave: bool = False
) -> JSONAnswer:
    """Get the code of a private link that takes one's seat to another device."""
    return JSONAnswer(await seats.offer_handover(server, caller, table_id, leave), 201)


@router.post("/devices", status_code=201, tags=[PAGE_ONLY], response_model=schema(answers.Admission))
async def accept_handover(
    table_id: TableId, body: Handover, device: BrowsersDevice, server: Server, key: RetryKey = None
) -> JSONAnswer:
    """Trade the code of a private link for a token of its seat."""
    return JSONAnswer(await seats.accept_handover(server, table_id, body.code, key, body.beside, device), 201)


@router.post("/returns", tags=[PAGE_ONLY], response_model=schema(answers.Ok))
async def undo_dismissal(table_id: TableId, body: Return, server: Server) -> JSONAnswer:
    """Bring back someone who has just been removed from the table."""
    await seats.undo_dismissal(server, table_id, body.player, body.invite)
    return JSONAnswer(OK)
