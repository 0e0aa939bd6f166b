"""How well the reader reads: `python -m benchmarks.reader MEASURE GAME PLAYERS [RIVAL...]`.

Shares are in hundredths, with 95% intervals, and with the solver's estimate of luck taken out. Seats rotate.
Each measure plays `--games` games for each of its figures, always the same ones.
"""

import argparse
import random
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from functools import cache, partial
from statistics import fmean, median

import bluffhouse
from benchmarks import habits
from benchmarks.expert import EXPERT, interval
from bluffhouse import bots, solver
from bluffhouse.bots import evidence, reads
from bluffhouse.coach.board import Supposition, mover_view, strategies
from bluffhouse.core import Game, Move, Seat, State, View
from bluffhouse.core.intervals import proportion
from bluffhouse.core.playout import Policy
from bluffhouse.lab import luck, matches
from bluffhouse.records import Record
from bluffhouse.solver.opponent import OpponentModel

READER, FIXED = bots.load("reader"), habits.TUNED_ON | habits.HELD_OUT
CHARACTERS = ("bluffer", "mule", "hunter")
POOLED: list[list[float]] = [[], [], [], []]
TURNS_IN = 5  # The round from which a turncoat turns on the reader.


def policy_of(name: str) -> Policy:
    return FIXED.get(name) or bots.load(name).policy


def knowing(rival: OpponentModel, view: View) -> dict[Move, float]:
    """The best answer, round by round, to others who all play like this."""
    others = {seat: rival for seat in view.game.seats if seat != view.seat}
    values = solver.load(view.game).best_response(view, others).values if view.legal_moves[1:] else {}
    return {max(values or view.legal_moves, key=lambda move: values.get(move, 0)): 1.0}


def play(game: Game, seed: int, hero: Policy, others: Policy) -> tuple[float, State]:
    """The hero's share, in the seat `seed % players`."""
    seat = seed % game.players
    table = [hero if each == seat else others for each in game.seats]
    known = {each: others for each in game.seats if each != seat}
    ledger = luck.ledger(solver.load(game), known)
    outcome = matches.play(game, table, random.Random(f"dice {seed}"), random.Random(seed), ledger)
    return outcome.shares[seat] - outcome.luck[seat], outcome.state


def evening(game: Game, others: Policy, earlier: int, games: int) -> Iterator[tuple[float, State, dict]]:
    """Games in each of which the reader remembers so many before it, and what it remembered."""
    past: deque[list] = deque(maxlen=earlier)  # By how far a seat is after the reader's.
    for seed in range(-earlier, games):
        order = [(seed + offset) % game.players for offset in range(1, game.players)]
        memory = {
            seat: evidence.PlayerHistory(sum((each[place] for each in past), ()))
            for place, seat in enumerate(order)
        }
        share, state = play(game, seed, READER.remembering(memory).policy, others)
        past.append([evidence.observed_decisions(state.view(None), seat) for seat in order])
        if seed >= 0:
            yield share, state, memory


def among(game: Game, games: int, name: str) -> str:
    """The shares of the expert, of the reader in its first and its fifth game, and of one who knows."""
    others = policy_of(name)
    rival = OpponentModel(fixed_policy=others) if name in FIXED else bots.load(name).opponent_model(game)
    expert, informed = (
        [play(game, seed, hero, others)[0] for seed in range(games)]
        for hero in (EXPERT.policy, partial(knowing, rival))
    )
    first, fifth = ([share for share, *_ in evening(game, others, earlier, games)] for earlier in (0, 4))
    for pooled, shares in zip(POOLED, (expert, first, fifth, informed), strict=True):
        pooled += shares
    return " | ".join(map(interval, (expert, first, fifth, informed)))


def safety(game: Game, games: int, name: str) -> str:
    """What the reader gets beyond the expert's share in the same games, and how often it names a habit."""
    gains, named = [], 0
    for seed, (share, state, memory) in enumerate(evening(game, policy_of(name), 0, games)):
        gains.append(share - play(game, seed, EXPERT.policy, policy_of(name))[0])
        named += any(reads.habit(state.view(None), *each) for each in memory.items())
    return f"gains {interval(gains)} | names a habit in {proportion(named, games)} of games"


