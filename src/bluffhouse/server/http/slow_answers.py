"""Answers that wait for the solver.

They are never silent for long, or a proxy would hang up. And if the asker hangs up, the work is cancelled.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable

from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from fastapi.sse import EventSourceResponse, format_sse_event

from bluffhouse.server.http.errors import error_event
from bluffhouse.server.http.responses import JSONAnswer
from bluffhouse.server.live.encoding import to_json

log = logging.getLogger(__name__)
QUIET_SECONDS = 5
UNBUFFERED = {"X-Accel-Buffering": "no", "Content-Encoding": "identity"}
ASKER_HAS_LEFT = 499  # The status by which nginx logs this.


async def slow_json(request: Request, work: Awaitable[object]) -> Response:
    """Answer with the outcome of some work, as JSON.

    If the work takes long, the status 200 is sent at once, and then spaces until the outcome is known. A
    failure then comes as an error event in the body.
    """
    task = _start_while_connected(request, work)
    if await _ends_soon(task):
        return Response(status_code=ASKER_HAS_LEFT) if task.cancelled() else JSONAnswer(task.result())

    async def body() -> AsyncIterator[str]:
        while not await _ends_soon(task):
            yield " "
        if not task.cancelled():
            error = task.exception()
            yield to_json(_failure(error) if isinstance(error, Exception) else task.result())

    return StreamingResponse(body(), 200, UNBUFFERED, JSONAnswer.media_type)


def event_stream(request: Request, events: AsyncIterator[object], progress: Callable[[], object]) -> Response:
    """Answer with server-sent events, and send `progress()` in every long gap between them."""

    async def all_events() -> AsyncIterator[object]:
        while True:
            task = _start_while_connected(request, anext(events, None))
            while not await _ends_soon(task):
                yield progress()
            if task.cancelled():
                return
            if isinstance(error := task.exception(), Exception):
                yield _failure(error)
            if error or task.result() is None:
                return
            yield task.result()

    body = (format_sse_event(data_str=to_json(event)) async for event in all_events())
    return EventSourceResponse(body, 200, UNBUFFERED)


def _start_while_connected(request: Request, work: Awaitable[object]) -> "asyncio.Future[object]":
    """Start some work as a task, which is cancelled if the asker hangs up before it is done."""
    task = asyncio.ensure_future(work)

    async def cancel_on_hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        task.cancel()

    watching = asyncio.create_task(cancel_on_hang_up())
    task.add_done_callback(lambda _: watching.cancel())
    return task


async def _ends_soon(task: "asyncio.Future[object]") -> bool:
    """Wait for a task for as long as an answer may be silent, and say whether it has ended."""
    done, _ = await asyncio.wait([task], timeout=QUIET_SECONDS)
    return bool(done)


def _failure(error: Exception) -> object:
    """Give the event that ends an answer whose work has failed. If that is a bug of ours, it is logged."""
    event = error_event(error)
    if event["status"] == 500:
        log.error("The solver's work failed.", exc_info=error)
    return event
