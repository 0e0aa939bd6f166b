"""The bots' ratings, and how true a person's is: `python -m benchmarks.ratings MEASURE GAME`.

`play` adds arena games to a log, and goes on where it was stopped. `anchors` and `coverage` read that log.
People's ratings rest on the anchors, so `anchors` adds those that a game lacks and moves none.
"""

import argparse
import json
import math
import random
from collections import defaultdict, deque
from collections.abc import Sequence
from functools import partial
from itertools import product
from pathlib import Path
from statistics import fmean, stdev

import numpy as np
from scipy.optimize import minimize

import bluffhouse
from benchmarks import reader
from bluffhouse import bots
from bluffhouse.bots import evidence
from bluffhouse.core import games
from bluffhouse.lab import matches
from bluffhouse.server.profiles import ratings

PLAYERS, HELD_OUT = ("casual", "sharp", "expert"), "hunter"
RATED_GAMES, TRIALS = 30, 2000
RESAMPLES = 200  # For the bootstrap interval of a new anchor.


def play(name: str, log: Path, count: int, tables: Sequence[str] = ()) -> None:
    """One bot in a person's place, at a table of another bot, as the page seats them.

    The reader remembers that player's last five games, as it does a person's.
    """
    done = {tuple(row[:4]) for row in _rows(log)}
    past: dict[str, deque] = defaultdict(lambda: deque(maxlen=5))
    sizes = bluffhouse.load(name).player_counts
    for key in product(range(count), sizes, (*PLAYERS, HELD_OUT), tables or bots.names()):
        if key not in done:
            seed, size, player, field = key
            rival, seat = bots.load(field), seed % size
            if field == "reader":
                rival = rival.remembering({seat: evidence.PlayerHistory(sum(past[player], ()))})
            policies = bots.load(player).policy, rival.policy
            dice = seed + size * 1000 * (1 + bots.names().index(field) + 10 * bots.names().index(player))
            without_luck, state = reader.play(bluffhouse.load(name, size), dice, *policies)
            past[player].append(evidence.observed_decisions(state.view(None), seat))
            share = (seat in state.winners) / len(state.winners)
            with log.open("a") as file:
                print(json.dumps([*key, share, round(without_luck, 4)]), file=file)


def anchors(name: str, log: Path, _: int) -> None:
    """Complete the game's `anchors.json`: the rating at which a table of each bot plays."""
    known = {"casual": 1000} | {bot: rating.value for bot, rating in ratings.bot_ratings(name).items()}
    fixed = {f"table of {bot}": value for bot, value in known.items()}
    rows, source = [row for row in _rows(log) if row[2] in PLAYERS], random.Random(0)
    fitted = _fit(rows, fixed)
    found = {bot: round(fitted[f"table of {bot}"]) for bot in bots.names()}
    (games.folder(name, "bots") / "anchors.json").write_text(json.dumps(found, indent=2) + "\n")
    resampled = [_fit(source.choices(rows, k=len(rows)), fixed) for _ in range(RESAMPLES)]
    for bot in found.keys() - known.keys():
        margin = 1.96 * stdev(each[f"table of {bot}"] for each in resampled)
        print(f"{bot} | {found[bot]} ± {margin:.0f} | {sum(row[3] == bot for row in rows)} games")


def coverage(name: str, log: Path, _: int) -> None:
    """How often the stated interval holds a bot's rating from all its games, after 30 real results."""
    fixed, source, pools = ratings.bot_ratings(name), random.Random(0), defaultdict(list)
    truth = _fit(_rows(log), {f"table of {bot}": rating.value for bot, rating in fixed.items()})
    for _, size, player, field, share, _ in _rows(log):
        pools[size, player].append(([fixed[field]] * (size - 1), share))
    for (size, player), pool in sorted(pools.items()):
        ends = []
        for _ in range(TRIALS):
            rating = ratings.Rating()
            for rivals, share in source.choices(pool, k=RATED_GAMES):
                rating = ratings.rating_after(rating, rivals, share)
            ends.append(rating)
        inside = fmean(abs(each.value - truth[player]) <= 2 * each.deviation for each in ends)
        width = 2 * fmean(each.deviation for each in ends)
        print(f"{size} players | {player} | {truth[player]:.0f} | ± {width:.0f} | {inside:.0%}")


def ladder(name: str, _: Path, count: int) -> None:
    """How often some beginners win a game among casual bots, and so pass the ladder's first rung."""
    chance, casual, student = (bots.load(bot).policy for bot in ("random", "casual", "student"))
    source = random.Random(0)
    players = {
        "random": chance,
        "casual": casual,
        "student at half its moves, or else random": lambda view: source.choice([chance, student])(view),
        "student": student,
    }
    game = bluffhouse.load(name, 3)
    for label, policy in players.items():
        wins = []
        for seed in range(count):
            seat = seed % game.players
            table = [policy if each == seat else casual for each in game.seats]
            wins.append(seat in matches.play(game, table, random.Random(seed), source).state.winners)
        share = fmean(wins)
        print(f"{label} | {100 * share:.0f} ± {196 * math.sqrt(share * (1 - share) / count):.0f}", flush=True)


def _rows(log: Path) -> list[list]:
    return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []


def _fit(rows: list[list], fixed: dict[str, float]) -> dict[str, float]:
    """The ratings under which these shares, with luck taken out, are most likely."""
    names = sorted({name for row in rows for name in (row[2], f"table of {row[3]}")} - fixed.keys())
    shares = np.array([row[5] for row in rows])

    def misfit(free: np.ndarray) -> float:
        of = dict(zip(names, free, strict=True)) | {
            name: it / ratings.POINTS_PER_LOG_ODDS for name, it in fixed.items()
        }
        odds = np.array([of[row[2]] - of[f"table of {row[3]}"] - math.log(row[1] - 1) for row in rows])
        return float(np.sum(np.logaddexp(0, odds) - shares * odds))

    found = (
        minimize(misfit, np.full(len(names), 1000 / ratings.POINTS_PER_LOG_ODDS)).x
        * ratings.POINTS_PER_LOG_ODDS
    )
    return dict(zip(names, found, strict=True)) | fixed


def main() -> None:
    measures = {each.__name__: each for each in (play, anchors, coverage, ladder)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("game")
    parser.add_argument("--games", type=int, default=12, help="for each pairing and table size")
    parser.add_argument("--log", type=Path)
    parser.add_argument(
        "--tables", nargs="+", choices=bots.names(), help="for `play`, if not those of every bot"
    )
    options = parser.parse_args()
    measures["play"] = partial(play, tables=options.tables or ())
    measures[options.measure](options.game, options.log or Path(f"{options.game}.jsonl"), options.games)


if __name__ == "__main__":
    main()
