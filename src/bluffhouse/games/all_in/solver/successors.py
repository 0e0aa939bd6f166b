"""The positions in which a round really ends: every card and line of betting, as the expert plays them.

A solution's own values will not do for a move that it never makes. It has not solved what follows, and the
expert, once there, solves again. So does this. It also needs no additive fit of the spent cards.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from bluffhouse.core import Seat
from bluffhouse.games.all_in.rules.pieces import Ending
from bluffhouse.games.all_in.solver.position import Position
from bluffhouse.games.all_in.solver.round import LATE_ROUNDS, BettingNode, RoundSolver
from bluffhouse.games.all_in.solver.spent_cards import spent_as
from bluffhouse.games.all_in.solver.tree import ROOT
from bluffhouse.solver import simd, work
from bluffhouse.solver.jit import Flags, Floats, Ints, Struct, Structs, compiled, inlined
from bluffhouse.solver.rollouts import Successors
from bluffhouse.solver.simd import load, store, sum_of

# Pruning thresholds: what is less likely than these is left out.
MIN_CARD_CHANCE = 1e-3
MIN_EARLY_CARD_CHANCE = 0.04  # Early in a game, before the roll, one card matters little.
MIN_LINE_CHANCE = 1e-6
MIN_OUTCOME_CHANCE = 2e-5
# A stray move that is less likely than these gets no re-solve: among experts, and among those who stray more.
MIN_RESOLVE_CHANCE = 2e-3
MIN_RESOLVE_CHANCE_WITH_MODELS = 0.03

# In units of `solver.work`: following one line, one deal at one node, and listing one successor.
LINE_COST, DEAL_COST, SUCCESSOR_COST = 700, 0.008, 0.6

# The network's error (root mean square) by the number of players, with one round left, two, and so on.
NETWORK_ERRORS = {
    2: (0.03, 0.02, 0.016, 0.014),
    3: (0.09, 0.06, 0.04, 0.025, 0.02),
    4: (0.11, 0.07, 0.05, 0.03, 0.024),
}

UNREACHED, REACHED, STRAYED = range(3)  # What a walk down the tree has found about a node.
NO_HERO = -1


class SeatedPosition(NamedTuple):
    """A position, with the table's seat for each of its own."""

    position: Position
    seats: tuple[Seat, ...]


class Line(NamedTuple):
    """What has happened in a round so far, and what may lie face down."""

    dice: int
    rolls: Mapping[int, float]  # The chance of each row of the blueprint.
    bets: tuple[int, ...]
    ranges: Floats  # [seat, card]


StrategyAfter = Callable[[Line], Floats]
"""Returns the [roll, sequence, card] strategy by which the betting goes on from a line."""


class _Batch(NamedTuple):
    """Some of a round's successors, with a row for each. Seats are the position's."""

    probabilities: Floats
    wins: Floats
    spent: Ints
    points: Ints
    kinds: Ints


class _Deals(NamedTuple):
    """Every way in which the seats can hold the cards of their ranges."""

    cards: Ints  # [deal, seat]
    spent: Ints  # [way to spend cards, seat]. Several deals may count as one way.
    way_of: Ints  # [deal]: its row of `spent`.


def successors_after(
    solver: RoundSolver,
    seats: tuple[Seat, ...],
    players: int,
    lines: list[Line],
    hero: int = NO_HERO,
    strategy_after: StrategyAfter | None = None,
) -> Successors:
    """Return every position in which a round can end after some lines of play, with its probability.

    The betting goes on as the expert plays it, or else by `strategy_after`. A successor's kind is its
    `Ending` for the `hero`, which is a seat of the position. The result's seats are the table's.
    """
    now = solver.position
    is_early = len(seats) > 2 and now.rounds_after > LATE_ROUNDS
    batches: list[_Batch] = []
    for line in lines:
        is_before_roll = len(line.rolls) > 1
        ranges = _pruned(
            line.ranges, MIN_EARLY_CARD_CHANCE if is_early and is_before_roll else MIN_CARD_CHANCE
        )
        counted_as = spent_as(ranges, is_last_round=not now.rounds_after)
        batches += _follow_line(solver, line._replace(ranges=ranges), counted_as, hero, strategy_after)
    found = _Batch(*map(np.concatenate, zip(*batches, strict=True)))
    count = len(found.probabilities)
    wins = np.zeros((count, players))
    wins[:, seats] = found.wins
    points = np.zeros((count, players), found.points.dtype)
    points[:, seats] = found.points

    def position(row: int) -> SeatedPosition:
        """Return the start of the next round, for one successor."""
        after, places = now.after(found.spent[row].tolist(), found.points[row].tolist())
        return SeatedPosition(after, tuple([seats[place] for place in places]))

    errors = network_errors(now)[(found.points > 0).sum(1)]
    probabilities = found.probabilities / found.probabilities.sum()
    return Successors(probabilities, wins, errors, position, found.kinds, points)


