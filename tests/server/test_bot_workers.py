"""The solver's processes, and the queue for them."""

import asyncio
import json
import os
import signal
import time

import pytest

import bluffhouse
from bluffhouse.server.process import bot_workers, worker
from bluffhouse.server.process.fair_queue import FairQueue
from tests.live import eventually, pid


def in_server(live, work):
    return asyncio.run_coroutine_threadsafe(work, live.server.servers[0].get_loop())


@pytest.mark.parametrize(("fault", "fate"), [(signal.SIGKILL, "died"), (signal.SIGSTOP, "hung")])
def test_a_solver_that_is_killed_or_frozen_is_restarted(live, caplog, monkeypatch, fault, fate):
    solver = live.app.state.services.bot_workers
    table = live.table(seats=["open", "expert"], rules={"rounds": 1})
    doomed = in_server(live, solver.run("", os.getpid)).result(600)
    monkeypatch.setattr(worker, "MISSED_PULSES", 4)
    os.kill(doomed, fault)
    table.play("p1 dice 1, p1 card 3")
    assert live.table(seats=["open", "casual"], rules={"rounds": 2}).finish()["is_over"]
    assert table.finish()["players"][0]["failures"] == 0
    assert in_server(live, solver.run("", os.getpid)).result(600) not in (doomed, os.getpid())
    assert [record.message for record in caplog.records] == [
        f"The solver's process {fate}, and is restarted."
    ]


def test_when_a_bot_fails_the_table_is_told_and_the_log_says_why(spawn, tmp_path):
    (tmp_path / "all-in-2.npz").write_text("no weights")
    server = spawn(weights=tmp_path)
    table = server.table(seats=["expert", "open"])
    assert eventually(lambda: table.get()["players"][0]["failures"] == 2, 600)
    failures = eventually(lambda: [line for line in map(json.loads, server.logged) if "bot" in line])
    assert "all-in-2.npz" in failures[0]["cause"]


def test_clients_take_turns_and_each_has_an_even_share_of_the_room():
    async def crowd():
        queue, served = FairQueue("jobs", 1, 4), []

        async def ask(client):
            async with queue.turn(client):
                served.append(client)
                await asyncio.sleep(0)

        asking = [asyncio.create_task(ask(client)) for client in "aaaaaabbbcd"]
        await asyncio.sleep(0)
        asking[-1].cancel()
        outcomes = await asyncio.gather(*asking, return_exceptions=True)
        return "".join(served), [getattr(outcome, "status", None) for outcome in outcomes]

    served, statuses = asyncio.run(crowd())
    assert (served, statuses) == ("aabcabaa", [None] * 5 + [503, None, None, 503, None, None])


def test_a_flood_of_one_kind_of_work_does_not_hold_up_another_from_the_same_address(serve, monkeypatch):
    monkeypatch.setattr(bot_workers, "WORKERS", 1)
    monkeypatch.setattr(bot_workers, "QUEUED_JOBS", 2)
    live = serve()
    solver = live.app.state.services.bot_workers

    async def crowd():
        flood = (solver.run("home", pow, 2, n) for n in range(4))
        return await asyncio.gather(*flood, solver.run("home", abs, -7), return_exceptions=True)

    *done, refused, other = in_server(live, crowd()).result(600)
    assert (done, refused.status, refused.reason.code, other) == ([1, 2, 4], 503, "denied.busy", 7)
    with pytest.raises(ZeroDivisionError):
        in_server(live, solver.run("home", divmod, 1, 0)).result(600)


def test_a_round_stays_with_the_process_that_solved_it_unless_long_work_holds_that_up(serve, monkeypatch):
    monkeypatch.setattr(bot_workers, "WORKERS", 2)
    solver = (live := serve()).app.state.services.bot_workers
    one, other = (bluffhouse.load("all-in", players).start().view(0) for players in (2, 3))

    async def asked(*work):
        return await asyncio.gather(*(solver._elsewhere(*each) for each in work))

    first, second = in_server(live, asked((pid, one), (pid, other))).result(600)
    assert first != second
    assert in_server(live, asked((pid, other), (pid, other), (pid, one))).result(600) == [
        second,
        second,
        first,
    ]
    assert in_server(live, asked((time.sleep, 0.1), (pid, one))).result(600) == [None, second]


def test_a_full_queue_delays_a_bots_move_and_does_not_lose_it(serve, monkeypatch, caplog):
    monkeypatch.setattr(bot_workers, "WORKERS", 1)
    monkeypatch.setattr(bot_workers, "QUEUED_MOVES", 0)
    monkeypatch.setattr(bot_workers, "MOVES_IN_HAND", 1)
    caplog.set_level("INFO", "bluffhouse")
    live = serve()
    tables = [live.table(seats=["sharp", "open"], rules={"rounds": 1}) for _ in range(3)]
    assert eventually(lambda: all(table.get()["view"]["dice"] for table in tables), 600)
    assert {record.message for record in caplog.records} == {"Started.", "Due work was put off."}