def turncoat(game: Game, games: int, name: str) -> str:
    """What a seat gains among readers, and among experts, by playing first one way and then another.

    `knowing` is the best answer to the others' true policy, which takes too long in All In.
    """
    habit, trick = name.split("/")

    def turning(others: Policy, view: View) -> dict[Move, float]:
        if view.round >= TURNS_IN and trick == "knowing":
            return knowing(OpponentModel(fixed_policy=others), view)
        return policy_of(habit if view.round < TURNS_IN else trick)(view)

    return " | ".join(
        interval(
            [
                play(game, seed, partial(turning, others), others)[0] - 1 / game.players
                for seed in range(games)
            ]
        )
        for others in (cache(READER.policy), EXPERT.policy)
    )


def naming(game: Game, games: int, name: str) -> str:
    """How often a character's own habit is the first that is named, at the end of one of three games."""
    named: Counter[str | None] = Counter()
    for start in range(0, 3 * games, 3):
        seen: dict[int, tuple] = dict.fromkeys(range(1, game.players), ())
        first: dict[int, str] = {}
        for seed in range(start, start + 3):
            view = play(game, seed, EXPERT.policy, policy_of(name))[1].view(None)
            for place in seen:
                seat: Seat = (seed + place) % game.players
                if found := reads.habit(view, seat, evidence.PlayerHistory(seen[place])):
                    first.setdefault(place, found.trait)
                seen[place] += evidence.observed_decisions(view, seat)
        named.update(map(first.get, seen))
    return f"{proportion(named[bots.load(name).habit], named.total())} | {dict(named)}"


def speed(game: Game, games: int, name: str) -> str:
    """Of the reader's decisions, and of the expert's. The others are quick, and solve nothing for them."""
    found = []
    for start, bot in enumerate((READER, EXPERT)):
        times: list[float] = []

        def timed(view: View, policy: Policy = bot.policy, times: list[float] = times) -> dict[Move, float]:
            began, mix = time.process_time(), policy(view)
            times.extend([time.process_time() - began] * (len(view.legal_moves) > 1))
            return mix

        for seed in range(start * games, (start + 1) * games):
            table = [timed, *[policy_of(name)] * (game.players - 1)]
            matches.play(game, table, random.Random(seed), random.Random(seed))
        found.append(f"median {median(times):.3f} s, mean {fmean(times):.3f}, worst {max(times):.2f}")
    return " | ".join(found)


def board(game: Game, games: int, name: str) -> str:
    """A step on the analysis board, and a what-if for one seat: at every decision of casual bots' games."""
    times: list[float] = []
    for seed in range(games):
        table = [policy_of("casual")] * game.players
        played = matches.play(game, table, random.Random(seed), random.Random(seed)).state
        for view in map(mover_view, Record.of(played).states()):
            if view.seat is not None:
                supposed = {} if name == "expert" else {(view.seat + 1) % game.players: name}
                began, _ = time.process_time(), strategies(view, Supposition(supposed, ()))
                times.append(time.process_time() - began)
    slow = fmean(each > 1 for each in times)
    return f"median {median(times):.2f} s, worst {max(times):.2f}, over 1 s in {slow:.0%} of {len(times)}"


MEASURES: dict[Callable[[Game, int, str], str], tuple[str, ...]] = {
    among: ("casual", *CHARACTERS, *habits.TUNED_ON),
    safety: ("expert",),
    turncoat: ("meek/wild", "bluffer/expert", "mule/reader"),
    naming: CHARACTERS,
    speed: ("casual",),
    board: ("expert", "trait.hunt", "mule"),
}


def main() -> None:
    measures = {each.__name__: each for each in MEASURES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("game", choices=solver.MODEL.games())
    parser.add_argument("players", type=int)
    parser.add_argument("rivals", nargs="*")
    parser.add_argument("--games", type=int, default=60)
    options = parser.parse_args()
    game, measure = bluffhouse.load(options.game, options.players), measures[options.measure]
    EXPERT.warm_up(game)
    print(measure.__doc__)
    for name in options.rivals or MEASURES[measure]:
        print(f"{name} | {measure(game, options.games, name)}", flush=True)
    if measure is among:
        print("all |", " | ".join(map(interval, POOLED)))


if __name__ == "__main__":
    main()
