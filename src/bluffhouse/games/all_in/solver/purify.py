"""From the average strategy of CFR to the strategy that is played.

CFR's guarantee is about the game as a whole, and weighs each decision by how often it arises. So the average
strategy may keep a move that is far behind at a rare decision. At a decision that the seat's own play never
reaches, it means nothing at all: it is what is left of the first few iterations. A seat gets there after a
stray move of its own, as when the expert stands in for a person, or on the analysis board.

So before a solution is played, each move that its own values put too far behind hands its share to the best
move. This is a form of the thresholding in Ganzfried, Sandholm and Waugh, "Strategy Purification and
Thresholding" (AAMAS 2012), by value in place of probability. The solution's values and its beliefs about the
cards stay those of the average strategy.
"""

import numpy as np

from bluffhouse.games.all_in.solver import cfr
from bluffhouse.games.all_in.solver.tree import ROOT
from bluffhouse.solver.jit import Floats, Ints, Structs, compiled
from bluffhouse.solver.simd import broadcast, load, maximum, store, sum_of, where_greater

# How far behind the best move a played move may be, in win chance.
MAX_GAP = 0.04
# The same where the seat's own play never leads. No rival's strategy counts on a mix there.
MAX_GAP_OFF_PATH = 0.002
OFF_PATH_REACH = 2 * cfr.FLOOR  # A decision is off the path if the seat gets to it less often than this.
RARE = 2e-3  # After a move that is made less often than this, the betting is solved again.


def purified_cards(mixes: Floats, values: Floats) -> Floats:
    """Return [seat, card] chances in which each card that is far behind has handed its share to the best
    card.
    """
    values = np.where(mixes > 0, values, -np.inf)
    is_behind = values < values.max(1, keepdims=True) - MAX_GAP
    kept = np.where(is_behind, np.minimum(mixes, cfr.FLOOR), mixes)
    kept[np.arange(len(kept)), values.argmax(1)] += (mixes - kept).sum(1)
    return kept


@compiled
def purify_betting(
    nodes: Structs, players: int, reach: Floats, best: Floats, strategy: Floats, is_played: Ints
) -> None:
    """Change a [roll, sequence, card] strategy in place, so that it makes no move that is far behind.

    `best` has the counterfactual value of each move, and `is_played` is room for a flag at each node.
    What follows a rare move is left alone: it is never played, and as it stands it deters that move.
    """
    for roll in range(len(strategy)):
        is_played[ROOT] = True
        for index in range(ROOT, len(nodes)):
            node = nodes[index]
            if node.actor < 0:
                continue
            first, last = node.first, node.first + node.children
            own_reach = load(reach, roll, node.sequences[node.actor])
            for child in range(first, last):
                is_rare = sum_of(load(reach, roll, child)) < RARE * sum_of(own_reach)
                is_played[child] = is_played[index] and not is_rare
            if not is_played[index]:
                continue

            rivals_reach = np.float32(1)
            for seat in range(players):
                if seat != node.actor:
                    rivals_reach *= sum_of(load(reach, roll, node.sequences[seat]))
            highest = load(best, roll, first)
            for child in range(first, last):
                highest = maximum(highest, load(best, roll, child))
            lowest = highest - rivals_reach * where_greater(
                own_reach, OFF_PATH_REACH, MAX_GAP, MAX_GAP_OFF_PATH
            )

            freed = broadcast(0)
            for child in range(first, last):
                dropped = where_greater(lowest, load(best, roll, child), load(strategy, roll, child), 0)
                store(strategy, roll, child, load(strategy, roll, child) - dropped)
                freed += dropped
            for child in range(first, last):
                gained = where_greater(highest, load(best, roll, child), 0, freed)
                store(strategy, roll, child, load(strategy, roll, child) + gained)
                freed -= gained
