"""The server's CPU for a move, stored durably and sent to four sockets: `python -m benchmarks.hosting.cost`.

Each contender gets the same number of moves, in slices that take turns. One move at a time is our worst case,
since no two share a commit. For boardgame.io, run `npm install boardgame.io` in an empty folder, and name
that with `--boardgame`. `--beside` names the checkout of another version, to measure that in the same run.
"""

import argparse
import asyncio
import json
import os
import statistics
import sys
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import uvloop

from benchmarks.hosting import parties
from benchmarks.hosting.wire import Http, Socket, cpu_seconds, dial
from tests.server.process import Process

TABLES, SLICES, MOVES, TOGETHER = 100, 30, 200, 20
BASELINE, OURS = "bare route, commit on the event loop", "Bluffhouse, one move at a time"


class Match:
    """Four clients of boardgame.io, speaking socket.io."""

    def __init__(self, name):
        self.name, self.moves, self.heard, self.sockets = name, 0, asyncio.Queue(), []

    async def connect(self, port):
        for who in range(4):
            path = "/socket.io/?EIO=4&transport=websocket"
            self.sockets.append(await dial(Socket, port, path, None, partial(self._hear, who)))
            await self.heard.get()

    async def move(self):
        who = str(self.moves % 4)
        action = {"type": "MAKE_MOVE", "payload": {"type": "bet", "args": [1], "playerID": who}}
        self._emit(int(who), "update", action, self.moves, self.name, who)
        self.moves += 1
        for _ in range(4):
            assert f'"_stateID":{self.moves}'.encode() in await self.heard.get()

    def _emit(self, who, *event):
        self.sockets[who].send(f"42/count,{json.dumps(event)}".encode())

    def _hear(self, who, frame):
        if frame.startswith(b"0") or frame == b"2":
            asyncio.get_running_loop().call_later(0.001, lambda: self.sockets[who].send(self._reply(frame)))
        elif frame.startswith(b"40"):
            self._emit(who, "sync", self.name, str(who), None, 4)
        elif frame.startswith((b'42/count,["sync"', b'42/count,["update"')):
            self.heard.put_nowait(frame)

    def _reply(self, frame):
        return b"3" if frame == b"2" else b"40/count,"


async def contenders(ours, bare, peer, other):
    """By name: the server, how many moves go at once, and for each table a function that makes one."""

    async def move(party):
        await party.prepare()  # A rematch is charged to the moves.
        await party.move()

    async def seat(server):
        """Through the API, which every version has. The tables are then played to different stages."""
        everyone = []
        for n in range(TABLES):
            table = server.table(("all-in", "gambler")[n % 2], ["open"] * 4)
            everyone.append(party := parties.Party(table.id, table.tokens))
            await party.connect(server.port)
            for _ in range(n // 2):
                await move(party)
        return [partial(move, party) for party in everyone]

    moves = await seat(ours)
    ask, body = (await dial(Http, bare.port)).ask, {"move": "bet 1", "turn": 7}
    found = {
        BASELINE: (bare, 1, [partial(ask, "POST", "/blocking", body)]),
        "bare route, commit in a thread": (bare, 1, [partial(ask, "POST", "/threaded", body)]),
        OURS: (ours, 1, moves),
        f"Bluffhouse, {TOGETHER} tables at once": (ours, TOGETHER, moves),
    }
    if other:
        found["the other version, one move at a time"] = (other, 1, await seat(other))
    if peer:
        matches = [Match(f"match-{n}") for n in range(TABLES)]
        for match in matches:
            await match.connect(peer.port)
        found["boardgame.io, in memory"] = (peer, 1, [match.move for match in matches])
    return found


async def measure(*servers):
    rivals = await contenders(*servers)
    costs = {name: [] for name in rivals}
    queues = {name: cycle(moves) for name, (_, _, moves) in rivals.items()}
    for _ in range(1 + SLICES):
        for name, (server, together, _) in rivals.items():
            before, turns = cpu_seconds(server.child.pid), queues[name]
            for _ in range(MOVES // together):
                await asyncio.gather(*(move() for move in islice(turns, together)))
            costs[name].append((cpu_seconds(server.child.pid) - before) / MOVES)
    medians = {name: statistics.median(slices[1:]) for name, slices in costs.items()}  # The first warms up.
    for name, cost in medians.items():
        print(f"{name:40}{cost * 1e6:6.0f} µs {cost / medians[BASELINE]:6.2f} ×")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boardgame", type=Path, metavar="FOLDER")
    parser.add_argument("--beside", type=Path, metavar="FOLDER")
    options = parser.parse_args()
    with TemporaryDirectory() as folder, ExitStack() as stack:
        peer = other = None
        ours = stack.enter_context(Process(f"{folder}/ours.db", allowance=1000))
        command = [sys.executable, "-m", "benchmarks.hosting.bare"]
        bare = stack.enter_context(Process(f"{folder}/bare.db", command=command))
        if options.boardgame:
            os.environ.update(NODE_PATH=str(options.boardgame / "node_modules"), NODE_ENV="production")
            peer = stack.enter_context(
                Process("", command=["node", Path(__file__).with_name("boardgame.cjs")])
            )
        if options.beside:
            os.environ["PYTHONPATH"] = str(options.beside / "src")
            other = stack.enter_context(Process(f"{folder}/other.db", allowance=1000))
        uvloop.run(asyncio.wait_for(measure(ours, bare, peer, other), 900))


if __name__ == "__main__":
    main()
