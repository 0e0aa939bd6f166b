"""Tables of one person and three experts, or other bots: `python -m benchmarks.hosting.experts`.

Each person takes 5 s over a move, and picks among the cheapest. A bot's delay runs from the frame before
its move to the frame with it. The tables start at random stages of their games.
"""

import argparse
import asyncio
import json
import random
import time
from tempfile import TemporaryDirectory

import uvloop

from benchmarks.hosting import parties
from benchmarks.hosting.wire import Http, Socket, cpu_seconds, dial, peak_megabytes, percentile, with_children
from bluffhouse import CHANCE, bots
from bluffhouse.server.tables import lobby, people, play
from bluffhouse.server.tables.loaded_table import Host
from tests.server.process import Process

THINKING, WARMING = 5, 15


def begun(game, rivals=("expert",) * 3):
    """A table at which the person is to move, and their token."""
    casual, moves = bots.load("casual"), random.randrange(80)
    loaded = lobby.new_table(game, ["open", *rivals], {}, Host(time.time))
    token = people.join(loaded, "North", loaded.table.invite, None, False)
    while owing := loaded.players_to_move():
        if len(loaded.unsaved_moves) >= moves and owing[0].bot is None:
            return loaded, token
        view = loaded.state.view(loaded.table.seat_of(owing[0].id))
        play.move(loaded, owing[0], casual.choose(view), loaded.table.turn)
    return begun(game, rivals)


async def sit(port, table_id, token, delays):
    path, http, frames = f"/api/tables/{table_id}", await dial(Http, port), asyncio.Queue()

    def hear(frame):
        if frame.startswith(b'{"type":"table"'):
            frames.put_nowait((time.monotonic(), json.loads(frame)))

    async def act(*request):
        await asyncio.sleep(THINKING * (1 if latest else random.random()))
        await http.ask(*request, token)

    await dial(Socket, port, f"{path}/live", json.dumps({"token": token}).encode(), hear)
    latest, turn, acting = None, None, set()
    while True:
        now, table = await frames.get()
        if latest and len(table["view"]["history"]) > len(latest[1]["view"]["history"]):
            moved = [
                event["seat"] for events in table["events"] for event in events if event["kind"] == "moved"
            ]
            if [seat for seat in moved if seat != CHANCE][-1] != table["seat"]:
                delays.append(now - latest[0])
        if turn != table["turn"] and (table["legal_moves"] or table["is_over"]):
            turn, legal = table["turn"], table["legal_moves"]
            request = (
                ("POST", f"{path}/moves", {"move": parties.choose(legal), "turn": turn})
                if legal
                else ("PATCH", f"{path}/me", {"ready": True})
            )
            acting.add(asyncio.create_task(act(*request)))
        latest = now, table


async def measure(server, tables, seconds):
    delays = []
    people = [
        asyncio.create_task(sit(server.port, loaded.table.id, token, delays)) for loaded, token in tables
    ]
    await asyncio.sleep(WARMING)
    before = {pid: cpu_seconds(pid) for pid in with_children(server.child.pid)}
    delays.clear()
    for ended in (await asyncio.wait(people, timeout=seconds, return_when=asyncio.FIRST_COMPLETED))[0]:
        ended.result()
    print(f"{len(tables)} tables, {len(delays)} moves of bots in {seconds} s")
    print("delay:", ", ".join(f"{p:.0%} {percentile(delays, p) * 1000:.0f} ms" for p in (0.5, 0.9, 0.99, 1)))
    pids = with_children(server.child.pid)  # A process that compiled at the start has ended by now.
    cores = sum(cpu_seconds(pid) - before.get(pid, 0) for pid in pids) / seconds
    print(f"all processes: {cores:.2f} cores, peak {sum(map(peak_megabytes, pids)):.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="all-in")
    parser.add_argument("--bots", nargs=3, default=["expert"] * 3, metavar="BOT")
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=90)
    options = parser.parse_args()
    for bot in options.bots:
        bots.load(bot).warm_up()
    with TemporaryDirectory() as folder:
        tables = [begun(options.game, options.bots) for _ in range(options.tables)]
        parties.store(db := f"{folder}/tables.db", [loaded for loaded, _ in tables])
        with Process(db, allowance=1000) as server:
            uvloop.run(measure(server, tables, options.seconds))


if __name__ == "__main__":
    main()
