"""From the average strategy of CFR to the strategy that is played.

CFR's guarantee is about the game as a whole, and weighs each decision by how often it arises. So the average
strategy may keep a move that is far behind at a rare decision. At a decision that the seat's own play never
reaches, it means nothing at all: it is what is left of the first few iterations. A seat gets there after a
stray move of its own, as when the expert stands in for a person, or on the analysis board.

So before a solution is played, each move that its own values put too far behind is dropped. If little is
dropped, the other moves share it in proportion, which keeps the mix as hard to predict as it was. Otherwise
it goes to the best move. This is a form of the thresholding in Ganzfried, Sandholm and Waugh, "Strategy
Purification and Thresholding" (AAMAS 2012), by value in place of probability. The solution's values and its
beliefs about the cards stay those of the average strategy.

There is one exception. After a rival's move that is seldom made, a call that looks poor may be all that keeps
the rival from bluffing with that move, and to drop it would invite the bluff. So such a move is marked as a
*stray* one, as is any move that is almost never made, and `round.py` solves the betting again after it.
"""

import numpy as np

from bluffhouse.games.all_in.solver import cfr
from bluffhouse.games.all_in.solver.tree import ROOT
from bluffhouse.solver.jit import Flags, Floats, Struct, Structs, compiled, inlined
from bluffhouse.solver.simd import Vector, broadcast, load, maximum, store, sum_of, where_greater

# How far behind the best move a played move may be, in win chance.
MAX_GAP = 0.04
# The same where the seat's own play never leads. No rival's strategy counts on a mix there.
MAX_GAP_OFF_PATH = 0.002
OFF_PATH_REACH = 2 * cfr.FLOOR  # A decision is off the path if the seat gets to it less often than this.
MAX_SHARED_OUT = 0.5  # If more of a mix than this is dropped, it all goes to the best move.
RARE = 2e-3  # A move that is made less often than this is a stray one.
SELDOM = 0.05  # So is one that is made less often than this, if the answer to it has a move far behind.


def purified_cards(mixes: Floats, values: Floats) -> Floats:
    """Return [seat, card] chances of laying each card, without the cards that are far behind in value."""
    values = np.where(mixes > 0, values, -np.inf)
    is_behind = values < values.max(1, keepdims=True) - MAX_GAP
    if mixes[is_behind].max(initial=0) <= cfr.FLOOR:  # As is usual.
        return mixes
    dropped = np.where(is_behind, np.maximum(mixes - cfr.FLOOR, 0), 0)
    freed = dropped.sum(1, keepdims=True)
    is_best = np.arange(mixes.shape[1]) == values.argmax(1)[:, None]
    heirs = np.where(freed > MAX_SHARED_OUT, is_best, mixes * ~is_behind)
    purified: Floats = mixes - dropped + freed * heirs / heirs.sum(1, keepdims=True)
    return purified


@compiled
def mark_strays(
    nodes: Structs,
    players: int,
    reach: Floats,
    best: Floats,
    strategy: Floats,
    seldom: float,
    is_stray: Flags,
) -> None:
    """Set `is_stray[roll, node]` for each move after which the betting has to be solved again.

    That is a rare move, or one that is made less often than `seldom` and gets an answer that is far behind.
    """
    for roll in range(len(strategy)):
        for index in range(ROOT, len(nodes)):
            node = nodes[index]
            if node.actor < 0:
                continue
            before = sum_of(load(reach, roll, node.sequences[node.actor]))
            for child in range(node.first, node.first + node.children):
                after = sum_of(load(reach, roll, child))
                if nodes[child].actor < 0:
                    continue
                if after < RARE * before:
                    is_stray[roll, child] = True
                elif after < seldom * before:
                    is_stray[roll, child] = _is_far_behind_on_path(
                        nodes[child], players, reach, best, strategy, roll
                    )


@compiled
def purify_betting(
    nodes: Structs,
    players: int,
    reach: Floats,
    best: Floats,
    strategy: Floats,
    is_stray: Flags,
    is_played: Flags,
) -> None:
    """Change a [roll, sequence, card] strategy in place, so that it makes no move that is far behind.

    `best` has the counterfactual value of each move, and `is_played` is room for a flag at each node.
    What follows a stray move is left alone: it is never played, and as it stands it deters that move.
    """
    for roll in range(len(strategy)):
        is_played[ROOT] = True
        for index in range(ROOT, len(nodes)):
            node = nodes[index]
            first, last = node.first, node.first + node.children
            for child in range(first, last):
                is_played[child] = is_played[index] and not is_stray[roll, child]
            if node.actor < 0 or not is_played[index]:
                continue
            highest = _highest_value(node, best, roll)
            own_reach = load(reach, roll, node.sequences[node.actor])
            max_gap = where_greater(own_reach, OFF_PATH_REACH, MAX_GAP, MAX_GAP_OFF_PATH)
            lowest = highest - _rivals_reach(node, players, reach, roll) * max_gap
            freed = broadcast(0)
            for child in range(first, last):
                dropped = where_greater(lowest, load(best, roll, child), load(strategy, roll, child), 0)
                store(strategy, roll, child, load(strategy, roll, child) - dropped)
                freed += dropped
            scale = where_greater(freed, MAX_SHARED_OUT, 1, 1 / (1 - freed))
            for_best = where_greater(freed, MAX_SHARED_OUT, freed, 0)
            for child in range(first, last):
                gained = where_greater(highest, load(best, roll, child), 0, for_best)
                store(strategy, roll, child, load(strategy, roll, child) * scale + gained)
                for_best -= gained


@inlined
def _is_far_behind_on_path(
    node: Struct, players: int, reach: Floats, best: Floats, strategy: Floats, roll: int
) -> bool:
    """Whether a strategy makes a move that is far behind at a node, with a card that really gets there."""
    max_gap = _rivals_reach(node, players, reach, roll) * np.float32(MAX_GAP)
    lowest = _highest_value(node, best, roll) - max_gap
    behind = broadcast(0)
    for child in range(node.first, node.first + node.children):
        behind += where_greater(lowest, load(best, roll, child), load(strategy, roll, child), 0)
    own_reach = load(reach, roll, node.sequences[node.actor])
    return bool(sum_of(where_greater(own_reach, OFF_PATH_REACH, behind, 0)) > 0)


@inlined
def _highest_value(node: Struct, best: Floats, roll: int) -> Vector:
    """Return the counterfactual value of the best move at a node, for each card."""
    highest = load(best, roll, node.first)
    for child in range(node.first, node.first + node.children):
        highest = maximum(highest, load(best, roll, child))
    return highest


@inlined
def _rivals_reach(node: Struct, players: int, reach: Floats, roll: int) -> np.float32:
    """Return the chance that all seats but the one to move make their moves up to a node."""
    chance = np.float32(1)
    for seat in range(players):
        if seat != node.actor:
            chance *= sum_of(load(reach, roll, node.sequences[seat]))
    return chance
