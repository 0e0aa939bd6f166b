"""Where a game in the terminal is kept."""

import os
from datetime import datetime
from itertools import count
from pathlib import Path

from bluffhouse.core import Refusal, message
from bluffhouse.records import Record
from bluffhouse.records.files import named, read_bytes


def place(record: Record, source: Path | None, wanted: Path | None) -> Path:
    """A file that is free to write. A record that someone typed keeps its comments, and is never one."""
    resumed = source and source.is_file() and read_bytes(source) == record.text().encode()
    if source and resumed and (wanted is None or wanted.resolve() == source.resolve()):
        return source
    if wanted is None:
        return _new_file(record.game.name)
    if os.path.lexists(wanted):
        with named(wanted):
            raise Refusal(message("terminal.error.exists"))
    return wanted


def _new_file(game: str) -> Path:
    from platformdirs import user_data_path

    folder, stem = user_data_path("bluffhouse") / "records", f"{game}-{datetime.now():%Y-%m-%d}"
    return next(path for n in count(1) if not os.path.lexists(path := folder / f"{stem}-{n}.toml"))
