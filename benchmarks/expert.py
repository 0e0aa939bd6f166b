"""How good the expert is, and how quick: `python -m benchmarks.expert MEASURE GAME PLAYERS`.

Gains and errors are in hundredths of win chance. A measure runs for `--seconds` of CPU time, always
through the same sequence of games, and says how far it got. It exits with 1 if a target is missed.
"""

import argparse
import math
import random
import resource
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import count
from statistics import fmean, median, quantiles
from typing import TypeVar

import numpy as np

import bluffhouse
from bluffhouse import analysis, bots, solver
from bluffhouse.core import Game, Move, State, View
from bluffhouse.core.intervals import estimate
from bluffhouse.lab import exploit, luck, matches, selfplay

EXPERT, CASUAL = bots.load("expert"), bots.load("casual")
FIRST_UNSEEN_ROUND = 3  # Earlier positions are so few that training may have met them.
# A level, the one below it, and its share of the ladder's time.
RUNGS = ("casual", "random", 0.02), ("sharp", "casual", 0.42), ("expert", "sharp", 0.56)
Item = TypeVar("Item")


def within(seconds: float, items: Iterable[Item], multiple: int = 1) -> Iterator[Item]:
    """Items until the time is up and their number is a multiple, at least two, of `multiple`."""
    end = time.process_time() + seconds
    for number, item in enumerate(items, 1):
        yield item
        if number % multiple == 0 and number > multiple and time.process_time() > end:
            return


def verdict(text: str, met: bool) -> bool:
    print(f"{text}: {'met' if met else 'MISSED'}", flush=True)
    return met


def interval(samples: list[float]) -> str:
    mean, margin = estimate(samples)
    return f"{100 * mean:.2f} ± {100 * margin:.2f}"


def rms(errors: Iterable[float]) -> float:
    return 100 * math.sqrt(fmean(error**2 for error in errors))


def rounds(game: Game, seconds: float) -> bool:
    """The value model's error, and the cost of a round's first decision."""
    model, seen, errors = solver.load(game), set(), defaultdict(list)
    times, moves, lengths = {EXPERT: [], CASUAL: []}, Counter(), []
    for seed in within(seconds, count()):
        for state in selfplay.states(game.start(), [EXPERT] * game.players, random.Random(seed)):
            if state.is_over:
                moves.update(move for seat, move in state.history if seat != bluffhouse.CHANCE)
                lengths.append(state.round)
            if not state.begins_round:
                continue
            view = state.view(state.leader)
            if (key := repr(vars(view) | {"history": None, "last_round": None})) in seen:
                continue
            seen.add(key)
            spent = {}
            for bot in times:
                began = time.process_time()
                bot.policy(view)
                spent[bot] = time.process_time() - began
            chances, (low, high) = model.look_ahead(view, None, math.inf).chances, selfplay.CONTESTED_CHANCES
            if seats := [seat for seat in game.seats if low <= chances[seat] <= high]:
                for bot in times:
                    times[bot].append(spent[bot])
                if state.round >= FIRST_UNSEEN_ROUND:
                    errors[state.round] += (model.estimate(view) - chances)[seats].tolist()
    every = [error for found in errors.values() for error in found]
    usual, slow = median(times[EXPERT]), quantiles(times[EXPERT], n=100, method="inclusive")[-1]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    limit = {"all-in": 2, "gambler": 3}[game.name]
    print(
        f"{len(times[EXPERT])} contested positions from {len(lengths)} games of {fmean(lengths):.1f} rounds"
    )
    print(
        "moves in a game:", ", ".join(f"{move}: {n / len(lengths):.2f}" for move, n in sorted(moves.items()))
    )
    print("value error by round:", ", ".join(f"{n}: {rms(errors[n]):.1f}" for n in sorted(errors)[:14]))
    worst, ratio = 100 * max(map(abs, every)), usual / median(times[CASUAL])
    return all(
        [
            verdict(
                f"value error: rms {rms(every):.2f}, worst {worst:.1f} (target {limit})", rms(every) < limit
            ),
            verdict(
                f"first decision: median {usual:.4f} s, {ratio:.0f} × casual's (target 0.2 s)", usual < 0.2
            ),
            verdict(f"first decision: 99th percentile {slow:.4f} s (target 1 s)", slow < 1),
            verdict(f"peak memory: {megabytes:.0f} MB (target 500)", megabytes < 500),
        ]
    )


def deviation(game: Game, seconds: float, round: int | None = None) -> bool:
    """What an exact best response gains in a round against the expert as it plays, re-solves included."""
    found = within(seconds, selfplay.contested(game, EXPERT, 0, round))
    gains = [
        solver.load(game).best_response_gain(state, seat, EXPERT.policy, 200_000) for state, seat in found
    ]
    text = (
        f"{len(gains)} positions: mean gain {interval(gains)}, worst {100 * max(gains):.2f} (target mean 0.25"
    )
    if round is None:
        return verdict(f"{text})", fmean(gains) < 0.0025)
    return verdict(f"{text}, worst 2)", fmean(gains) < 0.0025 and max(gains) < 0.02)


def last_round(game: Game, seconds: float) -> bool:
    return deviation(game, seconds, game.rules.rounds)


