"""A real Dask scheduler and workers on 127.0.0.1, started as the manual says."""

import concurrent.futures
import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import numpy as np
import pytest

import bluffhouse
from bluffhouse.lab import executors, training
from bluffhouse.lab.balance.study import Study
from bluffhouse.lab.cluster import ClusterLost
from bluffhouse.lab.contest import Contest
from tests.cli.commands import call, run


class Dask:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        self._start("scheduler", "--port", "0", "--scheduler-file", "scheduler.json")
        while not ((file := folder / "scheduler.json").exists() and file.read_text().endswith("}")):
            assert self.processes[0].poll() is None
            time.sleep(0.05)
        self.address = json.loads(file.read_text())["address"]

    def worker(self):
        return self._start("worker", self.address, "--nthreads", "2", "--no-nanny")

    def _start(self, *arguments):
        # Without a dashboard Dask still serves its health routes, so those are bound too.
        private = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        settings = os.environ | {"BLUFFHOUSE_WEIGHTS": str(self.folder)}
        command = [sys.executable, "-m", "dask", *arguments, *private]
        self.processes.append(
            subprocess.Popen(command, cwd=self.folder, env=settings, stderr=subprocess.DEVNULL)
        )
        return self.processes[-1]


@pytest.fixture
def dask(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("BLUFFHOUSE_WEIGHTS", str(tmp_path / "weights"))
    started = Dask(tmp_path)
    yield started
    for process in started.processes:
        process.kill()
        process.wait()


def test_one_process_two_and_a_cluster_that_loses_a_worker_give_the_same_results(dask):
    doomed, _ = dask.worker(), dask.worker()
    changed = bluffhouse.load("all-in", rounds=2, points=8)

    def results(executor, report=lambda done, total: None):
        contest = Contest.arrange(bluffhouse.load("all-in", rounds=2), ["expert", "casual"], 16, 3, None, 10)
        scores = contest.run(executor, report)
        with np.load(training.train(changed, executor, effort=0.003)) as weights:
            trained = weights["layer0"].tobytes()
        study = Study.arrange(changed, 5, 3)  # With weights that no worker has on its disk.
        findings = study.run(executor)
        contest.checkpoint.unlink()
        study.checkpoint.unlink()
        return scores, trained, findings.sums

    with executors.chosen(1, None) as one, executors.chosen(2, None) as two:
        expected = results(one)
        assert results(two) == expected
    with executors.chosen(None, dask.address) as many:
        assert results(many, lambda done, total: 2 * done == total and doomed.kill()) == expected
    assert doomed.wait(60) < 0


def test_a_guest_plays_on_a_cluster_and_a_scheduler_that_dies_loses_nothing(dask, tmp_path):
    (tmp_path / "own.py").write_text(
        "class Bot:\n    def choose(self, view):\n        return view.legal_moves[0]"
    )
    dask.worker()
    arguments = ["arena", "own:Bot", "casual", "--games", 8]
    assert (
        call(tmp_path, *arguments, "--scheduler", dask.address).stdout
        == call(tmp_path, *arguments, "--workers", 1).stdout
        != ""
    )
    contest = Contest.arrange(bluffhouse.load("all-in"), ["random", "casual"], 40_000, 0, None, 10)
    with pytest.raises(ValueError, match="stopped working"), executors.chosen(None, dask.address) as many:
        contest.run(many, lambda done, total: done == 2 and dask.processes[0].kill())
    assert json.loads(contest.checkpoint.read_text())[0] >= 2


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_every_future_ends_if_the_scheduler_stops_just_as_a_result_is_fetched(dask, stop):
    """A result is pickled when it is fetched, which is after the client has heard that its task is done."""
    scheduler = dask.processes[0]
    pid = scheduler.pid

    class Fatal:
        def __reduce__(self):
            os.kill(pid, stop)
            time.sleep(600)

    dask.worker()
    with pytest.raises(ValueError, match="stopped working"), executors.chosen(None, dask.address) as many:
        with pytest.raises(FileNotFoundError):  # A task's own error is not put down to the cluster.
            many.submit(os.stat, "missing").result(60)
        fetched, queued = many.submit(Fatal), many.submit(time.sleep, 600)
        scheduler.wait(60)
        futures = {"fetched": fetched, "queued": queued}
        with suppress(ClusterLost):  # Unless the client has given up, it is still trying to reconnect.
            futures["late"] = many.submit(abs, -1)
        concurrent.futures.wait(futures.values(), 60)
        waiting = [name for name, future in futures.items() if not future.done()]
        fetched.result(0)
    assert waiting == []


def test_a_scheduler_that_does_not_answer_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        done = run(
            tmp_path, "arena", "casual", "random", "--scheduler", f"127.0.0.1:{silent.getsockname()[1]}"
        )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "No Dask scheduler answers" in done.stderr


@pytest.mark.parametrize("address", ["", "nonsense://127.0.0.1:1", "127.0.0.1:port"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(ValueError, match="No Dask scheduler answers"), executors.chosen(None, address):
        pass


def test_a_missing_extra_says_what_to_install(tmp_path):
    code = "import sys; sys.modules['distributed'] = None; from bluffhouse.cli import main; main()"
    arguments = ["--lang", "en", "arena", "casual", "random", "--scheduler", "127.0.0.1:1"]
    failure = subprocess.run(
        [sys.executable, "-c", code, *arguments], cwd=tmp_path, stderr=-1, text=True
    ).stderr
    assert (failure.count("\n"), 'pip install ".[cluster]"' in failure) == (1, True)
    assert 'pip install "distributed>=' in failure  # For an install without a checkout.
