"""Answers that wait for the solver. They are never silent for long, or a proxy would hang up."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable

from fastapi import Response
from fastapi.responses import StreamingResponse

from bluffhouse.server.http.routes import JSONText
from bluffhouse.server.http.routes.errors import error_event
from bluffhouse.server.live.encoding import dumps

log = logging.getLogger(__name__)
QUIET_SECONDS = 5
UNBUFFERED = {"X-Accel-Buffering": "no", "Content-Encoding": "identity"}


async def patiently(work: Awaitable[object]) -> Response:
    """JSON. If it takes long, spaces go before it, and a failure comes as an error event."""
    task = asyncio.ensure_future(work)
    await asyncio.wait([task], timeout=QUIET_SECONDS)
    if task.done():
        return JSONText(dumps(task.result()))

    async def answer() -> AsyncIterator[object]:
        yield await task

    return StreamingResponse(_speaking(answer(), dumps, lambda: " "), 200, UNBUFFERED, JSONText.media_type)


def stream(events: AsyncIterator[object], progress: Callable[[], object]) -> Response:
    """Server-sent events, with `progress` in every long gap."""

    def line(event: object) -> str:
        return f"data: {dumps(event)}\n\n"

    return StreamingResponse(
        _speaking(events, line, lambda: line(progress())), 200, UNBUFFERED, "text/event-stream"
    )


async def _speaking(
    items: AsyncIterator[object], text: Callable[[object], str], filler: Callable[[], str]
) -> AsyncIterator[str]:
    while True:
        task = asyncio.ensure_future(anext(items))
        try:
            while not (await asyncio.wait([task], timeout=QUIET_SECONDS))[0]:
                yield filler()
            yield text(task.result())
        except StopAsyncIteration:
            return
        except Exception as error:
            if (event := error_event(error))["status"] == 500:
                log.exception("The solver's work failed.")
            yield text(event)
            return
        finally:
            task.cancel()
