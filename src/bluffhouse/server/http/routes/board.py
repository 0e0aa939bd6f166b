"""The analysis board."""

from fastapi import APIRouter, Request, Response

from bluffhouse.coach.board import Strategies
from bluffhouse.server.actions import answers, board
from bluffhouse.server.http.bodies import Board, Moment
from bluffhouse.server.http.parameters import PAGE_ONLY, Anyone, Server
from bluffhouse.server.http.responses import JSONAnswer
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.http.slow_answers import slow_json

router = APIRouter(prefix="/api", tags=[PAGE_ONLY])


def _setup(body: Board) -> board.BoardSetup:
    """Give a board that has been sent in the form that the actions take."""
    locks = [board.Lock(each.moves, each.mix) for each in body.locks]
    return board.BoardSetup(**body.model_dump(exclude={"locks"}), locks=locks)


@router.post("/boards", response_model=schema(answers.Opening))
def open_board(body: Moment) -> JSONAnswer:
    """Get the set-up of a board for one moment of a record."""
    return JSONAnswer(board.open_board(body.record, body.ply))


@router.post("/lines", response_model=schema(answers.Line))
def follow_line(body: Board) -> JSONAnswer:
    """Get the table at a board's chosen move."""
    return JSONAnswer(board.follow_line(_setup(body)))


@router.post("/strategies", response_model=schema(Strategies))
async def solve_board(body: Board, request: Request, caller: Anyone, server: Server) -> Response:
    """Get the solver's whole strategy at a board's chosen move."""
    return await slow_json(request, await board.solve_board(server, caller, _setup(body)))
