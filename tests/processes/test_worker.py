"""A worker process answers, and whatever goes wrong with it, its caller hears of it."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import BrokenExecutor

import pytest

from bluffhouse.processes import Worker, WorkerDied, WorkerHung, WorkerKilled, WorkerPool

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals.")


def test_a_worker_returns_results_raises_errors_and_outlives_them():
    worker = Worker()
    assert worker.call(divmod, 7, 2) == (3, 1)
    with pytest.raises(ZeroDivisionError):
        worker.call(divmod, 7, 0)
    with pytest.raises(TypeError, match="pickle"):
        worker.call(threading.Lock)
    assert worker.call(print, "What it prints is not taken for an answer.") is None
    assert worker.call(len, bytes(5_000_000)) == 5_000_000
    assert worker.call(os.getpid) == worker.pid != os.getpid()


def test_a_worker_ignores_ctrl_c_from_its_first_moment():
    worker = Worker()
    for _ in range(2):
        os.kill(worker.pid, signal.SIGINT)
        assert worker.call(abs, -1) == 1


def test_a_worker_runs_at_a_lower_priority_if_asked():
    assert Worker(niceness=3).call(os.nice, 0) == min(os.nice(0) + 3, 19)


@pytest.mark.parametrize("leave", [os._exit, sys.exit])
def test_a_death_is_noticed_with_its_status(leave):
    worker = Worker()
    with pytest.raises(WorkerDied) as death:
        worker.call(leave, 7)
    assert (death.value.status, worker.is_alive) == (7, False)


def test_a_call_that_runs_out_of_time_costs_the_worker_its_life():
    worker = Worker()
    with pytest.raises(WorkerHung):
        worker.call(time.sleep, 600, time_limit=0.2)
    with pytest.raises(ProcessLookupError):
        os.kill(worker.pid, 0)


def test_long_work_is_waited_for_but_a_frozen_process_is_not():
    worker = Worker(silence_limit=1.5)
    assert worker.call(time.sleep, 2.2) is None
    os.kill(worker.pid, signal.SIGSTOP)
    with pytest.raises(WorkerHung):
        worker.call(len, bytes(5_000_000))  # More than a pipe holds, so even sending it would block.


def test_another_thread_can_kill_a_worker_in_the_middle_of_a_call():
    worker = Worker()
    threading.Timer(0.3, worker.kill).start()
    for _ in range(2):
        with pytest.raises(WorkerKilled):
            worker.call(time.sleep, 600)


def test_a_busy_worker_ends_when_its_parent_is_killed():
    busy = "import time; print('busy'); time.sleep(600)"
    program = f"from bluffhouse.processes import Worker; Worker().call(exec, {busy!r})"
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE, text=True) as parent:
        assert parent.stderr.readline() == "busy\n"
        parent.kill()
        assert parent.communicate(timeout=60)[1] == ""  # The pipe stays open for as long as the worker lives.


def test_a_pool_gives_results_in_order_and_says_when_it_breaks():
    with WorkerPool(2) as pool:
        assert list(pool.map(abs, range(0, -50, -1))) == list(range(50))
        worker = pool.submit(os.getpid).result()
        with pytest.raises(BrokenExecutor):
            pool.submit(os._exit, 1).result()
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)
