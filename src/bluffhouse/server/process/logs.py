"""The log: a JSON object a line, on standard error."""

import json
import logging
import sys
import traceback
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError

from bluffhouse.core import IllegalMove, Refusal
from bluffhouse.server.storage.database import cause_of

HARMLESS = (SQLAlchemyError, OSError, ImportError, Refusal)
STANDARD = {*vars(logging.makeLogRecord({})), "message", "color_message"}


def stack_of(error: BaseException) -> list[str]:
    """That of the process in which it was raised."""
    frames = traceback.extract_tb(error.__traceback__)
    return vars(error).get("stack") or [f"{Path(at.filename).name}:{at.lineno} {at.name}" for at in frames]


class JSONLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage().strip().partition("\n")[0],
            **{key: value for key, value in vars(record).items() if key not in STANDARD},
        }
        if error := record.exc_info and record.exc_info[1]:
            # An exception's text may quote a token or a face-down card, so most give only their place.
            line["error"] = type(error).__name__
            if isinstance(error, HARMLESS) and not isinstance(error, IllegalMove):
                line["cause"] = cause_of(error)
            else:
                line["stack"] = stack_of(error)
        return json.dumps(line, default=str)


def start() -> None:
    """Someone who is watching a terminal is shown only trouble."""
    handler = logging.StreamHandler()
    handler.setFormatter(JSONLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bluffhouse").setLevel(logging.WARNING if sys.stderr.isatty() else logging.INFO)
