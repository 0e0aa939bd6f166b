"""Where a request comes from: the host's own machine, a proxy, or another site's page."""

import re
from urllib.parse import urlsplit

from fastapi import Request
from fastapi.requests import HTTPConnection

from bluffhouse.server.http.network import is_local


def is_relayed(request: Request) -> bool:
    return any(name.startswith(("x-forwarded", "forwarded", "x-real-ip", "via")) for name in request.headers)


def is_host(request: Request) -> bool:
    """Whether a request comes from the server's own machine, and not through a proxy or another site."""
    headers = request.headers
    origin = f"http://{headers.get('host')}"
    return (
        is_local(request.client and request.client.host)
        and is_local(re.sub(r":\d+$", "", headers.get("host", "")).strip("[]"))
        and headers.get("origin", origin) == origin
        and not is_relayed(request)
    )


def is_foreign(connection: HTTPConnection, public_url: str | None) -> bool:
    """Whether a page of another site is calling. A program sends no origin."""
    if (origin := connection.headers.get("origin")) is None:
        return False
    ours = (connection.headers.get("host"), connection.headers.get("x-forwarded-host"))
    hosts = {_bare(host) for host in (*ours, urlsplit(public_url or "").netloc) if host}
    return _bare(origin.partition("://")[2]) not in hosts


def _bare(host: str) -> str:
    return host.lower().removesuffix(":443").removesuffix(":80")
