"""How a round really ends: every card and line of betting, as the expert plays them.

A solution's own values will not do for a move that it never makes. It has not solved what follows, and the
expert, once there, solves again. So does this. It also needs no additive fit of the spent cards.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bluffhouse.core import Seat
from bluffhouse.games.all_in.rules.pieces import Ending
from bluffhouse.games.all_in.solver.position import Position
from bluffhouse.games.all_in.solver.purify import RARE
from bluffhouse.games.all_in.solver.round import LATE, Round, Spot
from bluffhouse.games.all_in.solver.spent_cards import spent_as
from bluffhouse.games.all_in.solver.tree import ROOT
from bluffhouse.solver import simd, work
from bluffhouse.solver.jit import Floats, Ints, Struct, Structs, compiled, inlined
from bluffhouse.solver.rollouts import Successors
from bluffhouse.solver.simd import load, store, summed

# A card that is less likely than this is left out. Early in a game, before the roll, one card matters little.
TRACE, EARLY_TRACE = 1e-3, 0.04
NEVER, RARE_OUTCOME, WORTH_SOLVING = 1e-6, 2e-5, 2e-3  # Chances of a line.
WAYWARD = 15  # Other players stray so much more that a line must be this many times as likely.
# In units of `solver.work`: following one line, one deal at one leaf, and listing one end.
LINE_COST, DEAL_COST, END_COST = 700, 0.008, 0.6
UNREACHED, REACHED, STRAYED = range(3)
# The network's error by the number of players, with one round left, two, and so on.
ROUGHNESS = {
    2: (0.03, 0.02, 0.016, 0.014),
    3: (0.09, 0.06, 0.04, 0.025, 0.02),
    4: (0.11, 0.07, 0.05, 0.03, 0.024),
}


class Seated(NamedTuple):
    position: Position
    seats: tuple[Seat, ...]  # The table's seat for each of the position's.


class Line(NamedTuple):
    """What has happened in a round so far."""

    dice: int
    rolls: Mapping[int, float]  # By row of the plan.
    bets: tuple[int, ...]
    ranges: Floats  # [seat, card]


class Part(NamedTuple):
    """By end. Seats are the position's."""

    odds: Floats
    wins: Floats
    cards: Ints
    points: Ints
    kinds: Ints


Play = Callable[[Line], Floats]
"""[roll, sequence, card]: how the betting goes on from a line, in place of the solution."""


def ends_of(
    solver: Round,
    seats: tuple[Seat, ...],
    players: int,
    lines: list[Line],
    hero: int = -1,
    play: Play | None = None,
) -> Successors:
    """A kind is an `Ending` for the `hero`, which is a seat of the position."""
    is_early = len(seats) > 2 and solver.position.rounds - solver.position.round > LATE
    parts: list[Part] = []
    for line in lines:
        ranges = _trimmed(line.ranges, EARLY_TRACE if is_early and len(line.rolls) > 1 else TRACE)
        is_last_round = solver.position.round == solver.position.rounds
        parts += _parts(solver, line._replace(ranges=ranges), spent_as(ranges, is_last_round), hero, play)
    odds, chances, cards, points, kinds = map(np.concatenate, zip(*parts, strict=True))
    wins, by_seat, now = (
        np.zeros((len(odds), players)),
        np.zeros_like(points, shape=(len(odds), players)),
        solver.position,
    )
    wins[:, seats], by_seat[:, seats] = chances, points

    def position(end: int) -> Seated:
        after, places = now.after(cards[end].tolist(), points[end].tolist())
        return Seated(after, tuple([seats[place] for place in places]))

    return Successors(odds / odds.sum(), wins, roughness(now)[(points > 0).sum(1)], position, kinds, by_seat)


def roughness(now: Position) -> Floats:
    """[seats that are left], after the position's round."""
    left = now.rounds - now.round
    return np.array([0.0, 0.0, *(left and each[min(left, len(each)) - 1] for each in ROUGHNESS.values())])


def _trimmed(ranges: Floats, trace: float) -> Floats:
    kept = ranges * (ranges > trace * ranges.sum(1, keepdims=True))
    return np.array(kept / kept.sum(1, keepdims=True), np.float32)


