"""Making a table, reading it, and changing what is played there."""

from fastapi import APIRouter, Request

from bluffhouse.core import games
from bluffhouse.server.http.routes import Client, JSONText, Server, TableId, Token, answers
from bluffhouse.server.http.routes.bodies import NewTable, TableChanges
from bluffhouse.server.http.routes.callers import is_host
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.live.frames import table_frame
from bluffhouse.server.live.shapes import TableFrame
from bluffhouse.server.tables import lobby, play
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.table import LoadedTable

router = APIRouter(prefix="/api/tables")


@router.post("", status_code=201, response_model=schema(answers.Invitation))
async def create_table(
    body: NewTable, request: Request, client: Client, server: Server
) -> answers.Invitation:
    rules = server.settings.default_rules(games.find(body.game).name) if body.rules is None else body.rules
    settings = body.model_dump(include={"clock", "grace", "pace", "wait"})
    loaded = lobby.new_table(body.game, body.seats, rules, server.now, **settings)
    server.limits.tables.spend(client)
    await server.tables.open(loaded, client)
    table = loaded.table
    if table.wait and is_host(request):
        server.network.invitation = f"#/t/{table.id}/{table.invite}"
        server.network.tell_host()
    return {"id": table.id, "invite": table.invite}


@router.get("/{id}", response_model=schema(TableFrame))
async def read_table(table_id: TableId, token: Token, server: Server) -> JSONText:
    loaded = await server.tables.read(table_id)
    return JSONText(table_frame(loaded, None if token is None else loaded.table.holder(token).id))


@router.patch("/{id}", response_model=schema(TableFrame))
async def change_table(table_id: TableId, body: TableChanges, token: Token, server: Server) -> JSONText:
    def change(loaded: LoadedTable) -> int:
        table = loaded.table
        player = table.holder(token)
        if table.status == "playing" and table.seat_of(player.id) is None:
            raise Denied(403, "no-seat")
        if body.version not in (None, table.version):
            raise Denied(409, "stale")
        adjustable = {"clock", "grace", "pace", "skip", "chat"}
        play.adjust(loaded, body.model_dump(include=adjustable, exclude_unset=True))
        if body.dismiss is not None:
            lobby.dismiss(table, body.dismiss)
        if setup := body.model_dump(include={"game", "rules", "seats", "leader"}, exclude_none=True):
            lobby.arrange(loaded, **setup)
        return player.id

    return JSONText(table_frame(*await server.tables.change(table_id, change)))
