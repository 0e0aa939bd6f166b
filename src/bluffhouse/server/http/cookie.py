"""The cookie by which a device shows whose profile it has."""

from typing import Annotated

from fastapi import Depends, Request, Response

from bluffhouse.server.actions import profiles
from bluffhouse.server.actions.profiles import Device
from bluffhouse.server.http.callers import is_foreign, uses_https
from bluffhouse.server.http.parameters import Server
from bluffhouse.server.tables.denied import Denied

# Servers on one host get each other's cookies. So each device's has a name of its own, and all are tried.
NAME_PREFIX, MOST_TRIED = "bluffhouse-", 50
LIFETIME_SECONDS = 400 * 24 * 3600  # The longest that browsers allow. Each visit renews it.
# By a sign in the user agent. A browser also names those that come later here.
BROWSERS = {
    "Edg": "Edge",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "CrOS", "Linux")


async def _device_if_any(request: Request, server: Server) -> Device | None:
    """Find the device that a request's cookies belong to.

    Another site's page may change nothing with them.
    """
    # `SameSite` alone would let another port of the same host through.
    if request.method != "GET" and is_foreign(request, server.network.public_url):
        raise Denied(403, "origin")
    secrets = [value for name, value in request.cookies.items() if name.startswith(NAME_PREFIX)]
    return await profiles.find_device(server, secrets[-MOST_TRIED:])


MaybeDevice = Annotated[Device | None, Depends(_device_if_any)]


async def _device(device: MaybeDevice) -> Device:
    """Give the device of a request that needs a profile, or refuse with 403."""
    if device is None:
        raise Denied(403, "no-profile")
    return device


OwnDevice = Annotated[Device, Depends(_device)]


def keep(request: Request, response: Response, device: Device, seconds: int = LIFETIME_SECONDS) -> None:
    """Set or renew a device's cookie.

    Use it only in answers to `api/profile`. The cookie has no path, so it then goes to that `api`, whatever
    sub-path a proxy has put in front.
    """
    response.set_cookie(
        NAME_PREFIX + device.id[:8],
        device.secret if seconds else "",
        max_age=seconds,
        path=None,
        secure=uses_https(request, request.app.state.services.network.public_url),
        httponly=True,
        samesite="strict",
    )


def drop(request: Request, response: Response, device: Device) -> None:
    """Tell the browser to delete a device's cookie."""
    keep(request, response, device, seconds=0)


def device_label(request: Request) -> str:
    """Describe a browser just enough to tell one's devices apart, as in `Safari, iPhone`."""
    agent = request.headers.get("user-agent", "")
    browser = next((name for sign, name in BROWSERS.items() if sign in agent), "?")
    system = next((system for system in SYSTEMS if system in agent), None)
    return f"{browser}, {system}" if system else browser
