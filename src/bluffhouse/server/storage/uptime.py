"""The time by which tables run. It passes only while a server is up and can write to its database.

So downtime, a frozen or sleeping machine, and a change of the system's clock cost no player any time.
"""

import time

from sqlalchemy import Connection, func, select

from bluffhouse.server.storage.schema import uptime

STALL_SECONDS = 2  # Time goes no further than this past the last tick.
FORGOTTEN_AFTER_SECONDS = 60  # The row of another process is deleted once it is so far behind.


class Uptime:
    """Each process writes down its own count every second, and goes on from the highest that it finds."""

    def __init__(self, db: Connection, process: str) -> None:
        self._process = process
        stored = db.scalar(select(func.max(uptime.c.seconds)))
        self._last_tick = (time.time() if stored is None else stored, time.monotonic())

    def now(self) -> float:
        """Give the present uptime in seconds. Only the differences between such times mean anything."""
        seconds, ticked_at = self._last_tick
        return seconds + min(time.monotonic() - ticked_at, STALL_SECONDS)

    @property
    def is_stalled(self) -> bool:
        """Whether time stands still, because the last tick was too long ago."""
        return time.monotonic() - self._last_tick[1] > STALL_SECONDS

    def write_down(self, db: Connection) -> float:
        """Store this process's count, and give the highest of all processes."""
        now = self.now()
        own = uptime.update().where(uptime.c.process == self._process)
        if not db.execute(own.values(seconds=now)).rowcount:
            db.execute(uptime.delete().where(uptime.c.seconds < now - FORGOTTEN_AFTER_SECONDS))
            db.execute(uptime.insert().values(process=self._process, seconds=now))
        return db.scalar(select(func.max(uptime.c.seconds))) or now

    def go_on_from(self, highest: float) -> None:
        """Count a tick, once `write_down` has been committed."""
        self._last_tick = (max(self.now(), highest), time.monotonic())