def network_errors(now: Position) -> Floats:
    """Return how far the network errs about the position after a round, by how many seats are then left."""
    errors = np.zeros(max(NETWORK_ERRORS) + 1)
    if now.rounds_after:
        for players, by_rounds_left in NETWORK_ERRORS.items():
            errors[players] = by_rounds_left[min(now.rounds_after, len(by_rounds_left)) - 1]
    return errors


def _pruned(ranges: Floats, min_chance: float) -> Floats:
    """Return [seat, card] ranges without their unlikely cards, scaled to sum to 1 for each seat."""
    kept = ranges * (ranges > min_chance * ranges.sum(1, keepdims=True))
    return np.array(kept / kept.sum(1, keepdims=True), np.float32)


def _follow_line(
    solver: RoundSolver, line: Line, counted_as: Ints, hero: int, strategy_after: StrategyAfter | None
) -> Iterator[_Batch]:
    """Yield the successors of a line: those after each stray move, and then those within its own solution."""
    deals = _deals(line.ranges, counted_as)
    starts = {roll: solver.node_after(line.dice, roll, line.bets) for roll in line.rolls}
    solution = next(iter(starts.values())).solution
    tree, players = solution.tree, len(line.ranges)
    chances = np.zeros((len(tree.points), len(deals.spent), 1 if hero == NO_HERO else len(Ending)))
    strays = []
    for index, (roll, start) in enumerate(starts.items()):
        reach = simd.zeros(len(tree.nodes))
        reach[tree.nodes["sequences"][start.row, :players]] = line.ranges
        marks = np.zeros(len(tree.nodes), np.int64)
        marks[start.row] = REACHED
        _walk_down(
            tree.nodes,
            tree.outcomes,
            strategy_after(line)[index] if strategy_after else solution.strategy[start.roll],
            solution.is_stray[start.roll],
            solution.totals[start.roll],
            line.rolls[roll],
            MIN_RESOLVE_CHANCE_WITH_MODELS if strategy_after else MIN_RESOLVE_CHANCE,
            hero,
            deals.cards,
            deals.way_of,
            reach,
            marks,
            chances,
        )
        work.charge(DEAL_COST * len(deals.cards) * np.count_nonzero(marks))
        for stray in np.flatnonzero(marks == STRAYED).tolist():
            bets = line.bets + _moves_between(start, stray)
            ranges = reach[tree.nodes["sequences"][stray, :players]]
            strays.append(Line(line.dice, {roll: line.rolls[roll]}, bets, ranges))

    likely = np.flatnonzero(chances.sum((1, 2)) > MIN_OUTCOME_CHANCE)
    chances = chances[likely]
    outcomes, ways, kinds = np.nonzero(chances > 0)
    chances = chances[outcomes, ways, kinds]
    work.charge(LINE_COST + SUCCESSOR_COST * len(chances))
    for after in strays:
        yield from _follow_line(solver, after, counted_as, hero, strategy_after)
    if len(likely):
        wins = solver.payoffs(tree.points[likely]).wins_by_deal(deals.spent)
        # There can be 100,000 successors, so their small numbers get small types.
        spent, points = deals.spent.astype(np.int16), tree.points[likely].astype(np.int16)
        yield _Batch(chances, wins[outcomes, ways], spent[ways], points[outcomes], kinds.astype(np.int8))


