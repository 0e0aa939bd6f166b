"""Every error is `{code, params, message}`, whatever raised it."""

import logging
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import DBAPIError
from starlette.exceptions import HTTPException

from bluffhouse.core import Message, Refusal, message, unknown
from bluffhouse.core.errors import quoted
from bluffhouse.server.frames import dumps
from bluffhouse.server.routes import JSONText
from bluffhouse.server.table import Denied

log = logging.getLogger(__name__)


def error_body(reason: Message) -> dict[str, Any]:
    return {"code": reason.code, "params": reason.params, "message": reason.text()}


def _explain(request: Request, error: Exception) -> tuple[int, Message]:
    if isinstance(error, Refusal):
        return error.status if isinstance(error, Denied) else 422, error.reason
    if isinstance(error, RequestValidationError):
        first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        field = quoted(".".join(map(str, first["loc"][1:] or first["loc"])))
        if first["type"] == "extra_forbidden":
            return 422, unknown(
                "key", field, request.scope["route"].body_field.field_info.annotation.model_fields
            ).reason
        return 422, message("denied.invalid", field=field, cause=first["msg"].removeprefix("Value error, "))
    if isinstance(error, HTTPException):
        if error.status_code == 413:
            return 413, message("file.too-big")
        return error.status_code, message("denied.http", cause=error.detail)
    log.error("The database refused: %s", getattr(error, "orig", error))  # Not the query: it holds secrets.
    return 503, message("denied.database")


async def _answer(request: Request, error: Exception) -> JSONText:
    status, reason = _explain(request, error)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else getattr(error, "headers", None)
    return JSONText(dumps(error_body(reason)), status, headers)


def answer_errors(app: FastAPI) -> None:
    for kind in (Refusal, RequestValidationError, HTTPException, DBAPIError):
        app.add_exception_handler(kind, _answer)
