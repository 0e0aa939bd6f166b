"""The server, put together."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocketClose

from bluffhouse.server import chores
from bluffhouse.server.audience import Audience
from bluffhouse.server.database import connect
from bluffhouse.server.guard import Guard
from bluffhouse.server.house import House
from bluffhouse.server.limits import Limits
from bluffhouse.server.network import Network
from bluffhouse.server.routes import Services, coach, errors, health, live, records, seats, site, tables
from bluffhouse.server.settings import Settings
from bluffhouse.server.store import Store
from bluffhouse.server.thinking import Thinker


def create_app(settings: Settings, network: Network) -> FastAPI:
    house, thinker, limits = House(Store(connect(settings.db))), Thinker(), Limits(settings.allowance)
    services = Services(house, Audience(house, thinker), thinker, network, limits, settings)
    app = FastAPI(
        title="Bluffhouse",
        version=version("bluffhouse"),
        lifespan=lambda _: chores.running(services),
        responses=errors.DESCRIPTION,
        docs_url=None,  # FastAPI's documentation pages load from another site.
        redoc_url=None,
    )
    app.state.services = services
    for module in (
        seats,
        tables,
        live,
        records,
        coach,
        site,
        health,
    ):  # Routes are tried in order: moves first.
        app.include_router(module.router)
    errors.answer_errors(app)
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise.
    app.mount("/", Page(directory=Path(__file__).parents[1] / "web", html=True), "page")
    app.add_middleware(Guard, limits)
    return app


class Page(StaticFiles):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A socket that matches no route lands here too."""
        await (super().__call__ if scope["type"] == "http" else WebSocketClose())(scope, receive, send)
