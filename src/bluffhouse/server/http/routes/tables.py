"""Making a table, reading it, and changing what is played there."""

from fastapi import APIRouter, Request

from bluffhouse.server.actions import answers, tables
from bluffhouse.server.http.bodies import Continuation, NewTable, TableChanges
from bluffhouse.server.http.callers import is_host
from bluffhouse.server.http.parameters import PAGE_ONLY, Anyone, Server, TableId, TokenHolder
from bluffhouse.server.http.responses import JSONAnswer
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.live.shapes import TableFrame

router = APIRouter(prefix="/api")


@router.post("/tables", status_code=201, response_model=schema(answers.Invitation))
async def create_table(body: NewTable, request: Request, caller: Anyone, server: Server) -> JSONAnswer:
    """Make a table, and get the secrets with which to watch it and to sit down."""
    return JSONAnswer(await tables.create_table(server, caller, is_host=is_host(request), **dict(body)), 201)


@router.post("/continuations", status_code=201, tags=[PAGE_ONLY], response_model=schema(answers.Invitation))
async def continue_game(body: Continuation, caller: Anyone, server: Server) -> JSONAnswer:
    """Make a table at which one person plays on against bots, from where a record ends."""
    return JSONAnswer(await tables.continue_game(server, caller, body.record, body.seats, body.pace), 201)


@router.get("/tables/{id}", response_model=schema(TableFrame))
async def read_table(table_id: TableId, caller: TokenHolder, server: Server) -> JSONAnswer:
    """Get a table as the token's seat sees it, or without a token as a spectator does."""
    return JSONAnswer(await tables.read_table(server, caller, table_id))


@router.patch("/tables/{id}", response_model=schema(TableFrame))
async def change_table(
    table_id: TableId, body: TableChanges, caller: TokenHolder, server: Server
) -> JSONAnswer:
    """Change a table's game, rules, seats or settings."""
    return JSONAnswer(
        await tables.change_table(server, caller, table_id, **body.model_dump(exclude_unset=True))
    )
