"""Opening a database, and bringing its schema up to date."""

from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import SQLAlchemyError

from bluffhouse.core import Refusal, message


def connect(where: str) -> Engine:
    """`where` is the path of a SQLite file, or a SQLAlchemy URL."""
    shown = where if "://" not in where else where.partition("://")[0] + "://…"  # A URL may hold a password.
    try:
        url = (
            make_url(where)
            if "://" in where
            else URL.create("sqlite", database=str(Path(where).expanduser()))
        )
        engine = create_engine(url, hide_parameters=True)  # They would put cards in the log.
        if engine.dialect.name == "sqlite":
            Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
            event.listen(engine, "connect", _make_durable)
        _migrate(engine)
    except CommandError:
        raise Refusal(message("serve.newer-schema", db=shown)) from None
    except (SQLAlchemyError, OSError, ImportError, ValueError) as error:
        cause = str(getattr(error, "orig", None) or error).partition("\n")[0]
        raise Refusal(message("serve.database", db=shown, cause=cause)) from None
    return engine


def _make_durable(connection: Any, _: object) -> None:
    for pragma in ("busy_timeout = 5000", "journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":  # Its driver opens no transaction for a change of schema.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
