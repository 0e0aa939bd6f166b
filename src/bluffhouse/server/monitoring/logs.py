"""The log: a JSON object a line, on standard error. It never holds a token, a name or a card."""

import json
import logging
import re
import sys
import traceback
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy.exc import SQLAlchemyError

from bluffhouse.core import IllegalMove, Refusal

ERRORS_WITHOUT_SECRETS = (SQLAlchemyError, OSError, ImportError, Refusal)
STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "color_message"}
FRAME_IN_NOTE = re.compile(r'^  File "(.+)", line (\d+), in (.+)$', re.MULTILINE)


def cause_of(error: BaseException) -> str:
    """Give the first line of an error's text, or of the database driver's. Later lines may quote a row."""
    return str(getattr(error, "orig", None) or error).partition("\n")[0].rstrip(".")


def _stack_of(error: BaseException) -> list[str]:
    """List where an error was raised. One from a worker process brings its frames along in a note."""
    frames = [(each.filename, each.lineno, each.name) for each in traceback.extract_tb(error.__traceback__)]
    frames += FRAME_IN_NOTE.findall("\n".join(getattr(error, "__notes__", ())))
    return [f"{Path(file).name}:{line} {function}" for file, line, function in frames]


class JSONLines(logging.Formatter):
    """Writes a log record as one line of JSON, with whatever was passed as `extra`."""

    def format(self, record: logging.LogRecord) -> str:
        """Write a log record as one line of JSON."""
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage().strip().partition("\n")[0],
            **{key: value for key, value in vars(record).items() if key not in STANDARD_FIELDS},
        }
        if error := record.exc_info and record.exc_info[1]:
            # An exception's text may quote a token or a face-down card, so most give only their place.
            line["error"] = type(error).__name__
            if isinstance(error, ERRORS_WITHOUT_SECRETS) and not isinstance(error, IllegalMove):
                line["cause"] = cause_of(error)
            else:
                line["stack"] = _stack_of(error)
        return json.dumps(line, default=str)


def start() -> None:
    """Send this process's log to standard error. Someone who is watching a terminal is shown only trouble."""
    handler = logging.StreamHandler()
    handler.setFormatter(JSONLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bluffhouse").setLevel(logging.WARNING if sys.stderr.isatty() else logging.INFO)
