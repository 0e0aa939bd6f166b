"""What every request and answer passes through: the limits, the browser's safeguards, and the stopwatch."""

import asyncio
import re
import time
from itertools import accumulate

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bluffhouse.core import message
from bluffhouse.records.files import MAX_BYTES
from bluffhouse.server.http.callers import client_of
from bluffhouse.server.http.errors import EXPECTED, error_response
from bluffhouse.server.http.page import BOOT_HASH
from bluffhouse.server.http.slow_answers import ASKER_HAS_LEFT
from bluffhouse.server.limits import Limits
from bluffhouse.server.monitoring import metrics
from bluffhouse.server.tables.denied import Denied

CONTENT_SECURITY_POLICY = (
    f"default-src 'self'; script-src 'self' '{BOOT_HASH}'; "
    "img-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
SECURITY_HEADERS = [
    (b"content-security-policy", CONTENT_SECURITY_POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
]
JSON_BYTES, JSON_DEPTH, BODY_SECONDS = 16_000, 16, 30

# Routes, by the ends of their paths.
FILE_UPLOADS = ("/replays", "/reviews", "/rules", "/scans")
RECORDS_IN_JSON = ("/judgements", "/continuations", "/scorepad", "/boards")
OTHER_WORK = ("/hint", "/reads", "/strategies", "/replay", "/record", "/qr", "/marks", "/download")
COSTLY = (*FILE_UPLOADS, *RECORDS_IN_JSON, *OTHER_WORK)
COSTLY_COUNTS_AS = 20  # Requests.

NOT_A_BRACKET = re.compile(rb'"(?:[^"\\]|\\.)*+"?|[^\[\]{}"]+', re.DOTALL)


class Guard:
    """Middleware that refuses a request beyond the limits before any route sees it, and times the others."""

    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app, self._limits = app, limits
        self._compressing_app = GZipMiddleware(app, minimum_size=600, compresslevel=6)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        began, status, is_api = time.perf_counter(), 500, scope["path"].startswith("/api/")
        already_read: list[Message] = []

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                # The page's files are checked on each load, so that an upgrade never mixes old with new.
                caching = b"no-store" if is_api else b"no-cache"
                message["headers"] = [*message["headers"], *SECURITY_HEADERS, (b"cache-control", caching)]
                status = message["status"]
            await send(message)

        async def receive_again() -> Message:
            return already_read.pop() if already_read else await receive()

        try:
            if is_api:
                already_read.append({"type": "http.request", "body": await self._admit(scope, receive)})
            has_large_answer = scope["method"] == "GET" or scope["path"].endswith(FILE_UPLOADS)
            app = self._compressing_app if has_large_answer else self._app
            await app(scope, receive_again, send_with_headers)
        except EXPECTED as error:
            response = await error_response(Request(scope), error)
            await response(scope, receive, send_with_headers)
        except ClientDisconnect:
            status = ASKER_HAS_LEFT
        finally:
            route = getattr(scope.get("route"), "name", None) or "other"  # A path would name a table.
            metrics.REQUESTS.labels(route, status).observe(time.perf_counter() - began)

    async def _admit(self, scope: Scope, receive: Receive) -> bytes:
        """Count a request against its client's allowance, and give its body if that is within every limit."""
        client, path = client_of(scope), scope["path"]
        self._limits.requests.spend(client, COSTLY_COUNTS_AS if path.endswith(COSTLY) else 1)
        if path.endswith(FILE_UPLOADS):
            limit = MAX_BYTES
        elif path.endswith(RECORDS_IN_JSON):
            limit = 2 * MAX_BYTES  # Quoting can double a record's size.
        else:
            limit = JSON_BYTES
        body = await _read_body(receive, limit)
        if limit > JSON_BYTES:
            self._limits.requests.spend(client, len(body) / 1000)
        if not path.endswith(FILE_UPLOADS) and _is_nested_too_deep(body):
            raise Denied(422, "too-deep", limit=JSON_DEPTH)
        return body


async def _read_body(receive: Receive, limit: int) -> bytes:
    """Read a request's whole body, or refuse one that has more than `limit` bytes or takes too long."""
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


def _is_nested_too_deep(body: bytes) -> bool:
    """Say whether JSON has more levels than is allowed, without parsing it.

    Brackets within text do not count.
    """
    if body.count(b"[") + body.count(b"{") <= JSON_DEPTH:
        return False
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in NOT_A_BRACKET.sub(b"", body))
    return max(depths, default=0) > JSON_DEPTH
