"""Copying a database, as it is at one moment, into an empty one. A backup is a SQLite database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, MetaData, Table, func, select

from bluffhouse.core import Refusal, message
from bluffhouse.server.database import MIGRATIONS, engine_for, explained, migrate, shown
from bluffhouse.server.schema import metadata, presence

LASTING = metadata.tables.keys() - {presence.name}


def back_up(db: str, path: Path) -> int:
    """Gives the number of tables. The file appears only once it is whole."""
    if os.path.lexists(path):
        raise Refusal(message("backup.exists", file=str(path)))
    with explained(str(path)):
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "draft")
            count = copy(db, str(draft), name=str(path))
            draft.replace(path)
    return count


def copy(source: str, target: str, name: str | None = None) -> int:
    """All or nothing. The source keeps its schema, since a server of an older release may be using it."""
    if "://" not in source and not Path(source).expanduser().is_file():
        raise Refusal(message("backup.no-source", db=source))
    with explained(source), _transaction(source) as old:
        _freeze(old)
        if (revision := _revision(old)) is None:
            raise Refusal(message("backup.no-source", db=shown(source)))
        ScriptDirectory(MIGRATIONS).get_revision(revision)  # Refuses one that is too new.
        with explained(name or target), _transaction(target) as new:
            migrate(new, revision)
            (schema := MetaData()).reflect(new, only=lambda name, _: name in LASTING)
            if _revision(new) != revision or _count(new, schema.tables["tables"]):
                raise Refusal(message("backup.not-empty", db=shown(target)))
            for table in schema.sorted_tables:
                for rows in _batches(old, table, source):
                    new.execute(table.insert(), rows)
            return _count(new, schema.tables["tables"])


def _batches(db: Connection, table: Table, where: str) -> Iterator[list[dict[str, object]]]:
    with explained(where):
        for rows in db.execute(select(table).execution_options(yield_per=2000)).partitions():
            yield [row._asdict() for row in rows]


@contextmanager
def _transaction(where: str) -> Iterator[Connection]:
    engine = engine_for(where)
    try:
        with engine.begin() as db:
            yield db
    finally:
        engine.dispose()


def _freeze(db: Connection) -> None:
    """Every later read sees the same moment, and no writer waits."""
    if db.dialect.name == "sqlite":
        db.exec_driver_sql("BEGIN")
    else:
        db.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        db.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")


def _revision(db: Connection) -> str | None:
    return MigrationContext.configure(db).get_current_revision()


def _count(db: Connection, table: Table) -> int:
    return db.execute(select(func.count()).select_from(table)).scalar_one()
