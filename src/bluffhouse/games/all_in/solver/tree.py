"""The public tree of one round's betting, in sequence form, with a limited menu of bet sizes.

In sequence form (von Stengel, "Efficient Computation of Behavior Strategies", 1996) a seat's strategy is
indexed by the sequence of its own moves. Here each node stands for the sequence that ends in its move. Seats
are the living ones, and the leader is seat 0. The tree does not depend on the cards or the roll.
"""

from typing import NamedTuple

import numpy as np

from bluffhouse.games.all_in import kernel as rules
from bluffhouse.games.all_in.kernel import FOLD, MATCH, SEATS
from bluffhouse.solver.jit import Ints, Struct, Structs, as_int64, compiled, inlined

POINT_BITS = 10  # For each seat's points, where those of all seats are packed into one number.

# A node also stands for the move that leads to it, and so for a sequence of its mover's moves.
# The first SEATS entries of a node array are each seat's empty sequence, and ROOT follows them.
ROOT = SEATS
NODE = np.dtype(
    [(name, np.int32) for name in ("move", "actor", "unfolded", "first", "children", "raises")]
    + [("sequences", np.int32, SEATS)]
)

Menu = tuple[int, ...]
"""How many sizes there are for the first bet, for the raise after it, and so on."""


class Tree(NamedTuple):
    """A betting tree, with its nodes grouped for the kernels, and the points that each leaf can leave."""

    nodes: Structs
    order: Ints
    """The nodes where seat 0 acts, then those of seat 1 and so on, and then the leaves."""
    starts: Ints
    """Where each of those groups starts in `order`, and where the last one ends."""
    outcomes: Ints
    """[leaf, set of seats that take the pot] -> row of `points`."""
    points: Ints
    """[outcome, seat]: each different way in which the round can leave the points."""

    @property
    def leaves(self) -> Ints:
        """The indices of the nodes at which the betting is over."""
        return self.order[self.starts[-2] :]

    def parent(self, node: int) -> int:
        """Return the index of the node that comes before a node."""
        firsts = self.nodes["first"]
        return int(np.argmax((firsts <= node) & (node < firsts + self.nodes["children"])))

    def children(self, node: int) -> dict[int, int]:
        """Return the index of the node after each move at a node."""
        first = int(self.nodes["first"][node])
        moves = self.nodes["move"][first : first + self.nodes["children"][node]]
        return {move: first + offset for offset, move in enumerate(moves.tolist())}


def grow(state: Structs, menus: tuple[Menu, ...], max_nodes: int, extra_bet: int = 0) -> Tree:
    """Build the betting tree of the first menu of bet sizes that fits in `max_nodes`, or else of the last.

    `state` is an array of one record. The tree's first move can also be a bet of `extra_bet`.
    """
    for tried, menu in enumerate(menus, 1):
        room = max_nodes if tried < len(menus) else max(max_nodes, 4096)
        nodes, states = np.zeros(room, NODE), np.empty(room, rules.STATE)
        states[ROOT] = state[0]
        if size := _grow(nodes, states, np.array((*menu, 0)), extra_bet):
            return indexed(nodes[:size], states)
    raise ValueError(f"the betting tree of the menu {menus[-1]} is too large")


def indexed(nodes: Structs, states: Structs) -> Tree:
    """Make a `Tree` of nodes and their states: group them by who acts, and list the leaves' outcomes."""
    players = int(states["players"][ROOT])
    groups = nodes["actor"][ROOT:] % (players + 1)
    order = ROOT + np.argsort(groups, kind="stable")
    starts = np.searchsorted(groups[order - ROOT], np.arange(players + 2))
    leaves = order[starts[players] :]
    keys = np.empty((len(leaves), 1 << players), np.int64)
    _pack_outcomes(states, leaves, keys)
    distinct, outcomes = np.unique(keys.ravel(), return_inverse=True)
    points = (distinct[:, None] >> POINT_BITS * np.arange(players)) % (1 << POINT_BITS)
    return Tree(nodes, order, starts, outcomes.reshape(keys.shape), points)


