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

WRITTEN = ("bytes of rows",)  # In the sums, and so in the checkpoint.


class GameLog(NamedTuple):
    rows: Path | None = None  # A CSV file.
    records: Path | None = None  # A folder.

    def write(self, sums: Sums, more: Sums) -> Sums:
        """Takes the games out of a task's result. `sums` are those of the tasks before it."""
        games = [entry for key, entry in more.items() if key[0] == "game"]
        rest = {key: value for key, value in more.items() if key[0] != "game"}
        if self.records:
            for row, text in games:
                write_text(self.records / row["record"], text)
        if self.rows:
            rest[WRITTEN] = _append(self.rows, [row for row, _ in games], sums.get(WRITTEN, 0))
        return rest


NONE = GameLog()


def entry(place: tuple[int, int, int], record: Record, outcome: Outcome) -> Sums:
    table, deal, rotation = (number + 1 for number in place)
    row: dict[str, object] = {"table": table, "deal": deal, "rotation": rotation}
    for seat, name in enumerate(record.names):
        share, luck = float(outcome.shares[seat]), float(outcome.luck[seat])
        own = {
            "bot": inert(name),
            "points": outcome.state.points[seat],
            "share": share,
            "luck": round(luck, 6),
        }
        row |= {f"p{seat + 1}_{key}": value for key, value in own.items()}
    row["forfeit"] = f"p{outcome.forfeit[0] + 1}" if outcome.forfeit else ""
    row["record"] = f"{table}-{deal}-{rotation}.toml"
    return {("game", *place): (row, record.text())}


def inert(text: str) -> str:
    """Text that a spreadsheet shows and does not run, also one that splits cells at semicolons."""
    cells = printable(text).split(";")
    return ";".join("'" * cell.lstrip(' "').startswith(tuple("=+-@＝＋－＠")) + cell for cell in cells)


def _append(path: Path, rows: list[dict[str, object]], at: int) -> int:
    """Whatever an interrupted run wrote after its last checkpoint is cut off. Gives the bytes written."""
    writer = csv.DictWriter(text := io.StringIO(), rows[0], lineterminator="\n")
    if not at:
        writer.writeheader()
    writer.writerows(rows)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as file:
            if file.seek(0, os.SEEK_END) < at:
                raise Refusal(message("arena.rows", file=str(path)))
            file.truncate(at)
            return file.write(text.getvalue().encode())
    except OSError:
        raise Refusal(message("run.unwritable", file=str(path))) from None
