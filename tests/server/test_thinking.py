"""The solver's processes, and the queue for them."""

import asyncio
import os
import signal

import pytest

from bluffhouse.server import thinking
from tests.live import eventually


def in_server(live, work):
    return asyncio.run_coroutine_threadsafe(work, live.server.servers[0].get_loop())


def test_a_killed_solver_is_restarted_and_meanwhile_another_table_plays_on(live, caplog):
    thinker = live.app.state.services.thinker
    table = live.table(seats=["open", "expert"], rules={"rounds": 1})
    in_server(live, thinker.run(os.getpid)).result(600)
    for pid in (doomed := list(thinker._pool._processes)):
        os.kill(pid, signal.SIGSTOP)
    try:
        table.play("p1 dice 1, p1 card 3")
        assert live.table(seats=["open", "casual"], rules={"rounds": 2}).finish()["is_over"]
    finally:
        for pid in doomed:
            os.kill(pid, signal.SIGKILL)
    assert table.finish()["is_over"]
    assert in_server(live, thinker.run(os.getpid)).result(600) not in (*doomed, os.getpid())
    assert [record.message for record in caplog.records] == ["The solver's process died, and is restarted."]


def test_a_full_queue_refuses_at_once_and_then_has_room_again(serve, monkeypatch):
    monkeypatch.setattr(thinking, "WORKERS", 1)
    monkeypatch.setattr(thinking, "QUEUED_JOBS", 2)
    live = serve()
    thinker = live.app.state.services.thinker

    async def crowd():
        return await asyncio.gather(*(thinker.run(pow, 2, n) for n in range(4)), return_exceptions=True)

    *done, refused = in_server(live, crowd()).result(600)
    assert (done, refused.status, refused.reason.code) == ([1, 2, 4], 503, "denied.busy")
    with pytest.raises(ZeroDivisionError):
        in_server(live, thinker.run(divmod, 1, 0)).result(600)


def test_a_full_queue_delays_a_bots_move_and_does_not_lose_it(serve, monkeypatch, caplog):
    monkeypatch.setattr(thinking, "WORKERS", 1)
    monkeypatch.setattr(thinking, "QUEUED_MOVES", 0)
    caplog.set_level("INFO", "bluffhouse")
    live = serve()
    tables = [live.table(seats=["sharp", "open"], rules={"rounds": 1}) for _ in range(2)]
    assert eventually(lambda: all(table.get()["view"]["dice"] for table in tables), 600)
    assert {record.message for record in caplog.records} == {"Started.", "Due work was put off."}
