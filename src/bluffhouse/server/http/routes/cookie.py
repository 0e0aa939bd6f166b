"""The cookie by which a device shows whose profile it has."""

from typing import Annotated

from fastapi import Depends, Request, Response

from bluffhouse.server.http.routes import Server
from bluffhouse.server.http.routes.callers import is_foreign
from bluffhouse.server.storage import profiles
from bluffhouse.server.storage.profiles import Device
from bluffhouse.server.tables.denied import Denied

# Servers on one host get each other's cookies. So each device's has a name of its own, and all are tried.
PREFIX, MOST = "bluffhouse-", 50
SECONDS = 400 * 24 * 3600  # The longest that browsers allow. Each visit renews it.
# A browser also names those that come later here.
BROWSERS = {
    "Edg": "Edge",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "CrOS", "Linux")


async def _visitor(request: Request, server: Server) -> Device | None:
    # `SameSite` lets another port of the same host through.
    if request.method != "GET" and is_foreign(request, server.network.public_url):
        raise Denied(403, "origin")
    secrets = [value for name, value in request.cookies.items() if name.startswith(PREFIX)][-MOST:]
    return await server.database.ask(profiles.device_with, secrets) if secrets else None


Visitor = Annotated[Device | None, Depends(_visitor)]


async def _owner(device: Visitor) -> Device:
    if device is None:
        raise Denied(403, "no-profile")
    return device


Owner = Annotated[Device, Depends(_owner)]


def keep(request: Request, response: Response, device: Device, seconds: int = SECONDS) -> None:
    """Only for answers to `api/profile`: with no path, the cookie goes to that `api`, behind any proxy."""
    is_secure = "https" in (request.url.scheme, request.headers.get("origin", "")[:5])
    name = PREFIX + device.id[:8]
    value = device.secret if seconds else ""
    response.set_cookie(name, value, seconds, path=None, secure=is_secure, httponly=True, samesite="strict")


def label(request: Request) -> str:
    """Enough to tell one's devices apart, such as `Safari, iPhone`."""
    agent = request.headers.get("user-agent", "")
    browser = next((name for sign, name in BROWSERS.items() if sign in agent), "?")
    return ", ".join([browser, *[system for system in SYSTEMS if system in agent][:1]])
