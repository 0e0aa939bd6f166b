"""Running transactions in threads, so that the event loop never waits for the database."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeAlias, TypeVar, TypeVarTuple

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DisconnectionError, SQLAlchemyError

from bluffhouse.server.storage.engine import inodes_of
from bluffhouse.server.storage.uptime import Uptime

READING_THREADS = 3
T = TypeVar("T")
Args = TypeVarTuple("Args")

Transaction: TypeAlias = Connection
"""What an action passes from one storage function to the next, to make them one transaction."""
DatabaseError: TypeAlias = SQLAlchemyError
"""What any failure of the database raises."""


class Database:
    """One process's use of the database: a few threads that read, and one that writes."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.process = secrets.token_hex(8)  # Tells this process from others on the same database.
        with engine.connect() as db:  # It stays in the pool, and so SQLite never deletes its log by itself.
            self.uptime = Uptime(db, self.process)
        self._inodes, self._is_lost = inodes_of(engine), False
        self._readers = ThreadPoolExecutor(READING_THREADS, "reader")
        self._writer = ThreadPoolExecutor(1, "writer")

    async def read(self, query: Callable[[Connection, *Args], T], *args: *Args) -> T:
        """Call `query(db, *args)`, which only reads, in a thread."""
        return await asyncio.get_running_loop().run_in_executor(self._readers, self.run, query, *args)

    async def write(self, job: Callable[[Connection, *Args], T], *args: *Args) -> T:
        """Call `job(db, *args)` in a thread, as one transaction. When this returns, it is on disk."""
        return await asyncio.get_running_loop().run_in_executor(self._writer, self.run, job, *args)

    def run(self, job: Callable[[Connection, *Args], T], *args: *Args) -> T:
        """Call `job(db, *args)` as one transaction, in the calling thread."""
        if self._is_lost:
            raise DisconnectionError("The database's file was deleted or replaced while it was open.")
        with self.engine.begin() as db:
            return job(db, *args)

    async def check_files(self) -> None:
        """Refuse all transactions while SQLite's file is deleted or replaced.

        It would write on, into nothing.
        """
        self._is_lost = await asyncio.to_thread(inodes_of, self.engine) != self._inodes

    async def tick(self) -> None:
        """Let the uptime go on, which it does only for as long as it can be written down."""
        await self.check_files()
        self.uptime.go_on_from(await self.write(self.uptime.write_down))

    def close(self) -> None:
        """Finish the writes that are under way, and close every connection."""
        self._writer.shutdown()
        self._readers.shutdown(cancel_futures=True)
        self.engine.dispose()
