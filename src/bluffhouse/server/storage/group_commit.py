"""Group commit: the changes that arrive while one commit waits for the disk all share the next."""

import asyncio

from bluffhouse.server.monitoring import metrics
from bluffhouse.server.storage import tables
from bluffhouse.server.storage.tables import Change
from bluffhouse.server.storage.transactions import Database
from bluffhouse.server.tables.denied import Denied

CHANGES_PER_COMMIT = 200  # As many as one of PostgreSQL's notices can name.
MOST_WAITING = 5000


class GroupCommit:
    """Stores changes to tables, several in a commit, or the disk's speed would limit the moves a second."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[Change, asyncio.Future[bool]]] = []
        self._committing: asyncio.Task[None] | None = None

    async def save(self, change: Change) -> bool:
        """Store a change. Give true once it is on disk, and false if another process got there first."""
        if len(self._waiting) >= MOST_WAITING:
            raise Denied(503, "busy")
        outcome = asyncio.get_running_loop().create_future()
        self._waiting.append((change, outcome))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_all())
        return bool(await asyncio.shield(outcome))

    async def _commit_all(self) -> None:
        """Commit the waiting changes, a group at a time, until none is left."""
        while self._waiting:
            group, self._waiting = self._waiting[:CHANGES_PER_COMMIT], self._waiting[CHANGES_PER_COMMIT:]
            changes = [change for change, _ in group]
            try:
                with metrics.COMMITS.time():
                    stored = await self._database.write(tables.save, changes, self._database.process)
            except Exception as error:
                for _, outcome in group:
                    outcome.set_exception(error)
            else:
                for change, outcome in group:
                    outcome.set_result(change.after.table.id in stored)
