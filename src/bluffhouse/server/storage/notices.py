"""PostgreSQL's NOTIFY, which tells other processes of a change sooner than they would poll for it."""

import json
import logging
import threading
from collections.abc import Callable

from sqlalchemy import Engine
from sqlalchemy.engine.interfaces import DBAPICursor

from bluffhouse.server.storage.database import cause_of

log = logging.getLogger(__name__)


def send(cursor: DBAPICursor, process: str, versions: dict[str, int]) -> None:
    """Delivered if the transaction commits. A notice holds 8,000 bytes, which is over 200 tables."""
    cursor.execute("SELECT pg_notify('bluffhouse', %s)", [json.dumps([process, versions])])


def listen(
    engine: Engine, process: str, hear: Callable[[dict[str, int]], object], stop: threading.Event
) -> None:
    """Runs in a thread until it is stopped, connecting again whenever it must."""
    if engine.dialect.name != "postgresql":
        return
    import psycopg

    args, options = engine.dialect.create_connect_args(engine.url)
    is_lost = False
    while not stop.is_set():
        try:
            with psycopg.connect(*args, **options, autocommit=True) as connection:
                connection.execute("LISTEN bluffhouse")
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