def _parts(solver: Round, line: Line, spent: Ints, hero: int, play: Play | None) -> Iterator[Part]:
    """The line's ends in one solution, and then those after each move for which the expert solves again."""
    held = [np.flatnonzero(each) for each in line.ranges]
    cards = _combinations(held)
    # Each deal's spent cards, as a row of `spendings`.
    distinct = [np.unique(spent[seat, own], return_inverse=True) for seat, own in enumerate(held)]
    spendings = _combinations([own for own, _ in distinct])
    spending_of = np.ravel_multi_index(
        tuple(_combinations([rows for _, rows in distinct]).T), [len(own) for own, _ in distinct]
    )
    spots = {roll: solver.spot(line.dice, roll, line.bets) for roll in line.rolls}
    solution = next(iter(spots.values())).solution
    nodes = solution.tree.nodes
    odds = np.zeros((len(solution.tree.points), len(spendings), 1 if hero < 0 else len(Ending)))
    least = WORTH_SOLVING * (WAYWARD if play else 1)
    strays = []
    for row, (roll, spot) in enumerate(spots.items()):
        reach, marks = simd.zeros(len(nodes)), np.zeros(len(nodes), np.int64)
        reach[nodes["sequences"][spot.node, : len(line.ranges)]], marks[spot.node] = line.ranges, REACHED
        strategy = play(line)[row] if play else solution.strategy[spot.roll]
        played = strategy, solution.reach[spot.roll], solution.totals[spot.roll]
        deals = cards, spending_of
        _spread(
            nodes, solution.tree.outcomes, *played, line.rolls[roll], least, hero, *deals, reach, marks, odds
        )
        work.charge(DEAL_COST * len(cards) * np.count_nonzero(marks))
        for stray in np.flatnonzero(marks == STRAYED).tolist():
            ranges = reach[nodes["sequences"][stray, : len(line.ranges)]]
            strays.append(Line(line.dice, {roll: line.rolls[roll]}, line.bets + _way(spot, stray), ranges))
    used = np.flatnonzero(odds.sum((1, 2)) > RARE_OUTCOME)
    found = np.flatnonzero((odds := odds[used]) > 0)
    places, rows, kinds = np.unravel_index(found, odds.shape)
    odds = odds.ravel()[found]
    work.charge(LINE_COST + END_COST * len(found))
    for after in strays:
        yield from _parts(solver, after, spent, hero, play)
    if len(used):
        wins = solver.payoffs(solution.tree.points[used]).by_cards(spendings)
        # There can be 100,000 ends, so their small numbers get small types.
        points = solution.tree.points[used].astype(np.int16)
        yield Part(
            odds, wins[places, rows], spendings.astype(np.int16)[rows], points[places], kinds.astype(np.int8)
        )


def _combinations(choices: Sequence[Ints]) -> Ints:
    """Every way to take one number from each array, as [way, array]."""
    return np.stack(np.meshgrid(*choices, indexing="ij"), axis=-1).reshape(-1, len(choices))


def _way(spot: Spot, node: int) -> tuple[int, ...]:
    """The moves from a spot to a later node."""
    tree = spot.solution.tree
    return () if node == spot.node else (*_way(spot, tree.parent(node)), int(tree.nodes["move"][node]))


@compiled
def _spread(
    nodes: Structs,
    outcomes: Ints,
    strategy: Floats,
    planned: Floats,
    total: int,
    weight: float,
    worth_solving: float,
    hero: int,
    cards: Ints,
    spending_of: Ints,
    reach: Floats,
    marks: Ints,
    odds: Floats,
) -> None:
    """Carry `reach` down from the marked node, and add the leaves to `odds` [outcome, deal, kind]."""
    leaf = -1
    for index in range(ROOT, len(nodes)):
        node = nodes[index]
        leaf += node.actor < 0
        if marks[index] != REACHED:
            continue
        if node.actor < 0:
            _add_leaf(node, outcomes[leaf], total, weight, hero, cards, spending_of, reach, odds)
            continue
        own, others = node.sequences[node.actor], weight
        for seat in range(cards.shape[1]):
            others *= 1.0 if seat == node.actor else summed(load(reach, node.sequences[seat]))
        for child in range(node.first, node.first + node.children):
            store(reach, child, load(reach, own) * load(strategy, child))
            chance = others * summed(load(reach, child))
            is_rare = nodes[child].actor >= 0 and summed(load(planned, child)) < RARE * summed(
                load(planned, own)
            )
            marks[child] = STRAYED if is_rare and chance > worth_solving else chance > NEVER


@inlined
def _add_leaf(
    node: Struct,
    outcomes: Ints,
    total: int,
    weight: float,
    hero: int,
    cards: Ints,
    spending_of: Ints,
    reach: Floats,
    odds: Floats,
) -> None:
    for deal in range(len(cards)):
        chance, best, takers = weight, 0, 0
        for seat in range(cards.shape[1]):
            card = cards[deal, seat]
            chance *= reach[node.sequences[seat], card]
            if node.unfolded >> seat & 1 and best <= card <= total:
                takers, best = (takers if card == best else 0) | 1 << seat, card
        if chance:
            kind = 0 if hero < 0 else _ending(node.unfolded, takers, 1 << hero)
            odds[outcomes[takers], spending_of[deal], kind] += chance


@inlined
def _ending(unfolded: int, takers: int, hero: int) -> int:
    if not unfolded & hero:
        return Ending.FOLDED.value
    if unfolded == hero:
        return Ending.UNOPPOSED.value
    if not takers:
        return Ending.CARRIED.value
    return Ending.WON.value if takers == hero else Ending.SHARED.value if takers & hero else Ending.LOST.value
