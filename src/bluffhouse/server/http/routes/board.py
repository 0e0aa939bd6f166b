"""The analysis board and the cheat sheets. They work on what the asker sends, and never on a table."""

from itertools import pairwise
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import Field

from bluffhouse import records
from bluffhouse.coach import board, cheat_sheets
from bluffhouse.coach.teacher import TEACHER
from bluffhouse.core import CHANCE, State, games, positions
from bluffhouse.server.http.routes import PAGE_ONLY, Client, JSONText, Server, answers
from bluffhouse.server.http.routes.bodies import Body, Count, Word
from bluffhouse.server.http.routes.patience import patiently
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.live.encoding import dumps

router = APIRouter(prefix="/api", tags=[PAGE_ONLY])
Moves = Annotated[list[Word], Field(max_length=400)]


class Lock(Body):
    moves: Moves
    mix: dict[Word, Annotated[float, Field(ge=0, le=100)]]


class Board(Body):
    """A position decides the game and the number of players."""

    game: Word
    players: Count
    rules: dict[str, object] = Field(default_factory=dict)
    position: str | None = None
    moves: Moves = Field(default=[])
    at: Count = 0
    rivals: list[Word | None] = Field(default=[], max_length=16)
    locks: list[Lock] = Field(default=[], max_length=8)


class Moment(Body):
    record: str
    ply: Count


def _opened(body: Board) -> tuple[list[State], board.Supposition]:
    """Every state of the line, once all that was sent is known to be possible."""
    name, players = body.game, body.players
    if body.position is not None:
        name, players = (parsed := positions.parse(body.position)).game, len(parsed.seats)
    TEACHER.check((game := games.configure(name, players, body.rules)).name)
    start = game.start_at(body.position)
    locks = [board.lock(board.line(start, each.moves)[-1], each.mix) for each in body.locks]
    rivals = {seat: name for seat, name in zip(game.seats, body.rivals, strict=False) if name}
    return board.line(start, body.moves), board.Supposition(rivals, locks)


@router.post("/boards", response_model=schema(answers.Opening))
def open_board(body: Moment) -> answers.Opening:
    """The round of a record that has a move."""
    start, moves, at = board.opened(records.parse(body.record.encode(errors="replace")), body.ply)
    game = start.game
    return {
        "game": game.name,
        "players": game.players,
        "rules": game.house_rules,
        "position": start.position,
        "moves": moves,
        "at": at,
    }


@router.post("/lines", response_model=schema(answers.Line))
def follow_line(body: Board) -> JSONText:
    states = _opened(body)[0]
    state = states[: body.at + 1][-1]
    line: answers.Line = {
        "view": board.mover_view(state),
        "before": states[max(len(state.history) - 1, 0)].view(None),
        "history": [
            next(each for each in reversed(after.history) if each.seat == before.to_move[0])
            for before, after in pairwise(states)
        ],
        "cards": {state.holder(at): state.history[at].move.number for at in state.hidden},
        "outcomes": dict(state.chance_outcomes()) if CHANCE in state.to_move else {},
        "origin": state.origin,
        "position": state.position,
    }
    return JSONText(dumps(line))


@router.post("/strategies", response_model=schema(board.Strategies))
async def solve_board(body: Board, client: Client, server: Server) -> Response:
    states, supposed = _opened(body)

    view = board.mover_view(states[: body.at + 1][-1])
    return await patiently(server.bot_workers.run(client, board.strategies, view, supposed))


@router.get("/games/{game}/cheat-sheets", response_model=schema(answers.CheatSheets))
def read_cheat_sheets(game: str) -> answers.CheatSheets:
    return {"sheets": cheat_sheets.shipped(game)}
