"""A row and a record for each game of a contest. Both survive an interruption without a gap or a double."""

import csv
import io
import os
from pathlib import Path
from typing import NamedTuple

from bluffhouse.core import Refusal, message
from bluffhouse.core.errors import printable
from bluffhouse.lab.matches import Outcome
from bluffhouse.lab.runs import Sums
from bluffhouse.records import Record
from bluffhouse.records.files import write_text

BYTES_WRITTEN = ("bytes of rows",)  # In the sums, and so in the checkpoint.


class GameLog(NamedTuple):
    """Where a contest writes each game: as a row of a CSV file, as a record in a folder, both or neither."""

    rows: Path | None = None  # A CSV file.
    records: Path | None = None  # A folder.

    def write(self, sums: Sums, more: Sums) -> Sums:
        """Write the games in a task's result `more`, and return the rest of it. `sums` has earlier tasks."""
        games = [entry for key, entry in more.items() if key[0] == "game"]
        rest = {key: value for key, value in more.items() if key[0] != "game"}
        if self.records:
            for row, text in games:
                write_text(self.records / row["record"], text)
        if self.rows:
            rest[BYTES_WRITTEN] = _append_rows(
                self.rows, [row for row, _ in games], sums.get(BYTES_WRITTEN, 0)
            )
        return rest


NONE = GameLog()


def entry(place: tuple[int, int, int], record: Record, outcome: Outcome) -> Sums:
    """Return one game's CSV row and record, as an item of sums. `place` is table, deal and rotation."""
    table, deal, rotation = (number + 1 for number in place)
    row: dict[str, object] = {"table": table, "deal": deal, "rotation": rotation}
    for seat, name in enumerate(record.names):
        share, luck = float(outcome.shares[seat]), float(outcome.luck[seat])
        own = {
            "bot": defuse_formula(name),
            "points": outcome.state.points[seat],
            "share": share,
            "luck": round(luck, 6),
        }
        row |= {f"p{seat + 1}_{key}": value for key, value in own.items()}
    row["forfeit"] = f"p{outcome.forfeit[0] + 1}" if outcome.forfeit else ""
    row["record"] = f"{table}-{deal}-{rotation}.toml"
    return {("game", *place): (row, record.text())}


def defuse_formula(text: str) -> str:
    """Return text that a spreadsheet shows and does not run, even one that splits cells at semicolons."""
    cells = []
    for cell in printable(text).split(";"):
        is_formula = cell.lstrip(' "').startswith(tuple("=+-@＝＋－＠"))
        cells.append(f"'{cell}" if is_formula else cell)
    return ";".join(cells)


def _append_rows(path: Path, rows: list[dict[str, object]], offset: int) -> int:
    """Write rows to a CSV file from byte `offset` on, and return the number of bytes written.

    Whatever an interrupted run wrote after its last checkpoint is cut off.
    """
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0], lineterminator="\n")
    if not offset:
        writer.writeheader()
    writer.writerows(rows)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            if file.seek(0, os.SEEK_END) < offset:
                raise Refusal(message("arena.rows", file=str(path)))
            file.truncate(offset)
            return file.write(text.getvalue().encode())
    except OSError:
        raise Refusal(message("run.unwritable", file=str(path))) from None
