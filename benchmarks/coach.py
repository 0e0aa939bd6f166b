"""The coach's figures: `python benchmarks/coach.py grades` or `speed`."""

import random
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import bluffhouse
from bluffhouse import bots
from bluffhouse.coach import review
from bluffhouse.coach.grades import is_contested, weigh
from bluffhouse.lab.selfplay import states
from bluffhouse.records import Record

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.live import Live

TABLES = (("all-in", 2), ("all-in", 4), ("gambler", 3), ("gambler", 4))
LEVELS = ("random", "casual", "sharp")  # The expert's own moves are fine by definition.


def play(name: str, seats: list[str], seed: int) -> Record:
    *_, end = states(bluffhouse.load(name, len(seats)).start(), [*map(bots.load, seats)], random.Random(seed))
    return Record(end.game, end.history)


def losses(name: str, players: int, bot: str, games: int) -> Iterator[float]:
    """Of a bot's counted decisions, at a table of experts, from each seat in turn."""
    for seed in range(games):
        own = seed % players
        record = play(name, [bot if seat == own else "expert" for seat in range(players)], seed)
        for state, (seat, move) in zip(record.states(), record.moves, strict=False):
            if seat == own and is_contested(view := state.view(seat)):
                yield weigh(view, move).loss


def grades() -> None:
    for name, players in TABLES:
        found = {
            bot: list(losses(name, players, bot, 8 if (name, players) == ("all-in", 4) else 24))
            for bot in LEVELS
        }
        scores = ", ".join(f"{bot} {review.accuracy(each):.0f}" for bot, each in found.items())
        print(f"{name}, {players}: {scores}", flush=True)


def speed() -> None:
    """Through a running server whose solver is warm. The baseline is the time to play the game."""
    with tempfile.TemporaryDirectory() as folder:
        live = Live(Path(folder, "tables.db"))
        live.http.post("/api/reviews", content=play("gambler", ["casual"] * 3, 0).text())
        for name in ("all-in", "gambler"):
            bots.load("expert").warm_up()
            rows = []
            for seed in range(5):
                began = time.perf_counter()
                text = play(name, ["casual", "sharp", "expert", "casual"], seed).text()
                asked = time.perf_counter()
                with live.http.stream("POST", "/api/reviews", content=text) as answer:
                    times = {line[:22]: time.perf_counter() - asked for line in answer.iter_lines() if line}
                glanced, whole = times['data: {"type":"glance"'], max(times.values())
                rows.append((glanced, whole, whole / (asked - began)))
            first, whole, ratio = zip(*rows, strict=True)
            print(
                f"{name}: first pass after {median(first):.2f} s (worst {max(first):.2f}), "
                f"all after {median(whole):.1f} s (worst {max(whole):.1f}), {median(ratio):.1f} × playing it"
            )
        live.stop()


if __name__ == "__main__":
    {"grades": grades, "speed": speed}[sys.argv[1]]()
