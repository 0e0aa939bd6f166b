"""The routes, a module for each subject. They check a request's form, and leave the rest to the table."""

from typing import Annotated

from fastapi import Depends, Path, Request, Response
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer

from bluffhouse.server.http.limits import client_of
from bluffhouse.server.process.services import Services


class JSONText(Response):
    media_type = "application/json"


async def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


async def _client(request: Request) -> str:
    return client_of(request.scope)


def bearer(authorization: str) -> str | None:
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


class Bearer(HTTPBearer):
    """The token alone, or None."""

    async def __call__(self, request: Request) -> str | None:  # type: ignore[override]
        return bearer(request.headers.get("authorization", ""))


PAGE_ONLY = "page"  # The tag of routes that are not public.
Server = Annotated[Services, Depends(services_of)]
Client = Annotated[str, Depends(_client)]
Token = Annotated[str | None, Depends(Bearer())]
TableId = Annotated[str, Path(alias="id")]