@compiled
def largest_useful_bet(state: Struct) -> int:
    """Return the largest bet that some rival can match, or one more if that forbids a fold.

    Whatever is bet beyond that is refunded.
    """
    matched = 0
    for seat in range(state.players):
        if seat != state.actor and state.unfolded >> seat & 1:
            matched = max(matched, state.stakes[seat] + state.points[seat])
    return min(rules.largest_bet(state), matched + int(state.must_go_all_in))


@inlined
def _is_on_menu(state: Struct, size: int, sizes: int) -> bool:
    """Whether `size` is one of `sizes` bets that grow the pot by equal factors, up to the largest."""
    most = largest_useful_bet(state)
    if most - state.level <= sizes or (size == most and sizes > 0):
        return True
    least = max(state.level, 1)
    steps = sizes if state.level else sizes - 1  # the smallest opening bet stands in for a check
    if size == least:
        return sizes > 1
    seats = rules.count(as_int64(state.unfolded))
    dead = state.pot / seats  # The pot, without the stakes of those who are still in, for each of them.
    for seat in range(state.players):
        dead -= (state.unfolded >> seat & 1) * state.stakes[seat] / seats
    chosen = least
    for step in range(1, steps):
        ideal = (dead + least) * ((dead + most) / (dead + least)) ** (step / steps) - dead
        chosen = max(chosen + 1, int(ideal + 0.5))
        if chosen == size:
            return True
    return False


@compiled
def add_child(nodes: Structs, states: Structs, parent: int, child: int, move: int) -> None:
    """Fill in `child` as the node after a move at `parent`. Siblings must be added one after another."""
    states[child] = states[parent]
    rules.bet(states[child], move)
    old, new = nodes[parent], nodes[child]
    new.move, new.raises = move, old.raises + (move > 0)
    new.actor, new.unfolded = states[child].actor, states[child].unfolded
    for seat in range(SEATS):
        new.sequences[seat] = child if seat == old.actor else old.sequences[seat]
    old.first = child - old.children
    old.children += 1


@compiled
def add_root(nodes: Structs, states: Structs) -> None:
    """Fill in a tree's root node, from the state at the same index."""
    nodes[ROOT].actor, nodes[ROOT].unfolded = states[ROOT].actor, states[ROOT].unfolded
    for seat in range(SEATS):
        nodes[ROOT].sequences[seat] = seat


@compiled
def _grow(nodes: Structs, states: Structs, menu: Ints, extra_bet: int) -> int:
    """Fill the arrays with a betting tree, breadth first. Return its size, or 0 if it does not fit."""
    add_root(nodes, states)
    parent, size = ROOT - 1, ROOT + 1
    while parent + 1 < size:
        parent += 1
        state = states[parent]
        if state.actor < 0:
            continue
        sizes = menu[min(nodes[parent].raises, len(menu) - 1)]
        for move in range(FOLD, largest_useful_bet(state) + 1):
            if move == FOLD:
                wanted = rules.may_fold(state)
            elif move == MATCH:
                wanted = rules.may_match(state)
            else:
                asked = parent == ROOT and move == extra_bet
                wanted = move > state.level and (asked or _is_on_menu(state, move, sizes))
            if wanted:
                if size == len(nodes):
                    return 0
                add_child(nodes, states, parent, size, move)
                size += 1
    return size


@compiled
def _pack_outcomes(states: Structs, leaves: Ints, keys: Ints) -> None:
    """Fill `keys` with everyone's points as one number, for each leaf and each set of pot winners."""
    for leaf in range(len(leaves)):
        state = states[leaves[leaf]]
        unfolded = as_int64(state.unfolded)
        for seats in range(keys.shape[1]):
            takers = unfolded if rules.count(unfolded) == 1 else seats & unfolded
            key = 0
            for seat in range(state.players):
                points = state.points[seat] + rules.winnings(state, takers, seat)
                key |= points << POINT_BITS * seat
            keys[leaf, seats] = key
