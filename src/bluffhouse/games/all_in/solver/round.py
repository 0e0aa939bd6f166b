"""One round, from the dice to the last call: which trees are solved, and when.

For each number of dice there is a *blueprint*: one solution over the cards, every roll and a limited menu of
bets. The expert follows it for as long as it can. After a *stray* move, which is one that the solution lacks
or has no sound answer to, the rest of the betting is solved again with that move in the tree. This is nested
safe subgame solving (Brown and Sandholm, "Safe and Nested Subgame Solving for Imperfect-Information Games",
2017), with the re-solving gadget that `cfr.py` describes.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from bluffhouse.games.all_in import kernel as rules
from bluffhouse.games.all_in.solver import cache, cfr, tree
from bluffhouse.games.all_in.solver.payoffs import CardFactors, Payoffs
from bluffhouse.games.all_in.solver.position import Position, distinct_totals, total_chances
from bluffhouse.games.all_in.solver.solution import CfrSettings, Solution, Subgame, solve
from bluffhouse.solver import work
from bluffhouse.solver.jit import Floats, Ints, Structs
from bluffhouse.solver.network import Network, softmax

DICE = (1, 2, 3)
DICE_TEMPERATURE = 0.001  # Dice that are almost equally good are mixed, for variety and smoother values.

# From every legal size down to one. A tree takes the first menu that fits.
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
RESOLVE_NODES = 700
MAX_STRAY_GAIN = 2e-3  # A re-solve that lets the stray move gain more than this is compared with another.
LATE_ROUNDS = 4  # With so few rounds left, a rough blueprint may choose the wrong dice.


class Settings(NamedTuple):
    """How finely a round is solved."""

    blueprint_nodes: int
    cfr: CfrSettings
    screens_dice: bool = False  # Whether rough blueprints choose the dice, early in a game.


VERSION_0 = Settings(400, CfrSettings(1e-3, 256))
TWO_PLAYERS = Settings(400, CfrSettings(1e-3, 256, cfr.TUNED_FOR_TWO, purifies=True))
MORE_PLAYERS = Settings(400, CfrSettings(1e-3, 192, cfr.TUNED_FOR_MORE, purifies=True), screens_dice=True)
DICE_SCREENING = Settings(120, CfrSettings(4e-3, 64, cfr.TUNED_FOR_MORE))
TRAINING = Settings(120, CfrSettings(4e-3, 64))


class BettingNode(NamedTuple):
    """A moment in the betting, and its place in the solution that covers it."""

    solution: Solution
    roll: int  # Of the solution's rolls.
    row: int  # Of the solution's nodes.
    state: Structs  # An array of one.
    raises: int = 0  # How many bets and raises the round has had.

    @property
    def actor(self) -> int:
        """The position's seat that is to move, or -1 if the betting is over."""
        return int(self.state["actor"][0])

    @property
    def children(self) -> dict[int, int]:
        """The index of the node after each move that the solution's tree has here."""
        return self.solution.tree.children(self.row)

    @property
    def reach(self) -> Floats:
        """The [seat, card] chance that each seat lays each card and makes its moves so far."""
        sequences = self.solution.tree.nodes["sequences"][self.row, : len(self.solution.mixes)]
        reach: Floats = self.solution.reach[self.roll, sequences]
        return reach

    def rivals_reach(self, seat: int) -> float:
        """Return the chance that all other seats make their moves so far.

        Dividing the seat's counterfactual value by it gives a plain value.
        """
        return float(np.delete(self.reach.sum(1), seat).prod(dtype=np.float64))


