"""How much more time and memory `bluffhouse arena` takes for ten times the games.

Time is CPU time, less that of a run of four games, which is all start-up.
It exits with 1 past 11 × the time or 1.05 × the memory.
"""

import argparse
import os
import subprocess
import sys


def cost(game: str, games: int) -> tuple[float, int]:
    arguments = ["arena", "casual", "random", "--game", game, "--games", str(games), "--workers", "1"]
    process = subprocess.Popen([sys.executable, "-m", "bluffhouse", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The arena failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def main(game: str, games: int) -> int:
    (start, _), (time, memory), (more_time, more_memory) = (
        cost(game, count) for count in (4, games, 10 * games)
    )
    slower, larger = (more_time - start) / (time - start), more_memory / memory
    print(f"{games:,} games: {time - start:.1f} s, {memory / 1024:.1f} MiB")
    print(f"{10 * games:,} games: {slower:.1f} × the time, {larger:.3f} × the memory")
    return int(slower > 11 or larger > 1.05)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="all-in")
    parser.add_argument("--games", type=int, default=10_000)
    sys.exit(main(**vars(parser.parse_args())))
