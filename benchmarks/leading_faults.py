"""Whether the faults that a review leads with come true among the rivals who were really there.

`python -m benchmarks.leading_faults GAME PLAYERS RIVAL` lets the casual bot stand for a person in the first
seat. Each of its costliest moves is played out beside the review's best move, by the plain rules and
the bots themselves, so that nothing is shared with the coach's playouts.

The rival `people` is a draw from the ordinary styles, which the coach does not know. `--among-experts` leads
with the largest losses among experts instead, as a baseline.
Figures are in hundredths, with 95% intervals over games.
"""

import argparse
import random
import time
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from statistics import fmean

import bluffhouse
from benchmarks.lessons.styles import STYLES
from bluffhouse import bots
from bluffhouse.coach import review
from bluffhouse.coach.judgement import Judgement
from bluffhouse.core import Game, Move, State, draw
from bluffhouse.core.intervals import estimate
from bluffhouse.core.playout import Policy, in_seat_order, play_out
from bluffhouse.records import Record
from bluffhouse.records.record import Identity

MAX_DEALS = 300


def ending(state: State, policies: Sequence[Policy], seed: str) -> State:
    """Return the end of a game that goes on from a state."""
    *_, end = play_out(state, in_seat_order(policies, random.Random(seed)))
    return end


def dealt_again(real: State, policies: Sequence[Policy], source: random.Random) -> State:
    """Return a state that the first seat cannot tell from the real one, as likely as the bots make it.

    This is rejection sampling: the rivals play the round again, until they make the moves that were seen.
    """
    view = real.view(0)
    first = view.first_hidden()
    start = view.replay(first)
    for _ in range(MAX_DEALS):
        state = start
        for seat, seen in view.history[first:]:
            move = draw(policies[seat](state.view(seat)), source) if seat > 0 else seen
            if seen not in (move, move.masked()):
                break
            state = state.play(seat, move)
        else:
            return state
    return real  # It is as fair a draw as any, and only adds noise.


def true_loss(state: State, made: Move, best: Move, policies: Sequence[Policy], seeds: list[str]) -> float:
    """Return how much more of the win the first seat gets after the best move than after the one made."""

    def share(after: State, seed: str) -> float:
        winners = ending(after, policies, seed).winners
        return (0 in winners) / len(winners)

    policies = [cache(policy) for policy in policies]
    deals = {seed: dealt_again(state, policies, random.Random(f"deal {seed}")) for seed in seeds}
    return fmean(share(it.play(0, best), seed) - share(it.play(0, made), seed) for seed, it in deals.items())


def leading_faults(record: Record, is_among_experts: bool) -> list[Judgement]:
    """Return the first seat's costliest moves in a review. The other seats' moves are left ungraded."""
    others = tuple(ply for ply, (seat, _) in enumerate(record.moves) if seat != 0)
    rounds = [each._replace(stand_in_moves=others) for each in review.rounds(record).values()]
    if is_among_experts:
        rounds = [each._replace(bots=[None, *["expert"] * (record.game.players - 1)]) for each in rounds]
    reviews = [*map(review.review_round, rounds)]
    plies = review.summarise(record, reviews).seats[0].costliest
    return [decision for each in reviews for decision in each.decisions if decision.ply in plies]


def games(game: Game, options: argparse.Namespace) -> Iterator[list[tuple[float, float]]]:
    """Yield, for one new game after another, the stated and the true loss of each fault that leads."""
    for number in count(options.seed):
        if options.rival == "people":
            others = random.Random(number).sample([*STYLES[game.name].values()], game.players - 1)
        else:
            others = [bots.load(options.rival).policy] * (game.players - 1)
        policies = [bots.load("casual").policy, *others]
        record = Record.of(ending(game.start(), policies, f"leading faults {number}"))
        if options.rival != "people":
            rivals = [Identity(name, options.rival) for name in bots.NICKNAMES[1 : game.players]]
            record = record.among([Identity("North"), *rivals])
        policies[0], losses = bots.load(options.then).policy, []
        for fault in leading_faults(record, options.among_experts):
            seeds = [f"{number} {fault.ply} {trial}" for trial in range(options.playouts)]
            state = record.up_to(fault.ply).state
            losses.append((fault.loss, true_loss(state, fault.made.move, fault.best.move, policies, seeds)))
        yield losses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("players", type=int)
    parser.add_argument("rival", choices=[*bots.names(), "people"])
    parser.add_argument("--then", choices=bots.names(), default="casual", help="who plays the first seat on")
    parser.add_argument("--among-experts", action="store_true")
    parser.add_argument("--seconds", type=float, default=100)
    parser.add_argument("--playouts", type=int, default=40, help="of each move")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    options = parser.parse_args()
    played, end = [], time.monotonic() + options.seconds
    for losses in games(bluffhouse.load(options.game, options.players), options):
        played.append(losses)
        if time.monotonic() > end:
            break
    with_faults = [losses for losses in played if losses]
    stated = [100 * fmean(said for said, _ in losses) for losses in with_faults]
    true = [100 * fmean(found for _, found in losses) for losses in with_faults]
    miss = estimate([said - found for said, found in zip(stated, true, strict=True)])
    print(
        f"{len(played)} games, {sum(map(len, played))} faults: stated {fmean(stated):.1f},",
        f"played out {fmean(true):.1f}, overstated by {miss.mean:.1f} ± {miss.margin:.1f}",
    )


if __name__ == "__main__":
    main()
