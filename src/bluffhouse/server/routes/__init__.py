"""The routes, a module for each subject. They check a request's form, and leave the rest to the table."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Path, Request, Response
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer

from bluffhouse.server.audience import Audience
from bluffhouse.server.house import House
from bluffhouse.server.limits import Limits
from bluffhouse.server.network import Network
from bluffhouse.server.settings import Settings
from bluffhouse.server.thinking import Thinker


@dataclass(frozen=True)
class Services:
    house: House
    audience: Audience
    thinker: Thinker
    network: Network
    limits: Limits
    settings: Settings

    def default_rules(self, game: str) -> dict[str, Any]:
        chosen = self.settings.host_rules
        return chosen.house_rules if chosen and chosen.name == game else {}


class JSONText(Response):
    media_type = "application/json"


async def services_of(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


class Bearer(HTTPBearer):
    """The token alone, or None."""

    async def __call__(self, request: Request) -> str | None:  # type: ignore[override]
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" else None


token_of = Bearer()
PAGE_ONLY = "page"  # The tag of routes that are not public.
Server = Annotated[Services, Depends(services_of)]
Token = Annotated[str | None, Depends(token_of)]
TableId = Annotated[str, Path(alias="id")]
