"""Every error is `{code, params, message}`, whatever raised it."""

import logging
from typing import Any

from fastapi import FastAPI, Request, WebSocket
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import SQLAlchemyError
from starlette.exceptions import HTTPException

from bluffhouse.core import Message, Refusal, message, unknown
from bluffhouse.core.errors import quoted
from bluffhouse.server.http.routes import JSONText, answers
from bluffhouse.server.http.schemas import schema
from bluffhouse.server.live.encoding import dumps
from bluffhouse.server.storage.database import cause_of
from bluffhouse.server.tables.denied import Denied

log = logging.getLogger(__name__)
EXPECTED = (Refusal, RequestValidationError, HTTPException, SQLAlchemyError)


DESCRIPTION: dict[int | str, dict[str, Any]] = {
    status: {"model": schema(answers.Error)} for status in ("4XX", "5XX")
}


def error_body(reason: Message) -> answers.Error:
    return {"code": reason.code, "params": reason.params, "message": reason.text()}


def _explain(error: Exception, request: Request | None = None) -> tuple[int, Message]:
    if isinstance(error, Refusal):
        return error.status if isinstance(error, Denied) else 422, error.reason
    if request and isinstance(error, RequestValidationError):
        first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        field = quoted(".".join(map(str, first["loc"][1:] or first["loc"])))
        if first["type"] == "extra_forbidden":
            return 422, unknown(
                "key", field, request.scope["route"].body_field.field_info.annotation.model_fields
            ).reason
        return 422, message("denied.invalid", field=field, cause=first["msg"].removeprefix("Value error, "))
    if isinstance(error, HTTPException):
        return error.status_code, message("denied.http", cause=error.detail)
    if isinstance(error, SQLAlchemyError):
        log.error("The database refused a request.", extra={"cause": cause_of(error)})
        return 503, message("denied.database")
    return 500, message("denied.bug")


def error_event(error: Exception) -> dict[str, Any]:
    """For a socket, or an answer that has begun."""
    status, reason = _explain(error)
    return {"type": "error", "status": status, **error_body(reason)}


async def answer(request: Request, error: Exception) -> JSONText:
    status, reason = _explain(error, request)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else getattr(error, "headers", None)
    if status in (429, 503):
        headers = {"Retry-After": str(reason.params.get("seconds", 1))}
    return JSONText(dumps(error_body(reason)), status, headers)


def answer_errors(app: FastAPI) -> None:
    for kind in (*EXPECTED, Exception):
        app.add_exception_handler(kind, answer)


async def turn_away(socket: WebSocket, error: Exception) -> None:
    """A browser cannot read why a handshake failed, so a socket is accepted first and then told."""
    await socket.send_text(dumps(event := error_event(error)))
    await socket.close(4000 + event["status"])
