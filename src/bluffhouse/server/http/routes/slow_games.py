"""Choosing a move ahead, and agreeing to pause."""

from fastapi import APIRouter

from bluffhouse.server.actions import slow_games
from bluffhouse.server.http.bodies import PauseWish, Premove
from bluffhouse.server.http.parameters import Server, TableId, TokenHolder
from bluffhouse.server.http.responses import JSONAnswer
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.live.shapes import TableFrame

router = APIRouter(prefix="/api/tables/{id}")


@router.put("/premove", response_model=schema(TableFrame))
async def choose_premove(table_id: TableId, body: Premove, caller: TokenHolder, server: Server) -> JSONAnswer:
    """Choose one's next move in secret. When the turn comes, the first legal one of these moves is made."""
    return JSONAnswer(await slow_games.choose_premove(server, caller, table_id, body.moves, body.turn))


@router.put("/pause", response_model=schema(TableFrame))
async def wish_for_pause(
    table_id: TableId, body: PauseWish, caller: TokenHolder, server: Server
) -> JSONAnswer:
    """Ask for a pause or agree to it, or else turn it down or end it."""
    return JSONAnswer(await slow_games.wish_for_pause(server, caller, table_id, body.wanted))
