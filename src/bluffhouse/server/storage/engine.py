"""Opening a database, SQLite or PostgreSQL, and bringing its schema up to date."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from bluffhouse.core import Refusal, message
from bluffhouse.lab.extras import extra
from bluffhouse.server.monitoring.logs import cause_of

MIGRATIONS = Path(__file__).with_name("migrations")
BUSY_MILLISECONDS = 5000
MIGRATION_LOCK = 0x626C756666  # Any number that no other program on the database uses.
# A connection whose peer has vanished fails within half a minute, instead of hanging. The URL may overrule.
LIBPQ = {
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "25000",
    "application_name": "bluffhouse",
}


def connect(where: str) -> Engine:
    """Open a database and migrate it. `where` is the path of a SQLite file, or a PostgreSQL URL."""
    with explained(where):
        engine = engine_for(where)
        try:
            with engine.begin() as db:
                migrate(db)
        except BaseException:
            engine.dispose()
            raise
    return engine


@contextmanager
def beside_server(where: str) -> Iterator[Connection]:
    """Open a database for one transaction of a command. It is neither made nor migrated.

    An older server may be running on it, which a migration would pull the schema away from.
    """
    if "://" not in where and not Path(where).expanduser().is_file():
        raise Refusal(message("backup.no-source", db=where))
    with explained(where):
        engine = engine_for(where)
        try:
            with engine.begin() as db:
                scripts, revision = (
                    ScriptDirectory(MIGRATIONS),
                    MigrationContext.configure(db).get_current_revision(),
                )
                if revision is None:
                    raise Refusal(message("backup.no-source", db=shown(where)))
                if scripts.get_revision(revision).revision != scripts.get_current_head():
                    raise Refusal(message("serve.older-schema", db=shown(where)))
                yield db
        finally:
            engine.dispose()


def engine_for(where: str) -> Engine:
    """Make the engine for a database, without migrating it. A SQLite file is made if there is none.

    Errors leave out the parameters of their statement, which would put cards in the log.
    """
    if "://" not in where:
        path = Path(where).expanduser().absolute()
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(0o600)  # It holds face-down cards and invitations.
        engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
        event.listen(engine, "connect", _prepare_sqlite)
        return engine
    try:
        url = make_url(where)
    except (ArgumentError, ValueError):  # Their texts may quote the password.
        raise Refusal(message("serve.db-url")) from None
    if url.drivername not in ("postgresql", "postgres", "postgresql+psycopg") or "@" in (url.host or ""):
        raise Refusal(message("serve.db-url"))
    with extra("postgres"):
        import_module("psycopg")
    url = url.set(drivername="postgresql+psycopg", query={**LIBPQ, **url.query})
    engine = create_engine(url, hide_parameters=True)
    event.listen(engine, "connect", _prepare_postgres)
    return engine


def inodes_of(engine: Engine) -> list[int | None]:
    """Say which files now bear the names of a SQLite database and of its log. PostgreSQL has none."""

    def inode(path: Path) -> int | None:
        try:
            return path.stat().st_ino
        except OSError:
            return None

    ends = ("", "-wal") if engine.dialect.name == "sqlite" else ()
    return [inode(Path(f"{engine.url.database}{end}")) for end in ends]


def migrate(db: Connection, revision: str = "head") -> None:
    """Bring the schema up to a revision. If processes start together, one does so and the others wait."""
    if db.dialect.name == "sqlite":  # Its driver opens no transaction for a change of schema.
        db.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        db.exec_driver_sql("SET LOCAL lock_timeout = 0")
        db.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    config.attributes["connection"] = db
    command.upgrade(config, revision)


@contextmanager
def explained(where: str) -> Iterator[None]:
    """Turn a database's failure into a refusal that names it."""
    try:
        yield
    except CommandError:
        raise Refusal(message("serve.newer-schema", db=shown(where))) from None
    except Refusal:
        raise
    except (SQLAlchemyError, OSError, ImportError) as error:
        raise Refusal(message("serve.database", db=shown(where), cause=cause_of(error))) from None


def shown(where: str) -> str:
    """Give a database's place in a form that may be printed.

    A URL is cut short, as it may hold a password.
    """
    return where if "://" not in where else where.partition("://")[0] + "://…"


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    """Set up a new connection so that readers never wait, and a commit is on disk when it returns."""
    deadline = time.monotonic() + 5
    while True:  # Changing the journal does not wait for a lock as other statements do.
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    for pragma in (
        f"busy_timeout = {BUSY_MILLISECONDS}",
        "synchronous = FULL",
        "fullfsync = ON",
        "foreign_keys = ON",
    ):
        connection.execute(f"PRAGMA {pragma}")


def _prepare_postgres(connection: Any, _: object) -> None:
    """Set up a new connection so that a process that freezes in a write cannot keep its tables locked."""
    connection.execute("SET lock_timeout = '5s'; SET idle_in_transaction_session_timeout = '30s'")
    connection.commit()
