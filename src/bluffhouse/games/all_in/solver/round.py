"""One round, from the dice to the last call: which trees are solved, and when."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from bluffhouse.games.all_in import kernel as rules
from bluffhouse.games.all_in.solver import cache, cfr, tree
from bluffhouse.games.all_in.solver.payoffs import CardFactors, Payoffs
from bluffhouse.games.all_in.solver.position import Position, distinct_totals, total_chances
from bluffhouse.games.all_in.solver.purify import RARE
from bluffhouse.games.all_in.solver.solution import Effort, Solution, Start, solve
from bluffhouse.solver import work
from bluffhouse.solver.jit import Floats, Ints, Structs
from bluffhouse.solver.network import Network, softmax

DICE = (1, 2, 3)
DICE_TEMPERATURE = 0.001  # Dice that are almost equally good are mixed, for variety and smoother values.

# From every legal size down to one. A tree takes the first that fits its budget.
MENUS: tuple[tree.Menu, ...] = (
    (99,) * 8,
    (12, 6, 3, 2, 1),
    (8, 4, 2, 1),
    (6, 3, 2, 1),
    (5, 3, 1),
    (4, 2, 1),
    (3, 2, 1),
    (4, 1),
    (3, 1),
    (2, 1),
)
SMALL_CAP = 6  # Above it, a re-solve starts from a coarser menu.


class Budget(NamedTuple):
    """How many nodes a tree may have and how well it is solved: in the plan, and after a stray move."""

    plan_nodes: int
    plan: Effort
    stray_nodes: int
    stray: Effort
    scouts_dice: bool = False  # Whether rough plans choose the dice, early in a game.


PLAYING = Budget(400, Effort(1e-3, 256), 700, Effort(1e-3, 256))
_DUEL = Effort(1e-3, 256, cfr.WARY, purifies=True)
_CROWDED = Effort(1e-3, 192, cfr.HOPEFUL, purifies=True)
DUEL = Budget(400, _DUEL, 700, _DUEL)
CROWDED = Budget(400, _CROWDED, 700, _CROWDED, scouts_dice=True)
TRAINING = PLAYING._replace(plan_nodes=120, plan=Effort(4e-3, 64))
SCOUTING = PLAYING._replace(plan_nodes=120, plan=Effort(4e-3, 64, cfr.HOPEFUL))
LATE = 4  # With so many rounds left, a rough plan may choose the wrong dice.

EXCESS = 2e-3  # An answer that lets a stray move gain more than this is compared with another.


class Spot(NamedTuple):
    """A moment in the betting, and the solution that covers it."""

    solution: Solution
    roll: int
    node: int
    state: Structs  # An array of one.
    bets: int = 0  # So far in the round.

    @property
    def actor(self) -> int:
        return int(self.state["actor"][0])

    @property
    def children(self) -> dict[int, int]:
        return self.solution.tree.children(self.node)

    @property
    def reach(self) -> Floats:
        """[seat, card]"""
        sequences = self.solution.tree.nodes["sequences"][self.node, : len(self.solution.mixes)]
        reach: Floats = self.solution.reach[self.roll, sequences]
        return reach

    def rivals_reach(self, seat: int) -> float:
        """What turns a seat's counterfactual value here into a plain one."""
        return float(np.delete(self.reach.sum(1), seat).prod(dtype=np.float64))


