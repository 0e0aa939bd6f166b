"""Every error is answered as `{code, params, message}`, whatever raised it."""

import logging
from typing import Any

from fastapi import FastAPI, Request, WebSocket
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import SQLAlchemyError
from starlette.exceptions import HTTPException

from bluffhouse.core import Message, Refusal, message, unknown
from bluffhouse.core.errors import quoted
from bluffhouse.server.actions import answers
from bluffhouse.server.http.responses import JSONAnswer
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.live.encoding import to_json
from bluffhouse.server.monitoring.logs import cause_of
from bluffhouse.server.tables.denied import Denied

log = logging.getLogger(__name__)
EXPECTED = (Refusal, RequestValidationError, HTTPException, SQLAlchemyError)  # Any other is a bug of ours.
FOR_OPENAPI: dict[int | str, dict[str, Any]] = {
    status: {"model": schema(answers.Error)} for status in ("4XX", "5XX")
}


def _status_and_reason(error: Exception, request: Request | None = None) -> tuple[int, Message]:
    """Choose the HTTP status and the words for an exception."""
    if isinstance(error, Denied):
        return error.status, error.reason
    if isinstance(error, Refusal):
        return 422, error.reason
    if request and isinstance(error, RequestValidationError):
        return 422, _what_is_invalid(error, request)
    if isinstance(error, HTTPException):
        return error.status_code, message("denied.http", cause=error.detail)
    if isinstance(error, SQLAlchemyError):
        log.error("The database refused a request.", extra={"cause": cause_of(error)})
        return 503, message("denied.database")
    return 500, message("denied.bug")


def _what_is_invalid(error: RequestValidationError, request: Request) -> Message:
    """Name one fault in a request's form.

    An unknown key comes first, as it is often a misspelt missing one.
    """
    first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
    field = quoted(".".join(map(str, first["loc"][1:] or first["loc"])))
    if first["type"] == "extra_forbidden":
        known_keys = request.scope["route"].body_field.field_info.annotation.model_fields
        return unknown("key", field, known_keys).reason
    return message("denied.invalid", field=field, cause=first["msg"].removeprefix("Value error, "))


def _body(reason: Message) -> answers.Error:
    """Give a reason in the form in which it is sent."""
    return {"code": reason.code, "params": reason.params, "message": reason.text()}


async def error_response(request: Request, error: Exception) -> JSONAnswer:
    """Answer a request with an error."""
    status, reason = _status_and_reason(error, request)
    headers = getattr(error, "headers", None)
    if status == 401:
        headers = {"WWW-Authenticate": "Bearer"}
    elif status in (429, 503):
        headers = {"Retry-After": str(reason.params.get("seconds", 1))}
    return JSONAnswer(_body(reason), status, headers)


def error_event(error: Exception) -> dict[str, Any]:
    """Give an error as a socket's frame, or as an event of an answer whose status has been sent already."""
    status, reason = _status_and_reason(error)
    return {"type": "error", "status": status, **_body(reason)}


async def close_with_error(socket: WebSocket, error: Exception) -> None:
    """Tell a socket why it is refused, and close it. A browser could not read why a handshake failed."""
    event = error_event(error)
    await socket.send_text(to_json(event))
    await socket.close(4000 + event["status"])


def add_handlers(app: FastAPI) -> None:
    """Make an app answer every exception with `error_response`."""
    for kind in (*EXPECTED, Exception):
        app.add_exception_handler(kind, error_response)
