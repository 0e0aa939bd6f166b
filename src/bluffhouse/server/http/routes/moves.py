"""Making a move: the request that a server spends its time on.

FastAPI only describes this route. It would take longer to get a move here than the rules take to play it,
so the guard hands each one to `receive_move`.
"""

from typing import cast

from fastapi import APIRouter
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import ValidationError
from starlette.types import Scope

from bluffhouse.core import Refusal
from bluffhouse.core.moves import understand
from bluffhouse.server.http.routes import JSONText, Server, TableId, Token, bearer
from bluffhouse.server.http.routes.bodies import NewMove
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.live.frames import table_frame
from bluffhouse.server.live.shapes import TableFrame
from bluffhouse.server.process.services import Services
from bluffhouse.server.storage.store import Store
from bluffhouse.server.tables import clocks, play
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.table import LoadedTable

router = APIRouter()


@router.post("/api/tables/{id}/moves", response_model=schema(TableFrame))
async def make_move(table_id: TableId, body: NewMove, token: Token, server: Server) -> JSONText:
    def move(loaded: LoadedTable) -> int:
        clocks.take_back(loaded, player := loaded.table.holder(token))
        play.move(loaded, player, body.move, body.turn, body.hinted)
        return player.id

    try:
        return JSONText(server.sockets.just_shown(*await server.tables.change(table_id, move)))
    except Refusal:  # It may be the repeat of a move that is stored, whose answer was lost.
        loaded = await server.tables.read(table_id)
        player = loaded.table.holder(token)
        made = await server.database.read(Store.move_made, table_id, body.turn, player.id)
        if made is None:
            raise
        again = understand(body.move, [made.verb])
        if again is None or again.numbers != made.numbers:
            raise Denied(409, "moved") from None
        return JSONText(table_frame(loaded, player.id))


ROUTE = cast(APIRoute, router.routes[0])


async def receive_move(scope: Scope, data: bytes, table_id: str, server: Services) -> JSONText:
    scope["route"], headers = ROUTE, dict(scope["headers"])
    is_json = headers.get(b"content-type", b"").partition(b";")[0].strip().lower().endswith(b"json")
    try:
        body = NewMove.model_validate_json(data) if is_json else NewMove.model_validate(data)
    except ValidationError as error:
        raise RequestValidationError(
            [{**each, "loc": ("body", *each["loc"])} for each in error.errors()]
        ) from None
    return await make_move(
        table_id, body, bearer(headers.get(b"authorization", b"").decode("latin-1")), server
    )
