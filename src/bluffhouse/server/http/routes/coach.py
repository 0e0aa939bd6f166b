"""The coach. But for a seat's own hint, it works on what the asker sends, and so has nothing to leak."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import Field

from bluffhouse import records, solver
from bluffhouse.coach import drills, judgement, reading, review, scorepad
from bluffhouse.coach.teacher import TEACHER
from bluffhouse.core import Played, Refusal, games, message, unknown
from bluffhouse.core.names import distinct
from bluffhouse.records import Record
from bluffhouse.records.record import Identity
from bluffhouse.server.http.routes import PAGE_ONLY, Client, JSONText, Server, TableId, Token, answers
from bluffhouse.server.http.routes.bodies import Body, Count, Name, NewTable, Word
from bluffhouse.server.http.routes.cookie import Visitor
from bluffhouse.server.http.routes.patience import patiently, stream
from bluffhouse.server.http.routes.records import download_path
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.live.encoding import dumps
from bluffhouse.server.process.trainer import Training
from bluffhouse.server.storage.store import Store
from bluffhouse.server.tables import lobby
from bluffhouse.server.tables.denied import Denied

router = APIRouter(prefix="/api", tags=[PAGE_ONLY])


class Decision(Body):
    record: str
    ply: Count
    seat: Count
    move: Word | None = None


class Continuation(NewTable):
    record: str


class HouseRules(Body):
    game: Word
    players: Count
    rules: dict[str, object]
    start: bool = False


class Entries(Body):
    game: Word
    rules: dict[str, object]
    names: list[Name] = Field(max_length=16)
    entries: list[Word] = Field(max_length=4000)


async def _parsed(text: str) -> Record:
    return await run_in_threadpool(records.parse, text.encode(errors="replace"))


@router.post("/reviews", response_model=schema(answers.ReviewProgress | review.RoundReview | review.Summary))
async def stream_review(request: Request, client: Client, server: Server) -> Response:
    """The body is a record. Each round queues by itself, so reviews take turns with each other and hints."""
    record = await run_in_threadpool(records.parse, await request.body())
    rounds, bot_workers = await run_in_threadpool(review.rounds, record), server.bot_workers

    def progress(kind: Literal["start", "waiting"] = "waiting") -> answers.ReviewProgress:
        return {"type": kind, "rounds": list(rounds), "compiling": bot_workers.is_compiling}

    async def events() -> AsyncIterator[object]:
        bot_workers.warm_up()
        yield progress("start")
        for is_quick in (True, False):  # Each round comes twice: at a glance, and then checked.
            reviews = []
            for each in rounds.values():
                reviews.append(await bot_workers.run(client, review.review_round, each, is_quick))
                yield {"type": "glance" if is_quick else "round", **vars(reviews[-1])}
        yield {"type": "summary", **vars(await bot_workers.run(client, review.summarise, record, reviews))}

    return stream(events(), progress)


@router.post("/judgements", response_model=schema(answers.Question | answers.Verdict))
async def judge_move(body: Decision, client: Client, server: Server) -> Response:
    """A seat's view after some moves of a record. With a move: its grade, and the record that goes on."""
    record = await _parsed(body.record)
    record = replace(record, moves=record.moves[: body.ply])
    view = (state := await run_in_threadpool(lambda: record.state)).view(body.seat)
    if body.move is None:
        return JSONText(dumps(answers.Question(view=view)))
    move = state.understand(body.seat, body.move)
    onward = replace(record, moves=(*record.moves, Played(body.seat, move)))
    text = None if state.play(body.seat, move).is_over else await run_in_threadpool(onward.text)

    async def judged() -> answers.Verdict:
        return {
            "judgement": await server.bot_workers.run(
                client, judgement.judge, view, move, False, [bot for _, bot in record.players]
            ),
            "record": text,
        }

    return await patiently(judged())


@router.post("/continuations", status_code=201, response_model=schema(answers.Invitation))
async def continue_game(body: Continuation, client: Client, server: Server) -> answers.Invitation:
    """A table that starts where a record ends. Its maker knows the hidden cards, so the rest are bots."""
    record = await _parsed(body.record)
    if body.seats.count(lobby.OPEN) != 1 or len(body.seats) != record.game.players:
        raise Refusal(message("review.one-seat"))
    loaded = lobby.new_table(
        record.game.name, body.seats, record.game.house_rules, server.now, pace=body.pace
    )
    loaded.table.origin = record.position
    loaded.table.opening = tuple((seat, str(move)) for seat, move in record.moves)
    server.limits.tables.spend(client)
    await server.tables.open(loaded, client)
    return {"id": loaded.table.id, "invite": loaded.table.invite}


@router.get("/drills/{theme}", response_model=schema(answers.Position))
async def find_drill(
    theme: str, seed: Annotated[int, Query(ge=0, lt=2**31)], client: Client, server: Server
) -> Response:
    if theme not in drills.THEMES:
        raise unknown("key", theme, drills.THEMES)

    async def position() -> answers.Position:
        state, seat = await server.bot_workers.run(client, drills.position, theme, seed)
        return {"record": Record.of(state).text(), "ply": len(state.history), "seat": seat}

    return await patiently(position())


@router.get("/tables/{id}/hint", response_model=schema(answers.Hint))
async def read_hint(table_id: TableId, token: Token, client: Client, server: Server) -> Response:
    loaded = await server.tables.read(table_id)
    player = loaded.table.holder(token)
    if (seat := loaded.table.seat_of(player.id)) is None or not player.hints:
        raise Denied(403, "no-hints")

    async def hint() -> answers.Hint:
        bots = [each.bot for each in loaded.table.seated()] if loaded.table.status == "playing" else []
        win, advice = await server.bot_workers.run(client, judgement.hint, loaded.state.view(seat), bots)
        return {"win": win, "advice": advice}

    return await patiently(hint())


@router.get("/tables/{id}/reads", response_model=schema(answers.Reads))
async def read_players(
    table_id: TableId, game: Annotated[int, Query(ge=1)], device: Visitor, client: Client, server: Server
) -> Response:
    """The habits shown in a finished game and those before it. Other tables count only for the asker."""
    table = (await server.tables.read(table_id)).table
    if game > table.finished:
        raise Denied(404, "no-game")
    record = await server.database.read(Store.record, table_id, game)
    TEACHER.check(record.game.name)

    async def reads() -> answers.Reads:
        memory = await server.recollection.memory(
            client, table, game, record, [device.profile] if device else []
        )
        return {
            "readings": await server.bot_workers.run(client, reading.readings, record, memory),
            "claims": {seat: (known.lies, known.lies + known.truths) for seat, known in memory.items()},
        }

    return await patiently(reads())


@router.post("/trainings", response_model=schema(Training))
async def train_for_rules(body: HouseRules, server: Server) -> Training:
    """How far the solver is trained for these rules. With `start`, it sets about it."""
    solver.MODEL.check((game := games.configure(body.game, body.players, body.rules)).name)
    if body.start:
        server.trainer.start(game)
    return server.trainer.status(game)


@router.post("/scorepad", response_model=schema(answers.Pad))
def follow_real_game(body: Entries) -> JSONText:
    game = games.configure(body.game, len(body.names), body.rules)
    pad = scorepad.follow(game, body.entries)
    names = distinct(body.names)
    record = Record(game, pad.finished).among([*map(Identity, names)]).text()
    answer: answers.Pad = {
        "table": pad.table,
        "closed": pad.closed,
        "cards": pad.cards,
        "seat": pad.seat,
        "asked": pad.asked,
        "names": names,
        "record": record,
        "download": download_path(record),
    }
    return JSONText(dumps(answer))
