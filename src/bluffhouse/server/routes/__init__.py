"""The routes, a module for each subject. They check a request's form, and leave the rest to the table."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Path, Response
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from bluffhouse.core import Game
from bluffhouse.server.audience import Audience
from bluffhouse.server.house import House
from bluffhouse.server.network import Network
from bluffhouse.server.thinking import Thinker


@dataclass(frozen=True)
class Services:
    house: House
    audience: Audience
    thinker: Thinker
    network: Network
    host_rules: Game | None

    def default_rules(self, game: str) -> dict[str, Any]:
        return self.host_rules.house_rules if self.host_rules and self.host_rules.name == game else {}


class JSONText(Response):
    media_type = "application/json"


async def _services(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


async def _token(
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> str | None:
    return given.credentials if given else None


Server = Annotated[Services, Depends(_services)]
Token = Annotated[str | None, Depends(_token)]
TableId = Annotated[str, Path(alias="id")]
