"""What every request and answer passes through: limits, the browser's safeguards, and the stopwatch."""

import asyncio
import re
import time
from itertools import accumulate

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bluffhouse.core import message
from bluffhouse.records.files import MAX_BYTES
from bluffhouse.server.http.limits import client_of
from bluffhouse.server.http.page import BOOT_HASH
from bluffhouse.server.http.routes import moves
from bluffhouse.server.http.routes.errors import EXPECTED, answer
from bluffhouse.server.process import metrics
from bluffhouse.server.process.services import Services
from bluffhouse.server.tables.denied import Denied

POLICY = (
    f"default-src 'self'; script-src 'self' '{BOOT_HASH}'; "
    "img-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = [
    (b"content-security-policy", POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
]
JSON_BYTES, JSON_DEPTH, BODY_SECONDS = 16_000, 16, 30
UPLOADS = ("/replays", "/reviews", "/rules")
# Quoting can double a record's size.
GAMES_IN_JSON = ("/judgements", "/continuations", "/scorepad", "/boards")
WORK = ("/hint", "/reads", "/strategies", "/replay", "/record", "/qr", "/marks", "/download")
HEAVY, HEAVY_COST = (*UPLOADS, *GAMES_IN_JSON, *WORK), 20  # Each counts as so many requests.
NOT_A_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[^\[\]{}"]+', re.DOTALL)


class Guard:
    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app, self._services, self._limits = app, services, services.limits
        self._compressing = GZipMiddleware(app, minimum_size=600, compresslevel=6)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, status, is_api = time.perf_counter(), 500, scope["path"].startswith("/api/")

        async def guarded(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                # The page's files are checked on each load, so that an upgrade never mixes old with new.
                caching = b"no-store" if is_api else b"no-cache"
                message["headers"] = [*message["headers"], *HEADERS, (b"cache-control", caching)]
                status = message["status"]
            await send(message)

        async def replayed() -> Message:
            return unread.pop() if unread else await receive()

        try:
            body = await self._admit(scope, receive) if is_api else None
            if (
                body is not None
                and scope["method"] == "POST"
                and (move := moves.ROUTE.path_regex.match(scope["path"]))
            ):
                response = await moves.receive_move(scope, body, move["id"], self._services)
                return await response(scope, receive, guarded)
            unread = [] if body is None else [{"type": "http.request", "body": body}]
            is_large = scope["method"] == "GET" or scope["path"].endswith(UPLOADS)
            await (self._compressing if is_large else self._app)(scope, replayed, guarded)
        except EXPECTED as error:
            await (await answer(Request(scope), error))(scope, receive, guarded)
        except ClientDisconnect:
            status = 499
        finally:
            route = getattr(scope.get("route"), "name", None) or "other"  # A path would name a table.
            metrics.REQUESTS.labels(route, status).observe(time.perf_counter() - began)

    async def _admit(self, scope: Scope, receive: Receive) -> bytes:
        """The body of a request that is within every limit."""
        client, is_upload = client_of(scope), scope["path"].endswith(UPLOADS)
        self._limits.requests.spend(client, HEAVY_COST if scope["path"].endswith(HEAVY) else 1)
        limit = (
            MAX_BYTES if is_upload else 2 * MAX_BYTES if scope["path"].endswith(GAMES_IN_JSON) else JSON_BYTES
        )
        body = await _body(receive, limit)
        if limit > JSON_BYTES:
            self._limits.requests.spend(client, len(body) / 1000)
        if not is_upload and body.count(b"[") + body.count(b"{") > JSON_DEPTH and _depth(body) > JSON_DEPTH:
            raise Denied(422, "too-deep", limit=JSON_DEPTH)
        return body


async def _body(receive: Receive, limit: int) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            while (part := await receive())["type"] == "http.request":
                body += part.get("body", b"")
                if len(body) > limit:
                    denied = Denied(413, "too-big", limit=limit)
                    if limit == MAX_BYTES:
                        denied.reason = message("file.too-big")
                    raise denied
                if not part.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        raise Denied(408, "too-slow", seconds=BODY_SECONDS) from None
    raise ClientDisconnect


def _depth(body: bytes) -> int:
    brackets = NOT_A_BRACKET.sub(b"", body)
    return max(accumulate(1 if bracket in b"[{" else -1 for bracket in brackets), default=0)
