"""Where people wait, here and in an earlier release: `python -m benchmarks.waiting RELEASE [MEASURE ...]`.

RELEASE is the folder of a checkout. If it has a `.venv`, its server runs in that. Both are asked over HTTP,
one after the other, and all times are by the clock. It needs Linux, and exits with 1 if a wait is more than
half of the release's. The measures are:

start     From `bluffhouse serve` with nothing compiled to the expert's first move, and the idle memory after.
all-in    The review of games of four: from the end of a game at the page's pace, and cold from its record.
gambler   The same.
what-if   The analysis board, at every decision of some games of four-player All In.
"""

import argparse
import random
import re
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import bluffhouse
from benchmarks.hosting.wire import cpu_seconds, with_children
from bluffhouse import bots
from bluffhouse.coach import board
from bluffhouse.coach.warm_up import warm_up_everything
from bluffhouse.lab import matches
from bluffhouse.records import Record
from tests.live import Client, Live, eventually
from tests.server.process import Process

MEASURES = ("start", "all-in", "gambler", "what-if")
TARGET = 0.5  # Of the release's time.
RIVALS = ("casual", "sharp", "expert")
PACE_SECONDS = 0.3  # The page's usual pause before a bot's move.
THINKING_SECONDS = 2  # The person's, for each move.
SECONDS_BETWEEN_GAMES = 10
WHAT_IF_RIVALS = ("trait.hunt", "mule")


class Checkout(NamedTuple):
    """A version of Bluffhouse, and the folder for its machine code."""

    folder: Path
    cache: Path

    @contextmanager
    def serve(self, cache: Path | None = None) -> Iterator[Process]:
        """Run its server as a host does, with the solver starting by itself."""
        own_python = self.folder / ".venv/bin/python"
        variables = [f"PYTHONPATH={self.folder / 'src'}", f"NUMBA_CACHE_DIR={cache or self.cache}"]
        python = own_python if own_python.exists() else sys.executable
        command = ["env", *variables, python, "-m", "bluffhouse", "serve"]
        with (
            TemporaryDirectory() as data,
            Process(f"{data}/tables.db", command=command, no_warm_up=0, allowance=0, weights=data) as server,
        ):
            yield server


def compared(what: str, ours: float, theirs: float, unit: str = "s") -> float:
    """Print a figure beside the release's, and return their ratio."""
    print(f"{what}: {ours:.1f} {unit} against {theirs:.1f} {unit}, {ours / theirs:.2f} ×", flush=True)
    return ours / theirs


def wait_until_idle(server: Process) -> None:
    """Wait until a server's processes have done next to nothing for two seconds."""

    def spent() -> dict[int, int]:
        return {pid: round(5 * cpu_seconds(pid)) for pid in with_children(server.child.pid)}

    before = None
    while before != (before := spent()):
        time.sleep(2)


def megabytes(server: Process) -> float:
    """Return the resident memory of a server's processes together."""
    texts = [Path(f"/proc/{pid}/status").read_text() for pid in with_children(server.child.pid)]
    return sum(int(re.search(r"VmRSS:\s*(\d+)", text)[1]) for text in texts) * 1024 / 1e6


def wait_for_first_move(server: Process, game: str) -> None:
    """Sit down at a table at which the expert moves first, and wait until it has."""
    table = server.table(game, ["expert", "open", "casual"])
    eventually(lambda: table.get()["view"]["history"], 600)
    assert not table.get()["players"][0]["failures"]


def first_start(checkouts: list[Checkout]) -> list[float]:
    """Time the expert's first move in each game. The server then compiles the rest once, and is weighed."""
    ratios, memory = [], []
    for game in ("gambler", "all-in"):
        seconds = []
        for checkout in checkouts:
            with TemporaryDirectory() as empty:
                began = time.perf_counter()
                with checkout.serve(Path(empty)) as server:
                    wait_for_first_move(server, game)
                    seconds.append(time.perf_counter() - began)
        ratios.append(compared(f"first start to the expert's first move, {game}", *seconds))
    for checkout in checkouts:
        with checkout.serve() as server:
            wait_until_idle(server)
            memory.append(megabytes(server))
    compared("idle server", *memory, "MB")
    return ratios


def seconds_to_review(server: Client, record: str) -> float:
    """Time a whole review, up to its summary."""
    began = time.perf_counter()
    assert '"summary"' in server.http.post("/api/reviews", content=record).text
    return time.perf_counter() - began


def seconds_to_lesson(server: Client, record: str) -> float:
    """Time the search for the first seat's lesson, which a game's ending shows."""
    began = time.perf_counter()
    assert "lesson" in server.http.post("/api/takeaways", json={"record": record, "seat": 0}).json()
    return time.perf_counter() - began


