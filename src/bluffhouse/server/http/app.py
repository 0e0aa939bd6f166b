"""The server, put together."""

from importlib.metadata import version

from fastapi import FastAPI

from bluffhouse.server import chores
from bluffhouse.server.guard import Guard
from bluffhouse.server.network import Network
from bluffhouse.server.page import Page
from bluffhouse.server.routes import coach, errors, health, live, moves, records, seats, site, tables
from bluffhouse.server.services import Services
from bluffhouse.server.settings import Settings


def create_app(settings: Settings, network: Network) -> FastAPI:
    services = Services(settings, network)
    app = FastAPI(
        title="Bluffhouse",
        version=version("bluffhouse"),
        lifespan=lambda _: chores.running(services),
        responses=errors.DESCRIPTION,
        docs_url=None,  # FastAPI's documentation pages load from another site.
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # Its spans would name tables.
    )
    app.state.services = services
    for module in (moves, seats, tables, live, records, coach, site, health):
        app.include_router(module.router)
    errors.answer_errors(app)
    app.mount("/", Page(), "page")
    app.add_middleware(Guard, services)
    return app