def learner(game: Game, seconds: float) -> bool:
    """What a best response learned over whole games gains beyond its fair share."""
    weak = [*within(seconds / 4, exploit.gains(game, CASUAL, 0), game.players)]
    crushes = verdict(f"against casual, {len(weak)} games: {interval(weak)}", estimate(weak).mean > 0.1)
    strong = [*within(seconds * 3 / 4, exploit.gains(game, EXPERT, 0), game.players)]
    text = f"against expert, {len(strong)} games: {interval(strong)} (target under 2)"
    return verdict(text, fmean(strong) < 0.02) and crushes


def learner_v0(game: Game, seconds: float) -> bool:
    """The same learner, with the newest values, against the first expert."""
    found = [*within(seconds, exploit.gains(game, bots.load("expert-v0"), 0), game.players)]
    return verdict(f"{len(found)} games: {interval(found)} (target under 2)", fmean(found) < 0.02)


def rung(upper: str, lower: str, game: Game, seconds: float) -> bool:
    """A level against a table of the level below, with its seat rotating."""

    def wins() -> Iterator[float]:
        for seed in count():
            seat = seed % game.players
            table = [bots.load(upper if each == seat else lower).policy for each in game.seats]
            # Where the solver plays, its values are at hand to take the luck out of a result.
            ledger = luck.ledger(solver.load(game), dict(enumerate(table))) if upper != "casual" else None
            outcome = matches.play(game, table, random.Random(f"dice {seed}"), random.Random(seed), ledger)
            yield outcome.shares[seat] - outcome.luck[seat]

    mean, margin = estimate(won := [*within(seconds, wins(), game.players)])
    text = f"{upper} among {lower}, {len(won)} games: wins {interval(won)}% (fair {100 / game.players:.1f}%)"
    return verdict(text, mean - margin > 1 / game.players)


def searcher(game: Game, seconds: float) -> bool:
    """What a seat gains among experts by always making the move of the highest value, which looks deeper."""

    def greedy(view: View) -> dict[Move, float]:
        values = analysis.of(view).values if view.legal_moves[1:] else dict.fromkeys(view.legal_moves, 0)
        return {max(values, key=values.__getitem__): 1.0}

    def gains() -> Iterator[float]:
        for seed in count():
            seat, experts = seed % game.players, dict.fromkeys(game.seats, EXPERT.policy)
            del experts[seat]
            table, ledger = (
                [experts.get(each, greedy) for each in game.seats],
                luck.ledger(solver.load(game), experts),
            )
            outcome = matches.play(game, table, random.Random(f"dice {seed}"), random.Random(seed), ledger)
            yield outcome.shares[seat] - outcome.luck[seat] - 1 / game.players

    found = [*within(seconds, gains(), game.players)]
    return verdict(f"{len(found)} games: gains {interval(found)} (target under 2)", fmean(found) < 0.02)


def bands(game: Game, seconds: float) -> bool:
    """The stated chance at the start of each round, against the results of experts, with luck taken out."""

    def misses(seed: int) -> dict[str, list[float]]:
        ledger = luck.ledger(solver.load(game), dict.fromkeys(game.seats, EXPERT.policy))
        stated, drawn = [], np.zeros(game.players)

        class Watched:
            def luck(self, state: State, *step: object) -> np.ndarray:
                if not state.history or state.begins_round:
                    stated.append((analysis.of(state.view(None)).chances, drawn.copy()))
                drawn[:] += (lucky := ledger.luck(state, *step))
                return lucky

        table, found = [EXPERT.policy] * game.players, defaultdict(list)
        outcome = matches.play(game, table, random.Random(f"dice {seed}"), random.Random(seed), Watched())
        for number, (chances, earlier) in enumerate(stated):
            for seat, miss in enumerate(outcome.shares - (outcome.luck - earlier) - chances):
                found[f"from {min(int(10 * chances[seat]), 9)}0%" if number else f"seat {seat + 1}"].append(
                    miss
                )
        return found

    games, worst = [*within(seconds, map(misses, count()))], 0.0
    for band in sorted({band for each in games for band in each}):
        # The rounds of one game are not independent, so the interval is over games.
        size = fmean(len(each[band]) for each in games)
        mean = fmean(sum(each[band]) for each in games) / size
        margin = estimate([(sum(each[band]) - mean * len(each[band])) / size for each in games]).margin
        print(f"{band}: results less the stated chance {100 * mean:+.1f} ± {100 * margin:.1f}")
        worst = max(worst, abs(mean))
    return verdict(f"{len(games)} games: off by at most {100 * worst:.1f} (target 2)", worst < 0.02)


def ladder(game: Game, seconds: float) -> bool:
    met = [rung(upper, lower, game, seconds * part) for upper, lower, part in RUNGS]
    return all(met)


def main() -> int:
    measures = {
        each.__name__.replace("_", "-"): each
        for each in (rounds, deviation, last_round, learner, learner_v0, searcher, bands, ladder)
    }
    measures |= {upper: partial(rung, upper, lower) for upper, lower, _ in RUNGS}
    measures |= {"v1": partial(rung, "expert-v1", "expert-v0"), "v0": partial(rung, "expert-v0", "expert-v1")}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("game", choices=solver.MODEL.games())
    parser.add_argument("players", type=int)
    parser.add_argument("--seconds", type=float, default=120)
    options = parser.parse_args()
    EXPERT.warm_up()
    return int(not measures[options.measure](bluffhouse.load(options.game, options.players), options.seconds))


if __name__ == "__main__":
    sys.exit(main())
