"""What a supervisor, a load balancer and Prometheus ask."""

import ipaddress

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bluffhouse.server.actions import answers, upkeep
from bluffhouse.server.http.callers import is_relayed
from bluffhouse.server.http.parameters import Server
from bluffhouse.server.http.responses import OK, JSONAnswer
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.tables.denied import Denied

router = APIRouter()


@router.get("/healthz", response_model=schema(answers.Ok))
async def health() -> JSONAnswer:
    """Check that the process is alive, whatever the state of its database."""
    return JSONAnswer(OK)


@router.get("/readyz", response_model=schema(answers.Ok))
async def readiness(server: Server) -> JSONAnswer:
    """Check that the database is there, answers, and can be written to."""
    await upkeep.check_database(server)
    return JSONAnswer(OK)


@router.get("/metrics", response_class=Response)
def read_metrics(request: Request) -> Response:
    """Get the metrics for Prometheus, which must ask directly from a private address."""
    if is_relayed(request) or not request.client or not ipaddress.ip_address(request.client.host).is_private:
        raise Denied(403, "metrics")
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
