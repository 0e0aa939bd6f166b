"""How many live tables a server holds: `python -m benchmarks.hosting.load`.

Each has four sockets, and moves every 2 s. They are held if 99% of moves reach every seat within 100 ms. The
run starts with `--tables`, and halves the gap between the most that were held and the fewest that were not.

A move's delay runs from the moment at which it was due to be sent, until it is acknowledged and the last seat
has it. So a stall counts in full, and so does any lag of this client. A game that ends is followed by a
rematch, which adds to the load.
"""

import argparse
import asyncio
import gc
import random
import time
from contextlib import ExitStack
from tempfile import TemporaryDirectory

import uvloop

from benchmarks.hosting import parties
from benchmarks.hosting.wire import cpu_seconds, peak_megabytes, percentile, seconds_without_a_core
from bluffhouse.server.process import capacity
from tests.server.postgres import Postgres
from tests.server.process import Process

PERIOD, LIMIT, STEP = 2, 0.1, 50


async def measure(servers, tables, seconds):
    everyone, delays = [parties.Party(loaded.table.id, tokens) for loaded, tokens in tables], []
    for start in range(0, len(everyone), 20):
        await asyncio.gather(*(p.connect(*(s.port for s in servers)) for p in everyone[start : start + 20]))
    for party in everyone:  # Some were stored at their game's end, and only a live table is measured.
        await party.prepare()
    gc.collect()
    gc.disable()

    async def play(party, due):
        for _ in range(seconds // PERIOD):
            await party.prepare()
            await asyncio.sleep(due - time.monotonic())
            await party.move()
            delays.append(time.monotonic() - due)
            due += PERIOD

    def total(seconds_of):
        return sum(seconds_of(server.child.pid) for server in servers)

    before, waited, now = total(cpu_seconds), total(seconds_without_a_core), time.monotonic()
    await asyncio.gather(*(play(party, now + 0.2 + random.random() * PERIOD) for party in everyone))
    cpu, memory = total(cpu_seconds) - before, max(peak_megabytes(server.child.pid) for server in servers)
    size = sum(len(party.frames[0]) for party in everyone) / len(everyone)
    print(f"{len(everyone)} tables, {len(delays)} moves in {seconds} s, frames of {size:.0f} bytes")
    print(
        "delay:", ", ".join(f"{p:.1%} {percentile(delays, p) * 1000:.0f} ms" for p in (0.5, 0.99, 0.999, 1))
    )
    print(
        f"CPU: {cpu / seconds:.0%} of a core, {cpu / len(delays) * 1e6:.0f} µs a move, peak {memory:.0f} MB"
    )
    print(f"other work kept the server waiting for {total(seconds_without_a_core) - waited:.1f} s")
    return percentile(delays, 0.99) < LIMIT


def holds(count, options):
    with ExitStack() as stack:
        if options.postgres:
            db = stack.enter_context(Postgres(fsync=True)).new_database()
        else:
            db = f"{stack.enter_context(TemporaryDirectory())}/tables.db"
        tables = parties.mixed(count)
        parties.store(db, [loaded for loaded, _ in tables])
        # The limits on a client are counted as ever, but all of this load comes from one address.
        servers = [stack.enter_context(Process(db, allowance=1000)) for _ in range(options.processes)]
        try:
            return uvloop.run(
                asyncio.wait_for(measure(servers, tables, options.seconds), 3 * options.seconds + 300)
            )
        except TimeoutError:
            print(f"{count} tables fell too far behind to finish")
            return False
        finally:
            gc.enable()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000, help="the most to try")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--processes", type=int, default=1)
    options = parser.parse_args()
    capacity.allow_many_files()
    held, failed = (options.tables,) * 2 if holds(options.tables, options) else (0, options.tables)
    while failed - held > STEP:
        middle = (held + failed) // 2
        held, failed = (middle, failed) if holds(middle, options) else (held, middle)
    print(f"{'at least ' * (held == failed)}{held} tables hold {LIMIT * 1000:.0f} ms")


if __name__ == "__main__":
    main()
