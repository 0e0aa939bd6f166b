"""What a supervisor, a load balancer and Prometheus ask."""

import asyncio
import ipaddress

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bluffhouse.server.http.routes import Server, answers
from bluffhouse.server.http.routes.callers import is_relayed
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.storage.store import Store
from bluffhouse.server.tables.denied import Denied

router = APIRouter()
READY_SECONDS = 2


@router.get("/healthz", response_model=schema(answers.Ok))
async def health() -> answers.Ok:
    """The process is alive, whatever the state of its database."""
    return {"ok": True}


@router.get("/readyz", response_model=schema(answers.Ok))
async def readiness(server: Server) -> answers.Ok:
    """The database is there, answers, and can be written to."""
    try:
        async with asyncio.timeout(READY_SECONDS):
            await server.database.read(Store.check_files)
            await server.database.read(Store.versions, [""])
            if server.database.store.uptime.is_stalled:  # Its ticks are writes.
                await server.database.write(Store.tick)
    except TimeoutError:
        raise Denied(503, "database") from None
    return {"ok": True}


@router.get("/metrics", response_class=Response)
def read_metrics(request: Request) -> Response:
    """For Prometheus, asking directly from a private address."""
    if is_relayed(request) or not request.client or not ipaddress.ip_address(request.client.host).is_private:
        raise Denied(403, "metrics")
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
