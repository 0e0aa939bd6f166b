"""Files that another program holds, as Windows sees them."""

import errno
import os
from pathlib import Path

import pytest

import bluffhouse
from bluffhouse import records, solver
from bluffhouse.records import atomic, files
from bluffhouse.server.storage import backups
from bluffhouse.server.storage.engine import connect
from bluffhouse.solver import weights

GAME = bluffhouse.load("all-in")


def hold(monkeypatch, method, times):
    real, refusals = getattr(Path, method), iter(range(times))

    def held(*arguments):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        return real(*arguments)

    monkeypatch.setattr(Path, method, held)


def write_record(path):
    records.write(path, records.Record(GAME, ()))


def write_weights(path):
    weights.write(path, GAME, weights.Weights(solver.MODEL.of(GAME.name).blank_networks(2)[-1], {}, {}))


def write_backup(path):
    connect(db := str(path.parent.with_name("tables.db"))).dispose()
    backups.back_up(db, path)


@pytest.mark.parametrize("write", [write_record, write_weights, write_backup])
def test_a_file_that_is_held_for_a_moment_is_waited_for(tmp_path, monkeypatch, write):
    path = tmp_path / "folder" / "file"
    hold(monkeypatch, "replace", 2)
    write(path)
    assert list(path.parent.iterdir()) == [path]
    hold(monkeypatch, "unlink", 2)
    files.delete(path)
    assert not path.exists()


@pytest.mark.parametrize("write", [write_record, write_weights])
def test_a_file_that_stays_held_is_named_and_left_whole(tmp_path, monkeypatch, write):
    (path := tmp_path / "held").write_text("old")
    monkeypatch.setattr(atomic, "SECONDS_BETWEEN_TRIES", (0, 0))
    hold(monkeypatch, "replace", 3)
    with pytest.raises(ValueError, match=r"held.*Permission denied"):
        write(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
