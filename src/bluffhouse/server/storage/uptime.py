"""The time by which tables run. It passes only while a server is up and can write to its database.

So downtime, a frozen or sleeping machine, and a change of the system's clock cost no player any time.
"""

import time

from sqlalchemy import Connection, func, select

from bluffhouse.server.storage.schema import tables, uptime

STALL = 2  # Seconds. Time goes no further than this past the last tick.
FORGOTTEN = 60  # Seconds behind, at which another process's row is deleted.


class Uptime:
    """Each process writes down its own count, and goes on from the highest that it finds."""

    def __init__(self, process: str) -> None:
        self._process = process
        self._last = (time.time(), time.monotonic())  # The time at the last tick, and when that was.

    def now(self) -> float:
        seconds, ticked = self._last
        return seconds + min(time.monotonic() - ticked, STALL)

    @property
    def is_stalled(self) -> bool:
        return time.monotonic() - self._last[1] > STALL

    def resume(self, db: Connection) -> None:
        """A database of schema 1 went by the system's clock, and is taken up at its last change."""
        for column in (uptime.c.seconds, tables.c.changed_at):
            if (seconds := db.scalar(select(func.max(column)))) is not None:
                self._last = (seconds, time.monotonic())
                break

    def tick(self, db: Connection) -> None:
        with db.begin():
            now = self.now()
            own = uptime.update().where(uptime.c.process == self._process)
            if not db.execute(own.values(seconds=now)).rowcount:
                db.execute(uptime.delete().where(uptime.c.seconds < now - FORGOTTEN))
                db.execute(uptime.insert().values(process=self._process, seconds=now))
            highest = db.scalar(select(func.max(uptime.c.seconds))) or now
        self._last = (max(self.now(), highest), time.monotonic())