def _deals(ranges: Floats, counted_as: Ints) -> _Deals:
    """List every deal that [seat, card] ranges allow, and the cards that each counts as spending."""
    held = [np.flatnonzero(own) for own in ranges]
    distinct = [np.unique(counted_as[seat, own], return_inverse=True) for seat, own in enumerate(held)]
    spent, places = zip(*distinct, strict=True)
    way_of = np.ravel_multi_index(tuple(_combinations(places).T), [len(own) for own in spent])
    return _Deals(_combinations(held), _combinations(spent), way_of)


def _combinations(choices: Sequence[Ints]) -> Ints:
    """Return every way to take one number from each array, as [way, array]."""
    return np.stack(np.meshgrid(*choices, indexing="ij"), axis=-1).reshape(-1, len(choices))


def _moves_between(start: BettingNode, later: int) -> tuple[int, ...]:
    """Return the betting moves that lead from a node to a later node of the same tree."""
    if later == start.row:
        return ()
    tree = start.solution.tree
    return (*_moves_between(start, tree.parent(later)), int(tree.nodes["move"][later]))


@compiled
def _walk_down(
    nodes: Structs,
    outcomes: Ints,
    strategy: Floats,
    is_stray: Flags,
    total: int,
    roll_chance: float,
    min_resolve_chance: float,
    hero: int,
    cards: Ints,
    way_of: Ints,
    reach: Floats,
    marks: Ints,
    chances: Floats,
) -> None:
    """Play a strategy from the node marked `REACHED`, and add up the chance of each way for it to end.

    `reach` starts with each seat's range at that node, and `chances` is [outcome, way to spend cards, kind].
    The walk stops at a stray move that is likely enough, and marks it `STRAYED`.
    """
    leaf = -1
    for index in range(ROOT, len(nodes)):
        node = nodes[index]
        if node.actor < 0:
            leaf += 1
        if marks[index] != REACHED:
            continue
        if node.actor < 0:
            _add_leaf(node, outcomes[leaf], total, roll_chance, hero, cards, way_of, reach, chances)
            continue
        own, others_reach = node.sequences[node.actor], roll_chance
        for seat in range(cards.shape[1]):
            if seat != node.actor:
                others_reach *= sum_of(load(reach, node.sequences[seat]))
        for child in range(node.first, node.first + node.children):
            store(reach, child, load(reach, own) * load(strategy, child))
            chance = others_reach * sum_of(load(reach, child))
            if is_stray[child] and chance > min_resolve_chance:
                marks[child] = STRAYED
            else:
                marks[child] = REACHED if chance > MIN_LINE_CHANCE else UNREACHED


@inlined
def _add_leaf(
    node: Struct,
    outcomes: Ints,
    total: int,
    roll_chance: float,
    hero: int,
    cards: Ints,
    way_of: Ints,
    reach: Floats,
    chances: Floats,
) -> None:
    """Settle the showdown at one leaf for every deal, and add each deal's chance to its outcome."""
    for deal in range(len(cards)):
        chance, best, takers = roll_chance, 0, 0
        for seat in range(cards.shape[1]):
            card = cards[deal, seat]
            chance *= reach[node.sequences[seat], card]
            if node.unfolded >> seat & 1 and best <= card <= total:
                takers, best = (takers if card == best else 0) | 1 << seat, card
        if chance:
            kind = 0 if hero == NO_HERO else _ending(node.unfolded, takers, 1 << hero)
            chances[outcomes[takers], way_of[deal], kind] += chance


@inlined
def _ending(unfolded: int, takers: int, hero: int) -> int:
    """Return the `Ending` of a round for the hero, from bit masks of who is in and who takes the pot."""
    if not unfolded & hero:
        return Ending.FOLDED.value
    if unfolded == hero:
        return Ending.UNOPPOSED.value
    if not takers:
        return Ending.CARRIED.value
    if takers == hero:
        return Ending.WON.value
    return Ending.SHARED.value if takers & hero else Ending.LOST.value
