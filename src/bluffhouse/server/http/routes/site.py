"""What the page needs besides a table: the menu, its texts, and links for friends."""

from pathlib import Path

import segno
from fastapi import APIRouter, Request, Response

from bluffhouse import bots, solver
from bluffhouse.coach import board, drills
from bluffhouse.core import games, unknown
from bluffhouse.core.settings import ranges
from bluffhouse.locales import LANGUAGES, all_texts, catalogue
from bluffhouse.server.http.page import boards
from bluffhouse.server.http.routes import PAGE_ONLY, Client, Server, TableId, answers
from bluffhouse.server.http.routes.bodies import Link
from bluffhouse.server.http.routes.callers import is_host
from bluffhouse.server.http.routes.patience import patiently
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.profiles import practice
from bluffhouse.server.profiles.ratings import anchors
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.table import PORTRAITS
from bluffhouse.server.tables.talk import REACTIONS

router = APIRouter(tags=[PAGE_ONLY])


@router.get("/api/games", response_model=schema(answers.Menu))
async def menu(server: Server) -> answers.Menu:
    def entry(name: str, folder: Path) -> answers.MenuEntry:
        game = games.load(name)
        return {
            "name": name,
            "bots": [
                bot for bot in bots.names() if name in solver.MODEL.games() or not bots.needs_solver(bot)
            ],
            "players": list(game.player_counts),
            "rules": game.spell_out(),
            "ranges": ranges(game.rules),
            "presets": dict(game.presets),
            "host_rules": server.settings.default_rules(name),
            "drills": [theme for theme, owner in drills.THEMES.items() if owner == name],
            "positions": board.examples(name) if name in drills.THEMES.values() else {},
            "anchors": {bot: rating.value for bot, rating in anchors(name).items()},
            "ladder": practice.ladder(name) if name in drills.THEMES.values() else {},
            "has_poster": (folder / "poster.svg").is_file(),
        }

    return {
        "games": [entry(*each) for each in boards().items()],
        "solver_bots": [*filter(bots.needs_solver, bots.names())],
        "fewest_decisions": practice.FEWEST_DECISIONS,
        "reactions": REACTIONS,
        "portraits": PORTRAITS,
        "languages": {language: catalogue(language).get("language", language) for language in LANGUAGES},
    }


@router.get("/api/messages/{language}")
async def messages(language: str) -> dict[str, str]:
    if language not in LANGUAGES:
        raise unknown("language", language, LANGUAGES)
    return all_texts(language)


@router.get("/api/tables/{id}/untrained", response_model=schema(list[str]))
async def untrained_bots(table_id: TableId, client: Client, server: Server) -> Response:
    """The bots at a table that were not trained for its house rules."""
    loaded = await server.tables.read(table_id)
    names = sorted({player.bot for player in loaded.table.seated() if player.bot})

    async def untrained() -> list[str]:
        return [name for name in names if not await server.bot_workers.knows(client, name, loaded.state.game)]

    return await patiently(untrained())


@router.get("/api/network", response_model=schema(answers.Addresses))
async def read_network(request: Request, server: Server) -> answers.Addresses:
    network = server.network
    if is_host(request):
        network.follow()
    may_know = is_host(request) or network.public_url
    return {
        "urls": network.urls() if may_know else [],
        "is_host": is_host(request) and not network.public_url,
    }


@router.post("/api/network", response_model=schema(answers.Addresses))
async def open_network(request: Request, server: Server) -> answers.Addresses:
    if server.network.public_url or not is_host(request):
        raise Denied(403, "not-host")
    server.network.open()
    return await read_network(request, server)


@router.post("/api/qr")
def qr_code(link: Link) -> list[str]:
    """A link's QR code, as rows of 0 and 1."""
    code = segno.make_qr(link.url.encode(errors="replace"))
    return ["".join(map(str, row)) for row in code.matrix]
