"""The server, put together."""

from importlib.metadata import version

from fastapi import FastAPI

from bluffhouse.server.http.guard import Guard
from bluffhouse.server.http.network import Network
from bluffhouse.server.http.page import Page
from bluffhouse.server.http.routes import (
    board,
    coach,
    errors,
    health,
    history,
    live,
    moves,
    profile,
    puzzles,
    records,
    seats,
    site,
    tables,
)
from bluffhouse.server.process import background
from bluffhouse.server.process.services import Services
from bluffhouse.server.process.settings import Settings


def create_app(settings: Settings, network: Network) -> FastAPI:
    services = Services(settings, network)
    app = FastAPI(
        title="Bluffhouse",
        version=version("bluffhouse"),
        lifespan=lambda _: background.running(services),
        responses=errors.DESCRIPTION,
        docs_url=None,  # FastAPI's documentation pages load from another site.
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # Its spans would name tables.
    )
    app.state.services = services
    for module in (
        moves,
        seats,
        tables,
        live,
        records,
        coach,
        board,
        profile,
        history,
        puzzles,
        site,
        health,
    ):
        app.include_router(module.router)
    errors.answer_errors(app)
    app.mount("/", Page(), "page")
    app.add_middleware(Guard, services)
    return app