class RoundSolver:
    """Solves the trees of one round on demand. An answer depends on the question, never on earlier ones."""

    def __init__(
        self,
        position: Position,
        networks: Mapping[int, Network],
        settings: Settings,
        caches: cache.Caches | None = None,
    ) -> None:
        """Prepare to solve the round that a position begins. Without `caches`, it keeps its own."""
        self.position = position
        self.settings = settings
        self._caches = caches or cache.private()
        self.card_factors = CardFactors(position, networks, self._caches.owner, self._caches.hand_factors)

    @cached_property
    def blueprint_tree(self) -> tree.Tree:
        """The betting tree that the blueprints for all numbers of dice share."""
        return tree.grow(self._first_bet, MENUS, self.settings.blueprint_nodes)

    @cached_property
    def blueprint_payoffs(self) -> Payoffs:
        """What the outcomes of the blueprints' tree are worth."""
        return self.payoffs(self.blueprint_tree.points)

    def payoffs(self, points: Ints) -> Payoffs:
        """Return what each of some outcomes of this round is worth, given its [outcome, seat] points."""
        return Payoffs(self.card_factors, points)

    def blueprint(self, dice: int) -> Solution:
        """Return the solution for a number of dice, from the choice of cards on, over every roll."""

        def find() -> Solution:
            """Solve the blueprint, which is not in the cache."""
            return solve(
                self.blueprint_tree, self.blueprint_payoffs, self._before_cards(dice), self.settings.cfr
            )

        return self._cached(dice, find)

    @property
    def dice_values(self) -> Floats:
        """What choosing one, two and three dice is worth to the leader."""
        if self.settings.screens_dice and self.position.rounds_after >= LATE_ROUNDS:
            values, cost = self._screened_dice
            work.charge_once(cost, [self.position])
            return values
        return np.array([each.by_seat(each.values)[0] for each in map(self.blueprint, DICE)])

    def dice_mix(self) -> Floats:
        """Return how often the expert chooses one, two and three dice."""
        mix = softmax(self.dice_values / DICE_TEMPERATURE)
        mix[mix < cfr.NEGLIGIBLE] = 0
        mix /= mix.sum()
        return mix

    def win_chances(self) -> Floats:
        """Return each seat's chance to win the game, before the dice are chosen."""
        chances: Floats = self.dice_mix() @ [each.by_seat(each.wins) for each in map(self.blueprint, DICE)]
        chances /= chances.sum()
        return chances

    def roll_row(self, dice: int, total: int) -> int:
        """Return the row of the blueprint's arrays that stands for a total of the dice."""
        return int(np.searchsorted(self.blueprint(dice).totals, total, side="right")) - 1

    def node_after(self, dice: int, roll: int, moves: tuple[int, ...]) -> BettingNode:
        """Follow betting moves from a row of the blueprint, solving again after each stray one."""
        node = BettingNode(self.blueprint(dice), roll, tree.ROOT, self._first_bet)
        for count, move in enumerate(moves, 1):
            node = self._follow(node, move, (dice, roll, moves[:count]))
        return node

    @cached_property
    def _first_bet(self) -> Structs:
        """The kernel's state in which the leader is asked for the first bet."""
        return self.position.betting()

    def _before_cards(self, dice: int) -> Subgame:
        """Return the subgame that begins once the dice are chosen, with one roll for each distinct total."""
        playable = self.position.playable(dice)
        chances = np.bincount(distinct_totals(playable), total_chances()[dice - 1]).astype(np.float32)
        totals = np.flatnonzero(chances)
        return Subgame(totals, chances[totals], playable, np.full(len(playable), cfr.CHOSEN))

    @cached_property
    def _screened_dice(self) -> tuple[Floats, float]:
        """The leader's value for each number of dice by rough blueprints, and the work that those took."""
        small = tree.grow(self._first_bet, MENUS, DICE_SCREENING.blueprint_nodes)
        payoffs = self.payoffs(small.points)
        rough = [solve(small, payoffs, self._before_cards(dice), DICE_SCREENING.cfr) for dice in DICE]
        return np.array([each.by_seat(each.values)[0] for each in rough]), sum(each.cost for each in rough)

    def _cached(self, line: Hashable, find: Callable[[], Solution]) -> Solution:
        """Return the solution that begins after a line of play, from the cache or else by calling `find`."""
        key = self._caches.owner, self.position, line
        solution = self._caches.solutions.get(key)
        if solution is None:
            solution = self._caches.solutions[key] = find()
        work.charge_once(solution.cost, [key])
        return solution

    def _follow(self, node: BettingNode, move: int, line: Hashable) -> BettingNode:
        """Return the node after one betting move, in a new solution if the move is a stray one."""
        move = min(move, tree.largest_useful_bet(node.state[0]))
        state = node.state.copy()
        rules.bet(state[0], move)
        child = node.children.get(move)
        if child is None or node.solution.is_stray[node.roll, child]:
            solution = self._cached(line, partial(self._resolve, node, move))
            node = node._replace(solution=solution, roll=0, row=tree.ROOT)
        raises = node.raises + 1 if move > 0 else node.raises
        return node._replace(row=node.children[move], state=state, raises=raises)

    def _resolve(self, node: BettingNode, stray: int) -> Solution:
        """Solve the rest of the betting again from a node, in a tree that has a stray move there."""
        grown = tree.grow(node.state, _menus_at(node), RESOLVE_NODES, stray)
        payoffs = self.payoffs(grown.points)
        safe = _gadget_subgame(node, grown.children(tree.ROOT)[stray])
        solution = solve(grown, payoffs, safe, self.settings.cfr)
        # With a third seat the gadget can backfire: one that cannot win otherwise calls any possible bluff.
        stray_gain = partial(_stray_gain, node, safe)
        if len(safe.modes) > 2 and stray_gain(solution) > MAX_STRAY_GAIN:
            unsafe = safe._replace(modes=np.full_like(safe.modes, cfr.GIVEN))
            solution = min(solution, solve(grown, payoffs, unsafe, self.settings.cfr), key=stray_gain)
        return solution


def _menus_at(node: BettingNode) -> tuple[tree.Menu, ...]:
    """Return the menus of bet sizes for a re-solve from a node.

    Later raises get fewer sizes, as in the blueprint, or two seats could trade small raises for ever.
    """
    menus = MENUS if node.state["cap"][0] <= SMALL_CAP else MENUS[-6:]
    return tuple(menu[min(node.raises, len(menu) - 2) :] for menu in menus)


def _gadget_subgame(node: BettingNode, stray_child: int) -> Subgame:
    """Return the subgame for a safe re-solve, in which the seat that strays at a node may hold any card."""
    old, reach = node.solution, node.reach
    ranges = reach / reach.sum(1, keepdims=True) + cfr.FLOOR * (old.mixes > 0)
    modes = np.where(np.arange(len(reach)) == node.actor, cfr.GADGET, cfr.GIVEN)
    opt_out_values = old.best[node.roll, [*node.children.values()]].max(0) / node.rivals_reach(node.actor)
    return Subgame(
        old.totals[[node.roll]], np.ones(1, np.float32), ranges, modes, opt_out_values, stray_child
    )


def _stray_gain(node: BettingNode, subgame: Subgame, solution: Solution) -> float:
    """Return how much more the stray move is worth in a re-solve than its seat could get before.

    It is the mean over that seat's cards: half by its range, and half evenly over the legal ones.
    """
    assert subgame.opt_out_values is not None
    legal = node.solution.mixes[node.actor] > 0
    weights = (subgame.ranges[node.actor] + legal / legal.sum()) / 2
    return float(weights @ np.maximum(solution.best[0, subgame.stray] - subgame.opt_out_values, 0))
