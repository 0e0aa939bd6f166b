"""Ten times the stored games, and ten times the moves in a game: `python -m benchmarks.hosting.growth`.

Every figure is the server's CPU. A first read is that of a table which is not in memory, as after a restart.
"""

import asyncio
import secrets
import statistics
from dataclasses import replace
from tempfile import TemporaryDirectory

import uvloop

from benchmarks.hosting import parties
from benchmarks.hosting.wire import cpu_seconds
from tests.server.process import Process

TABLES, ROUNDS = 40, 5
CASES = {"2,000 games, move 100": (2000, 100), "20,000 games": (20_000, 100), "move 1,000": (2000, 1000)}
ENDLESS = {
    "goal": 50,
    "max_rounds": 500,
    "cards": {str(n): {"pays": 0, "lucky": 0} for n in (1, 2, 3, 5, 6, 7)},
}


def idly(legal):
    return "pass" if "pass" in legal else legal[0]


def fill(db, games, moves):
    finished = [parties.played("all-in", 10_000)[0] for _ in range(20)] * (games // 20)
    copies = [replace(each, table=replace(each.table, id=secrets.token_urlsafe(12))) for each in finished]
    tables = [parties.played("gambler", moves, ENDLESS, idly) for _ in range(TABLES)]
    assert all(len(loaded.unsaved_moves) == moves for loaded, _ in tables)
    parties.store(db, copies + [loaded for loaded, _ in tables])
    return tables


async def costs(server, tables):
    everyone, found = (
        [parties.Party(at.table.id, tokens) for at, tokens in tables],
        {"start-up": cpu_seconds(server.child.pid)},
    )

    async def timed(name, act, repeats=1):
        before = cpu_seconds(server.child.pid)
        for party in everyone * repeats:
            await act(party)
        found[name] = (cpu_seconds(server.child.pid) - before) / (len(everyone) * repeats)

    async def reconnect(party):
        party.close()
        party.versions = [-1] * 4
        await party.connect(server.port)

    await timed("first read, and four sockets", lambda party: party.connect(server.port))
    await timed("four sockets reconnect", reconnect, 2)
    await timed("a move", lambda party: party.move(idly), 4)
    for party in everyone:
        party.close()
    return found


def main():
    with TemporaryDirectory() as folder:
        filled = {name: fill(f"{folder}/{name}.db", *sizes) for name, sizes in CASES.items()}
        runs = {name: [] for name in CASES}
        for _ in range(ROUNDS):
            for name, tables in filled.items():
                with Process(f"{folder}/{name}.db", allowance=1000) as server:
                    runs[name].append(uvloop.run(asyncio.wait_for(costs(server, tables), 60)))
    print(f"{'':30}" + "".join(f"{name:>24}" for name in CASES))
    for what in next(iter(runs.values()))[0]:
        medians = [statistics.median(run[what] for run in runs[name]) for name in CASES]
        print(f"{what:30}" + "".join(f"{m * 1000:13.2f} ms {m / medians[0]:5.2f} ×" for m in medians))


if __name__ == "__main__":
    main()
