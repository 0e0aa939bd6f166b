"""Where a game in the terminal is kept."""

import os
from datetime import datetime
from itertools import count
from pathlib import Path

from bluffhouse.core import Refusal, message
from bluffhouse.records import Record
from bluffhouse.records.files import named, read_bytes


def place(record: Record, source: Path | None, wanted: Path | None) -> Path:
    """Return the file in which to save a game: the `source` that it resumes, the `wanted` one, or a new one.

    Only a file that we wrote is ever written over, so a record that someone typed keeps its comments.
    """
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
    """Return a path that is still free in the user's data folder, named for the game and today's date."""
    from platformdirs import user_data_path

    folder, stem = user_data_path("bluffhouse") / "records", f"{game}-{datetime.now():%Y-%m-%d}"
    paths = (folder / f"{stem}-{number}.toml" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
