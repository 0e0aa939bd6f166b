"""The server, put together and run."""

import asyncio
import logging
import mimetypes
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

import uvicorn
from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from bluffhouse.core import Game
from bluffhouse.server.audience import Audience
from bluffhouse.server.database import connect
from bluffhouse.server.due import DueWork
from bluffhouse.server.guard import Guard
from bluffhouse.server.house import House
from bluffhouse.server.network import Network
from bluffhouse.server.routes import Services, records, seats, site, tables
from bluffhouse.server.routes.errors import answer_errors
from bluffhouse.server.store import Store
from bluffhouse.server.thinking import Thinker

log = logging.getLogger(__name__)
POLL_SECONDS = 0.5
MAX_FRAME_BYTES = 4096


def create_app(db: str, network: Network, host_rules: Game | None = None) -> FastAPI:
    house, thinker = House(Store(connect(db))), Thinker()
    audience, due = Audience(house, thinker), DueWork(house, thinker)

    async def poll() -> None:
        while True:
            try:
                await due.catch_up()
                await audience.catch_up()
            except Exception:
                log.exception("The database could not be read, and will be tried again.")
            await asyncio.sleep(POLL_SECONDS)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        polling = asyncio.create_task(poll())
        yield
        polling.cancel()
        due.close()
        thinker.close()
        house.close()

    # FastAPI's documentation pages load from another site, so only the description itself is served.
    app = FastAPI(
        title="Bluffhouse", version=version("bluffhouse"), lifespan=lifespan, docs_url=None, redoc_url=None
    )
    app.state.services = Services(house, audience, thinker, network, host_rules)
    for module in (tables, seats, records, site):
        app.include_router(module.router)
    answer_errors(app)
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise.
    app.mount("/", StaticFiles(directory=Path(__file__).parents[1] / "web", html=True))
    app.add_middleware(GZipMiddleware, minimum_size=600, compresslevel=6)
    app.add_middleware(Guard)
    return app


class WebServer(uvicorn.Server):
    """A server that can take on more addresses while it runs."""

    def __init__(self, app: FastAPI, on_ready: Callable[[], object] = lambda: None) -> None:
        super().__init__(
            uvicorn.Config(
                app,
                log_level="warning",
                access_log=False,
                ws_max_size=MAX_FRAME_BYTES,
                timeout_graceful_shutdown=3,
            )
        )
        self._on_ready = on_ready
        app.state.services.network.serve = self._serve_too

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def _serve_too(self, listener: socket.socket) -> None:
        def protocol() -> asyncio.Protocol:
            kind: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
            return kind(config=self.config, server_state=self.server_state, app_state=self.lifespan.state)

        self.servers.append(await asyncio.get_running_loop().create_server(protocol, sock=listener))
