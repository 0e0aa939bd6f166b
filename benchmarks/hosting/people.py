"""Random walks through what people do with profiles: `python -m benchmarks.hosting.people [SEEDS]`."""

import asyncio
import sys
from collections import Counter
from tempfile import TemporaryDirectory

from tests.server.club import Club
from tests.server.world import wander


def main(seeds: int = 30) -> None:
    done: Counter[str] = Counter()
    for seed in range(100, 100 + seeds):
        with TemporaryDirectory() as folder, asyncio.Runner() as runner:
            club = Club(f"{folder}/tables.db", runner)
            try:
                done += wander(club, seed, rounds=3)
            except AssertionError as error:
                error.add_note(f"The seed was {seed}.")
                raise
            finally:
                runner.run(club.server.close())
    print(f"{seeds} walks and {done.total()} steps, with no fault: {dict(done)}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
