"""The cookie by which a device shows whose profile it has."""

from typing import Annotated

from fastapi import Depends, Request, Response

from bluffhouse.server.actions import profiles
from bluffhouse.server.actions.profiles import COOKIE_SECONDS, Device
from bluffhouse.server.http.callers import is_foreign, uses_https
from bluffhouse.server.http.parameters import Server
from bluffhouse.server.tables.denied import Denied

# Servers on one host get each other's cookies. So each device's has a name of its own, and all are tried.
NAME_PREFIX, MOST_TRIED = "bluffhouse-", 50
SHOWN_PROFILE = "bluffhouse-profile"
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


def secrets_of(request: Request) -> dict[str, str]:
    """Give the secrets in a request's cookies, each with the name of its cookie."""
    ours = [(secret, name) for name, secret in request.cookies.items() if name.startswith(NAME_PREFIX)]
    return dict(ours[-MOST_TRIED:])


async def _device_if_any(request: Request, server: Server) -> Device | None:
    """Find the device that a request's cookies belong to.

    Another site's page may change nothing with them. Nor may a window that still shows someone else, because
    the browser has changed hands in another: the page says in a header whom it is showing.
    """
    # `SameSite` alone would let another port of the same host through.
    if request.method != "GET" and is_foreign(request, server.network.public_url):
        raise Denied(403, "origin")
    device = await profiles.find_device(server, list(secrets_of(request)))
    if (
        device
        and request.method != "GET"
        and request.headers.get(SHOWN_PROFILE) not in (None, device.profile)
    ):
        raise Denied(409, "other-profile")
    return device


MaybeDevice = Annotated[Device | None, Depends(_device_if_any)]


async def _device_unless_program(request: Request, server: Server) -> Device | None:
    """Find the device of a request to a public route, which a program without cookies calls as it likes."""
    return await _device_if_any(request, server) if secrets_of(request) else None


BrowsersDevice = Annotated[Device | None, Depends(_device_unless_program)]


async def _device(device: MaybeDevice) -> Device:
    """Give the device of a request that needs a profile, or refuse with 403."""
    if device is None:
        raise Denied(403, "no-profile")
    return device


OwnDevice = Annotated[Device, Depends(_device)]


def keep(request: Request, response: Response, device: Device) -> None:
    """Set or renew a device's cookie."""
    _set(request, response, NAME_PREFIX + device.id[:8], device.secret, COOKIE_SECONDS)


def drop(request: Request, response: Response, secret: str) -> None:
    """Tell the browser to delete the cookie in which it has sent this secret."""
    _set(request, response, secrets_of(request)[secret], "", seconds=0)


def _set(request: Request, response: Response, name: str, value: str, seconds: int) -> None:
    """Set a cookie, in the answer of a route that lies directly in `api`.

    The cookie has no path, so it then goes to all of that `api`, whatever sub-path a proxy has put in front.
    """
    response.set_cookie(
        name,
        value,
        max_age=seconds,
        path=None,
        secure=uses_https(request, request.app.state.services.network.public_url),
        httponly=True,
        samesite="strict",
    )


def device_label(request: Request) -> str:
    """Describe a browser just enough to tell one's devices apart, as in `Safari, iPhone`."""
    agent = request.headers.get("user-agent", "")
    browser = next((name for sign, name in BROWSERS.items() if sign in agent), "?")
    system = next((system for system in SYSTEMS if system in agent), None)
    return f"{browser}, {system}" if system else browser
