"""The daily puzzle, and a person's answer to it."""

from datetime import UTC, date, datetime
from functools import partial

from fastapi import APIRouter, Response

from bluffhouse.coach import daily
from bluffhouse.coach.teacher import TEACHER
from bluffhouse.core import games
from bluffhouse.records import Record
from bluffhouse.server.http.routes import PAGE_ONLY, Client, Server, answers
from bluffhouse.server.http.routes.bodies import Answer
from bluffhouse.server.http.routes.cookie import Owner
from bluffhouse.server.http.routes.patience import patiently
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.profiles import practice
from bluffhouse.server.storage import profiles
from bluffhouse.server.tables.denied import Denied

router = APIRouter(prefix="/api", tags=[PAGE_ONLY])


def _today(game: str, day: date) -> str:
    """Each person goes by their own calendar, which is at most a day from that of Greenwich."""
    if abs((day - datetime.now(UTC).date()).days) > 1:
        raise Denied(404, "not-today", day=str(day))
    TEACHER.check(name := games.find(game).name)
    return name


@router.get("/puzzles/{game}/{day}", response_model=schema(answers.Position))
async def read_puzzle(game: str, day: date, client: Client, server: Server) -> Response:
    name = _today(game, day)

    async def position() -> answers.Position:
        state, seat = await server.bot_workers.run(client, daily.puzzle, name, day)
        return {"record": Record.of(state).text(), "ply": len(state.history), "seat": seat}

    return await patiently(position())


@router.put("/profile/puzzles/{game}/{day}", response_model=schema(answers.Ok))
async def answer_puzzle(game: str, day: date, body: Answer, device: Owner, server: Server) -> answers.Ok:
    change = partial(practice.puzzled, game=_today(game, day), day=day, is_solved=body.is_right)
    await server.database.transact(profiles.edit, device.profile, change, True)
    return {"ok": True}
