import os
import signal

import pytest

from tests.live import Live
from tests.server.postgres import Postgres
from tests.server.process import Process

# A shell's background job ignores Ctrl-C, and so would every command that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Many containers set this, and then each of those commands would spend seconds on compiling its imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as cluster:
        yield cluster


@pytest.fixture
def db(request, tmp_path):
    """SQLite, unless the test is marked with `on_both_databases` or `on_postgres`."""
    if getattr(request, "param", "sqlite") == "sqlite":
        return str(tmp_path / "tables.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def serve(db):
    """Starts servers, all on one database."""
    servers = []

    def start(**options):
        servers.append(Live(options.pop("db", db), **options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def live(serve):
    return serve()


@pytest.fixture
def spawn(db):
    """Starts `bluffhouse serve` processes, all on one database."""
    processes = []

    def start(*flags, **options):
        processes.append(Process(db, *flags, **options))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
