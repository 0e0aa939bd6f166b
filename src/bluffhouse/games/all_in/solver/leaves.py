"""What each of a seat's cards is worth at the leaves of the tree, against the others' ranges.

Element c of a vector stands for card c. A payoff table is [outcome, seat, other card, own card]. With two
seats the third axis is the other seat's card. With more, or in the last round, it has one entry: the mean.

A showdown needs the chance that each rival holds a card that ours beats. Prefix sums over each range give
that for all of our cards at once, so no leaf has to go through every deal (as in Johanson, Waugh, Bowling and
Zinkevich, "Accelerating Best Response Calculation in Large Extensive Games", 2011).
"""

import numpy as np

from bluffhouse.solver.jit import Floats, Ints, Struct, Structs, inlined
from bluffhouse.solver.simd import WIDTH, Vector, broadcast, load, prefix_sums, store, sum_of, where_greater

# A work array is [roll, sequence, field, card], with these fields.
REACH = 0  # the chance that the sequence's seat lays this card and makes these moves
BELOW = 1  # the same, summed over the cards that this one beats
STRATEGY = 2  # the chance of the sequence's last move
REGRET = 3
AVERAGE = 4
FIELDS = 5

# Elements 0 and 15 hold no card, so in BELOW they sum the cards above the total, and all cards.
OVERSHOT, MASS = 0, WIDTH - 1

CARD = np.arange(WIDTH, dtype=np.float32)


@inlined
def set_reach(work: Floats, roll: int, sequence: int, total: int, reach: Vector) -> None:
    """Store a sequence's reach for each card, and with it the sum over the cards that each one beats."""
    over = where_greater(load(CARD), total, reach, 0)
    store(work, roll, sequence, REACH, reach)
    store(work, roll, sequence, BELOW, prefix_sums(reach - over) + sum_of(over))


@inlined
def add_leaves(
    nodes: Structs,
    leaves: Ints,
    outcomes: Ints,
    table: Floats,
    work: Floats,
    roll: int,
    total: int,
    seat: int,
    values: Floats,
) -> None:
    """Add every leaf's counterfactual value for one seat to `values`, at the seat's last move."""
    players = table.shape[1]
    for leaf in range(len(leaves)):
        node = nodes[leaves[leaf]]
        folded = everyone = np.float32(1)  # The joint reach of the rivals who folded, and of all rivals.
        rival, own = 0, 1 << seat
        for other in range(players):
            sequence = np.uint32(node.sequences[other])
            mass = np.float32(1) if other == seat else work[roll, sequence, BELOW, MASS]
            is_in = node.unfolded >> other & 1
            everyone *= mass
            folded *= np.float32(1) if is_in else mass
            rival = other if is_in and other != seat else rival
        if everyone == 0:
            continue
        if table.shape[2] > 1:
            value = _two_seat_leaf(node, outcomes, leaf, table, work, roll, total, seat)
        elif not node.unfolded & (node.unfolded - 1):  # Only one seat is still in.
            value = everyone * load(table, outcomes[leaf, 0], seat, 0)
        elif node.unfolded == own | 1 << rival:
            value = folded * _heads_up_showdown(node, outcomes[leaf], table, work, roll, total, seat, rival)
        else:
            value = folded * _multiway_showdown(node, outcomes, leaf, table, work, roll, total, seat)
        store(values, node.sequences[seat], load(values, node.sequences[seat]) + value)


@inlined
def _two_seat_leaf(
    node: Struct,
    outcomes: Ints,
    leaf: int,
    table: Floats,
    work: Floats,
    roll: int,
    total: int,
    seat: int,
) -> Vector:
    """Return each card's value at a leaf of a two-player round: a payoff matrix times the other's range.

    After a fold, all outcomes of the leaf agree.
    """
    sequence = node.sequences[1 - seat]
    over, tie = outcomes[leaf, 0], outcomes[leaf, 3]
    win, loss = outcomes[leaf, 1 << seat], outcomes[leaf, 2 >> seat]
    own = where_greater(load(CARD), total, 0, load(CARD))
    value = broadcast(0)
    for card in range(1, 14):
        if work[roll, 1 - seat, REACH, card] == 0:  # not in the hand: a branch that predicts well
            continue
        reach, won = work[roll, sequence, REACH, card], load(table, win, seat, card)
        if win == loss:
            value += reach * won
        elif card > total:
            value += reach * where_greater(own, 0, won, load(table, over, seat, card))
        else:
            lost, tied = load(table, loss, seat, card), load(table, tie, seat, card)
            value += reach * where_greater(own, card, won, where_greater(card, own, lost, tied))
    return value


@inlined
def _heads_up_showdown(
    node: Struct, outcomes: Ints, table: Floats, work: Floats, roll: int, total: int, seat: int, rival: int
) -> Vector:
    """Return each card's value in a showdown against one rival, which is the commonest kind."""
    sequence, own, theirs = np.uint32(node.sequences[rival]), np.uint32(1 << seat), np.uint32(1 << rival)
    lost = load(table, outcomes[theirs], seat, 0)
    wins = load(work, roll, sequence, BELOW) * (load(table, outcomes[own], seat, 0) - lost)
    ties = load(work, roll, sequence, REACH) * (load(table, outcomes[own | theirs], seat, 0) - lost)
    carries = work[roll, sequence, BELOW, OVERSHOT] * (load(table, outcomes[0], seat, 0) - lost)
    return work[roll, sequence, BELOW, MASS] * lost + where_greater(load(CARD), total, carries, wins + ties)


@inlined
def _multiway_showdown(
    node: Struct,
    outcomes: Ints,
    leaf: int,
    table: Floats,
    work: Floats,
    roll: int,
    total: int,
    seat: int,
) -> Vector:
    """Return each card's value in any showdown, summed over the sets of rivals that share the best card."""
    own = 1 << seat
    rivals = node.unfolded & ~own
    counts = where_greater(load(CARD), total, 0, 1)
    contends = counts if node.unfolded & own else broadcast(0)
    all_beaten, all_over = broadcast(1), np.float32(1)
    for other in range(table.shape[1]):
        if rivals >> other & 1:
            all_beaten *= load(work, roll, node.sequences[other], BELOW)
            all_over *= work[roll, node.sequences[other], BELOW, OVERSHOT]
    value = contends * all_beaten * load(table, outcomes[leaf, own], seat, 0)
    value += (1 - contends) * all_over * load(table, outcomes[leaf, 0], seat, 0)
    best = rivals
    while best:
        chance = counts
        for other in range(table.shape[1]):
            if rivals >> other & 1:
                field = REACH if best >> other & 1 else BELOW
                chance *= load(work, roll, node.sequences[other], field)
        beaten = broadcast(sum_of(chance))
        if node.unfolded & own:
            beaten -= counts * (prefix_sums(chance) + chance)
            value += chance * load(table, outcomes[leaf, best | own], seat, 0)
        value += beaten * load(table, outcomes[leaf, best], seat, 0)
        best = (best - 1) & rivals
    return value