def play_and_review(live: Live, game: str, number: int) -> tuple[str, float, float]:
    """Play a game like the casual bot. Return its record, and the waits for its lesson and its whole review.

    Both count from the last move, so the player is taken to ask for the review as soon as the lesson shows.
    """
    time.sleep(number * SECONDS_BETWEEN_GAMES)
    table, person = live.table(game, ["open", *RIVALS], pace=PACE_SECONDS), bots.load("casual", number)
    while not (state := live.run(live.services.tables.read(table.id, at_least=0)).state).is_over:
        if 0 in state.to_move:
            time.sleep(THINKING_SECONDS)
            table.move(0, person.choose(state.view(0))).raise_for_status()
        time.sleep(0.05)
    record = table.send("GET", "/record").text
    lesson = seconds_to_lesson(live, record)
    return record, lesson, lesson + seconds_to_review(live, record)


def reviews(checkouts: list[Checkout], game: str, count: int) -> list[float]:
    """Play some games side by side at our server. Then give their records to both warm servers."""
    warm_up_everything()
    with TemporaryDirectory() as data, ThreadPoolExecutor(count) as people:
        live = Live(Path(data, "tables.db"))
        live.loop.call_soon_threadsafe(live.services.solver.compiler.start)
        played = [*people.map(lambda number: play_and_review(live, game, number), range(count))]
        live.stop()
    records, lessons, prepared = zip(*played, strict=True)
    cold = []
    for checkout in checkouts:
        with checkout.serve() as server:
            seconds_to_review(server, casual_game(game, 3, 0).up_to(24).text())
            wait_until_idle(server)
            cold.append([seconds_to_review(server, record) for record in records])
    ours, theirs = cold
    print(
        f"{game}, the lesson from the game's end: median {median(lessons):.1f} s, worst {max(lessons):.1f} s"
    )
    ratios = []
    for name, pick in (("median", median), ("worst", max)):
        ratios.append(compared(f"{game}, review from the game's end, {name}", pick(prepared), pick(theirs)))
        compared(f"{game}, review cold from a record, {name}", pick(ours), pick(theirs))
    return ratios


def casual_game(game: str, players: int, seed: int) -> Record:
    """Return a game among casual bots, which is the same for the same seed."""
    policies, sources = [bots.load("casual").policy] * players, (random.Random(seed), random.Random(seed))
    return Record.of(matches.play(bluffhouse.load(game, players), policies, *sources).state)


def what_if_questions(games: int) -> Iterator[dict[str, object]]:
    """Yield a what-if on the next seat at every decision of some games. The supposed rivals take turns."""
    for seed in range(games):
        record = casual_game("all-in", 4, seed)
        for ply, state in enumerate(record.states()):
            mover = board.mover_view(state).seat
            if mover is not None:
                start, moves, at = board.opened(record, ply)
                rival = WHAT_IF_RIVALS[ply % len(WHAT_IF_RIVALS)]
                rivals = [rival if each == (mover + 1) % 4 else None for each in range(4)]
                table = {"game": "all-in", "players": 4, "position": start.position}
                yield table | {"moves": moves[:at], "at": at, "rivals": rivals}


def what_ifs(checkouts: list[Checkout], games: int) -> list[float]:
    """Put the same what-ifs to both servers, with their solvers warm."""
    times = []
    for checkout in checkouts:
        with checkout.serve() as server:
            server.http.post(
                "/api/strategies", json={"game": "all-in", "players": 2, "rivals": [None, "mule"]}
            )
            wait_until_idle(server)
            seconds, rough = [], 0
            for question in what_if_questions(games):
                began = time.perf_counter()
                answer = server.http.post("/api/strategies", json=question).json()
                seconds.append(time.perf_counter() - began)
                assert "usual" in answer, answer
                rough += "board.rough" in str(answer.get("notes"))
            print(f"{checkout.folder}: {rough} of {len(seconds)} are answered roughly", flush=True)
            times.append(seconds)
    compared("what-if, median", *map(median, times))
    return [compared("what-if, worst", *map(max, times))]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("release", type=Path)
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help="by default, all")
    parser.add_argument("--games", type=int, default=3, help="for each review, and for the what-ifs")
    parser.add_argument("--cache", type=Path, help="a folder in which to keep machine code for the next run")
    options = parser.parse_args()
    if unknown := set(options.measures) - set(MEASURES):
        parser.error(f"{', '.join(unknown)}: the measures are {', '.join(MEASURES)}")
    ratios = []
    with TemporaryDirectory() as temporary:
        cache = options.cache or Path(temporary)
        checkouts = [
            Checkout(folder.resolve(), cache) for folder in (Path(__file__).parents[1], options.release)
        ]
        for measure in options.measures or MEASURES:
            if measure == "start":
                ratios += first_start(checkouts)
            elif measure == "what-if":
                ratios += what_ifs(checkouts, options.games)
            else:
                ratios += reviews(checkouts, measure, options.games)
    return int(max(ratios) > TARGET)


if __name__ == "__main__":
    sys.exit(main())