class Round:
    """Solves on demand. What it answers depends on the question alone, never on earlier ones."""

    def __init__(
        self,
        position: Position,
        networks: Mapping[int, Network],
        budget: Budget = PLAYING,
        caches: cache.Caches | None = None,
    ) -> None:
        self.position, self.budget = position, budget
        self._caches = caches or cache.private()
        self.card_factors = CardFactors(position, networks, self._caches.owner, self._caches.hand_factors)

    def _kept(self, line: Hashable, find: Callable[[], Solution]) -> Solution:
        """The solution that begins after a line of play. It is found again only if it has been forgotten."""
        key = self._caches.owner, self.position, line
        solution = self._caches.solutions.get(key)
        if solution is None:
            solution = self._caches.solutions[key] = find()
        work.charge_once(solution.cost, [key])
        return solution

    @cached_property
    def outline(self) -> tuple[tree.Tree, Payoffs]:
        grown = tree.grow(self.position.betting(), MENUS, self.budget.plan_nodes)
        return grown, self.payoffs(grown.points)

    def payoffs(self, points: Ints) -> Payoffs:
        return Payoffs(self.card_factors, points)

    def before_cards(self, dice: int) -> Start:
        playable = self.position.playable(dice)
        chances = np.bincount(distinct_totals(playable), total_chances()[dice - 1]).astype(np.float32)
        totals = np.flatnonzero(chances)
        return Start(totals, chances[totals], playable, np.full(len(playable), cfr.CHOSEN))

    def plan(self, dice: int) -> Solution:
        """The solution from the choice of cards on, over every roll."""
        return self._kept(dice, lambda: solve(*self.outline, self.before_cards(dice), self.budget.plan))

    @property
    def dice_values(self) -> Floats:
        if self.budget.scouts_dice and self.position.rounds - self.position.round >= LATE:
            values, cost = self._scouted_dice
            work.charge_once(cost, [self.position])
            return values
        return np.array([plan.by_seat(plan.values)[0] for plan in map(self.plan, DICE)])

    @cached_property
    def _scouted_dice(self) -> tuple[Floats, float]:
        """The leader's value for each number of dice by rough plans, and the work that those took."""
        grown = tree.grow(self.position.betting(), MENUS, SCOUTING.plan_nodes)
        payoffs = self.payoffs(grown.points)
        plans = [solve(grown, payoffs, self.before_cards(dice), SCOUTING.plan) for dice in DICE]
        return np.array([plan.by_seat(plan.values)[0] for plan in plans]), sum(plan.cost for plan in plans)

    def dice_mix(self) -> Floats:
        mix = softmax(self.dice_values / DICE_TEMPERATURE)
        mix[mix < cfr.NEGLIGIBLE] = 0
        mix /= mix.sum()
        return mix

    def win_chances(self) -> Floats:
        """[seat], before the dice are chosen."""
        chances: Floats = self.dice_mix() @ [plan.by_seat(plan.wins) for plan in map(self.plan, DICE)]
        chances /= chances.sum()
        return chances

    def roll(self, dice: int, total: int) -> int:
        """A total's row in the plan."""
        return int(np.searchsorted(self.plan(dice).totals, total, side="right")) - 1

    def spot(self, dice: int, roll: int, moves: tuple[int, ...]) -> Spot:
        """The betting after these moves."""
        spot = Spot(self.plan(dice), roll, tree.ROOT, self._first_bet)
        for made in range(1, len(moves) + 1):
            spot = self._after(spot, moves[made - 1], (dice, roll, moves[:made]))
        return spot

    @cached_property
    def _first_bet(self) -> Structs:
        return self.position.betting()

    def _after(self, spot: Spot, move: int, line: Hashable) -> Spot:
        move = min(move, tree.useful_bet(spot.state[0]))
        state, child = spot.state.copy(), spot.children.get(move)
        rules.bet(state[0], move)
        before = spot.reach[spot.actor].sum()
        if child is None or (
            state["actor"][0] >= 0 and spot.solution.reach[spot.roll, child].sum() < RARE * before
        ):
            solution = self._kept(line, partial(self._solved_again, spot, move))
            spot = spot._replace(solution=solution, roll=0, node=tree.ROOT)
        return spot._replace(node=spot.children[move], state=state, bets=spot.bets + (move > 0))

    def _solved_again(self, spot: Spot, stray: int) -> Solution:
        """Solve from here with a tree that answers a move which the solution lacks, or almost never makes."""
        grown = tree.grow(spot.state, _menus_at(spot), self.budget.stray_nodes, stray)
        payoffs = self.payoffs(grown.points)
        guarded = _guarded_start(spot, grown.children(tree.ROOT)[stray])
        solution = solve(grown, payoffs, guarded, self.budget.stray)
        # With a third seat the guard can backfire: one that cannot win otherwise calls any possible bluff.
        excess = partial(_excess, spot, guarded)
        if len(guarded.modes) > 2 and excess(solution) > EXCESS:
            trusting = guarded._replace(modes=np.full_like(guarded.modes, cfr.GIVEN))
            solution = min(solution, solve(grown, payoffs, trusting, self.budget.stray), key=excess)
        return solution


def _menus_at(spot: Spot) -> tuple[tree.Menu, ...]:
    """Later raises get fewer sizes in a re-solve too, or two seats could trade small raises for ever."""
    menus = MENUS if spot.state["cap"][0] <= SMALL_CAP else MENUS[-6:]
    return tuple(menu[min(spot.bets, len(menu) - 2) :] for menu in menus)


def _guarded_start(spot: Spot, strayed: int) -> Start:
    """Whoever strays may hold any card, and none may do better against the new answer than it did before."""
    old, reach = spot.solution, spot.reach
    ranges = reach / reach.sum(1, keepdims=True) + cfr.FLOOR * (old.mixes > 0)
    modes = np.where(np.arange(len(reach)) == spot.actor, cfr.GUARDED, cfr.GIVEN)
    promised = old.best[spot.roll, [*spot.children.values()]].max(0) / spot.rivals_reach(spot.actor)
    return Start(old.totals[[spot.roll]], np.ones(1, np.float32), ranges, modes, promised, strayed)


def _excess(spot: Spot, start: Start, solution: Solution) -> float:
    """What the stray move gains beyond the promise: half by the strayer's range, half by any card."""
    assert start.promised is not None
    legal = spot.solution.mixes[spot.actor] > 0
    weights = (start.ranges[spot.actor] + legal / legal.sum()) / 2
    return float(weights @ np.maximum(solution.best[0, start.stray] - start.promised, 0))
