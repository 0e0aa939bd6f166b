"""A PostgreSQL of the tests' own, on a free port of this machine, which is thrown away afterwards."""

import os
import shutil
import socket
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg
import pytest

from tests.live import require

MEMORY = Path("/dev/shm")
on_both_databases = pytest.mark.parametrize("db", ["sqlite", "postgres"], indirect=True)
on_postgres = pytest.mark.parametrize("db", ["postgres"], indirect=True)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    def __init__(self, parent=None, fsync=False):
        """Only a power cut needs `fsync`, so tests do without it, and benchmarks pay for it."""
        self.fsync = fsync
        if not fsync and MEMORY.is_dir() and shutil.disk_usage(MEMORY).free > 2e9:
            parent = MEMORY  # Each database is hundreds of files, which some disks are slow to delete.
        found = [shutil.which("pg_ctl"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))]
        self.pg_ctl = require(next(filter(None, found), None), "PostgreSQL's pg_ctl is not installed")
        self.folder, self.port, self._numbers = Path(tempfile.mkdtemp(dir=parent)), free_port(), count()
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # It refuses root.
        if self.user:
            shutil.chown(self.folder, self.user)

    def __enter__(self):
        self.control("init", "-o", "--username=postgres --auth=trust --encoding=UTF8 --no-locale --no-sync")
        settings = f"port = {self.port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\n"
        (self.folder / "data" / "postgresql.auto.conf").write_text(f"{settings}fsync = {self.fsync}\n")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def control(self, *words, check=True):
        command = [self.pg_ctl, "--pgdata=data", "--silent", *words]
        return subprocess.run(command, cwd=self.folder, user=self.user, check=check)

    def start(self):
        self.control("start", "--log=log")

    def crash(self):
        """Every process quits at once, so the next start has to recover."""
        self.control("stop", "--mode=immediate", check=False)

    def url(self, name):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"tables_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name}")
        return self.url(name)
