"""Making a move: the request that a server spends its time on."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from pydantic import ValidationError

from bluffhouse.core import Refusal
from bluffhouse.core.moves import understand
from bluffhouse.server import clocks, play
from bluffhouse.server.denied import Denied
from bluffhouse.server.frames import table_frame
from bluffhouse.server.routes import JSONText, Server, TableId, Token, services_of, token_of
from bluffhouse.server.routes.bodies import NewMove
from bluffhouse.server.routes.errors import DESCRIPTION
from bluffhouse.server.store import Store
from bluffhouse.server.table import Sitting


class Shortcut(APIRoute):
    """FastAPI takes longer to gather a move's arguments than the rules take to play it.

    So a well-formed request goes straight to `make_move`. FastAPI still describes it, and refuses any other.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        long_way = super().get_route_handler()

        async def handle(request: Request) -> Response:
            if request.headers.get("content-type") != "application/json":
                return await long_way(request)
            try:
                body = NewMove.model_validate_json(await request.body())
            except ValidationError:
                return await long_way(request)
            table_id = request.path_params["id"]
            return await make_move(table_id, body, await token_of(request), await services_of(request))

        return handle


router = APIRouter(route_class=Shortcut, responses=DESCRIPTION)


@router.post("/api/tables/{id}/moves")
async def make_move(table_id: TableId, body: NewMove, token: Token, server: Server) -> JSONText:
    def move(sitting: Sitting) -> int:
        clocks.take_back(sitting, player := sitting.table.holder(token))
        play.move(sitting, player, body.move, body.turn)
        return player.id

    try:
        return JSONText(server.audience.just_shown(*await server.house.change(table_id, move)))
    except Refusal:  # It may be the repeat of a move that is stored, whose answer was lost.
        sitting = await server.house.read(table_id)
        player = sitting.table.holder(token)
        made = await server.clerk.read(Store.move_made, table_id, body.turn, player.id)
        if made is None:
            raise
        again = understand(body.move, [made.verb])
        if again is None or again.numbers != made.numbers:
            raise Denied(409, "moved") from None
        return JSONText(table_frame(sitting, player.id))
