"""PostgreSQL's NOTIFY, which tells other processes of a change sooner than they would poll for it."""

import json
import logging
import threading
from collections.abc import Callable

from sqlalchemy import Connection, Engine, func, select

from bluffhouse.server.monitoring.logs import cause_of

log = logging.getLogger(__name__)
CHANNEL = "bluffhouse"


def send(db: Connection, process: str, versions: dict[str, int]) -> None:
    """Tell the other processes the new versions of some tables, if and when this transaction commits.

    A notice holds 8,000 bytes, which is over 200 tables. With SQLite there are no notices.
    """
    if versions and db.dialect.name == "postgresql":
        db.execute(select(func.pg_notify(CHANNEL, json.dumps([process, versions]))))


def listen(
    engine: Engine, process: str, hear: Callable[[dict[str, int]], object], stop: threading.Event
) -> None:
    """Call `hear` with each notice of another process, until `stop` is set.

    This needs a thread of its own.
    """
    if engine.dialect.name != "postgresql":
        return
    import psycopg

    args, options = engine.dialect.create_connect_args(engine.url)
    is_lost = False
    while not stop.is_set():
        try:
            with psycopg.connect(*args, **options, autocommit=True) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                is_lost = False
                while not stop.is_set():
                    for notice in connection.notifies(timeout=0.2):
                        sender, versions = json.loads(notice.payload)
                        if sender != process:
                            hear(versions)
        except (psycopg.Error, ValueError, TypeError) as error:
            if not is_lost:
                log.warning("The listening connection is lost.", extra={"cause": cause_of(error)})
            is_lost = True
            stop.wait(0.5)
