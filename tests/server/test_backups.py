"""Backups that are damaged, or are kept where nothing can be written."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from bluffhouse.server.storage import backups
from tests.live import require
from tests.server.process import COMMAND, environment

KEPT = Path(__file__).with_name("fixtures") / "schema-1/tables.db"
REMATCH = "(SELECT table_id FROM games WHERE number = 2)"
FIRST_GAME = f"table_id = {REMATCH} AND game = 1"


@pytest.fixture
def backup(tmp_path):
    (folder := tmp_path / "100% kept #1").mkdir()
    return shutil.copy(KEPT, folder / "monday.db")


def execute(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def in_document(key, value):
    return f"UPDATE tables SET document = json_set(document, '$.{key}', {value}) WHERE id = {REMATCH}"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (f"UPDATE tables SET document = substr(document, 1, 99) WHERE id = {REMATCH}", "cannot be read"),
        (in_document("seats[0]", 99), "cannot be read"),
        (in_document("players[0].bot", "'casul'"), "no bot"),
        (in_document("rules.round", 3), "no house rule"),
        (in_document("version", 0), "do not agree"),
        (in_document("status", "'over'"), "do not agree"),
        (f"UPDATE tables SET finished = 0 WHERE id = {REMATCH}", "do not agree"),
        (f"UPDATE tables SET plies = plies - 1 WHERE id = {REMATCH}", "do not agree"),
        (f"UPDATE games SET setup = 'format =' WHERE table_id = {REMATCH} AND number = 1", "not valid TOML"),
        (f"DELETE FROM games WHERE table_id = {REMATCH} AND number = 1", "missing"),
        (f"INSERT INTO games VALUES ({REMATCH}, 3, '')", "do not agree"),
        (f"UPDATE moves SET move = 'bet 99' WHERE {FIRST_GAME} AND ply = 1", "Legal: card"),
        (f"DELETE FROM moves WHERE {FIRST_GAME} AND ply > 2", "missing"),
        (f"INSERT INTO moves VALUES ({REMATCH}, 3, 0, 0, 0, 0, 'dice 1')", "do not agree"),
    ],
)
def test_a_damaged_table_is_named_and_nothing_is_restored(backup, tmp_path, damage, cause):
    [(table,)] = execute(backup, REMATCH[1:-1])
    execute(backup, damage)
    with pytest.raises(ValueError, match=f"1 table in .*monday.db.*{table}.*{cause}"):
        backups.restore(backup, str(tmp_path / "new.db"))
    assert not (tmp_path / "new.db").exists()


def test_a_damaged_page_is_found_even_if_every_table_opens(backup, tmp_path):
    [(page,)] = execute(backup, "SELECT rootpage FROM sqlite_master WHERE name = 'sqlite_autoindex_games_1'")
    with backup.open("r+b") as file:
        file.seek((page - 1) * 4096 + 3)
        file.write(bytes(2))  # The number of its cells.
    with pytest.raises(ValueError, match=r"monday\.db is damaged"):
        backups.restore(backup, str(tmp_path / "new.db"))


def test_a_backup_needs_no_log_beside_it_and_restoring_leaves_it_as_it_is(backup, tmp_path):
    backups.back_up(str(backup), new := tmp_path / "new" / "tuesday.db")
    before = new.read_bytes()
    backups.restore(new, str(tmp_path / "new.db"))
    assert (new.read_bytes(), list(new.parent.iterdir())) == (before, [new])
    assert execute(new, "PRAGMA journal_mode") == [("delete",)]


def test_a_backup_in_wal_mode_restores_from_a_read_only_folder(backup, tmp_path):
    """A mount, since modes do not stop root."""
    execute(backup, "PRAGMA journal_mode = WAL")
    mount = ["unshare", "-rm", "sh", "-c", 'mount --bind -o ro "$0" "$0" && exec "$@"', backup.parent]
    can_mount = shutil.which("unshare") and subprocess.run([*mount, "true"]).returncode == 0
    require(can_mount, "needs unshare, and the right to mount in a namespace")
    command = [*mount, *COMMAND, "restore", backup, "--db", tmp_path / "new.db"]
    ran = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert (ran.stdout.startswith("Restored"), ran.stderr) == (True, "")
