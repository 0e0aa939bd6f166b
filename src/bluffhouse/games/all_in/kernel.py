"""The rules of All In, compiled. A game is one `STATE` record, and moves change it in place.

A set of seats or cards is a bit mask: seat s is bit s, and card c is bit c. A seat that the table lacks has
no points. In a batch of games the processor would often guess a branch wrong, so these kernels multiply by
truth values where `rules/state.py`, which is the definition, has an `if`.
"""

import numpy as np

from bluffhouse.solver.jit import Struct, as_int64, compiled, inlined

SEATS = 4
CARDS = 13
DICE, LAYING, ROLLING, BETTING, OVER = range(5)


def _next_seat(seat: int, seats: int) -> int:
    """Return the first of a set of seats that comes clockwise after a seat, or -1 if the set is empty."""
    clockwise = (other % SEATS for other in range(seat + 1, seat + 1 + SEATS))
    return next((other for other in clockwise if seats >> other & 1), -1)


# A betting move is FOLD, MATCH or the N of `bet N`. Of check, call and all-in at most one is
# ever legal, so they share a code.
FOLD, MATCH = -1, 0
# The house rules that act within a round, whether flags or numbers. Each is a field of the state, which the
# solver and the environments fill in from this list.
KERNEL_RULES = ("may_check", "must_go_all_in", "cap_counts_folded")

# [seat, set of seats]: the first of them clockwise from the seat, or -1.
NEXT = np.array([[_next_seat(seat, seats) for seats in range(1 << SEATS)] for seat in range(SEATS)])

STATE = np.dtype(
    [
        (name, np.int16)
        for name in (
            *("players", "rounds", *KERNEL_RULES),
            *("phase", "round", "leader", "living", "pot", "dice", "total"),
            *("actor", "level", "cap", "unfolded", "acted", "closed"),
        )
    ]
    + [(name, np.int16, SEATS) for name in ("points", "hands", "cards", "stakes")]
)


@inlined
def count(mask: int) -> int:
    """Return how many seats a bit mask of seats has."""
    return (mask & 1) + (mask >> 1 & 1) + (mask >> 2 & 1) + (mask >> 3 & 1)


@compiled
def playable(hand: int, dice: int) -> int:
    """Return the bit mask of a hand's cards that may be laid: those that the dice can reach, or else any."""
    return (hand & ((2 << min(6 * dice, CARDS)) - 1)) or hand


@compiled
def begin_round(state: Struct) -> None:
    """Begin a round: take the antes, and ask the leader for the dice."""
    state.living = 0
    for seat in range(SEATS):
        state.cards[seat] = state.stakes[seat] = 0
        pays = state.points[seat] > 0
        state.living |= pays << seat
        state.points[seat] -= pays
        state.pot += pays
    state.phase, state.actor, state.unfolded = DICE, state.leader, state.living
    state.dice = state.total = state.level = state.acted = state.closed = 0
    state.cap = count(as_int64(state.living)) * state.round


@inlined
def lay(state: Struct, seat: int, card: int) -> None:
    """Lay a seat's card face down, and go on to the roll once every living seat has laid one."""
    state.cards[np.uint8(seat)], owing = card, 0
    for other in range(SEATS):
        owing |= (state.cards[other] == 0) << other
    state.phase = LAYING + (owing & state.living == 0)


@compiled
def begin_betting(state: Struct) -> None:
    """Begin the betting: ask the leader, or nobody (-1) if the ante took someone's last point."""
    state.phase, broke = BETTING, 0
    for seat in range(SEATS):
        broke |= (state.points[seat] == 0) << seat
    # All bits set make -1.
    state.actor |= -(broke & state.living > 0)


@compiled
def may_fold(state: Struct) -> bool:
    """Whether the seat to move may fold."""
    is_short = state.stakes[state.actor] + state.points[state.actor] < state.level
    return bool(state.level > 0 and not (is_short and state.must_go_all_in))


@compiled
def may_match(state: Struct) -> bool:
    """Whether the seat to move may match the level: by a check, a call or going all in."""
    return bool(state.level > 0 or state.may_check)


@compiled
def largest_bet(state: Struct) -> int:
    """Return the largest bet that the seat to move may make. Any bet above the level, up to it, is legal."""
    if state.closed:
        return 0
    return int(min(state.cap, state.stakes[state.actor] + state.points[state.actor]))


@compiled
def bet(state: Struct, move: int) -> None:
    """Make a betting move for the seat to move, and ask the next seat, or nobody (-1) if it is over."""
    seat, stays, owing = np.uint8(state.actor), move != FOLD, 0
    means = state.stakes[seat] + state.points[seat]
    state.acted |= 1 << seat
    state.unfolded &= ~((not stays) << seat)
    state.cap -= state.round * (not stays) * (not state.cap_counts_folded)
    state.level = level = state.level + stays * (min(max(move, state.level), means) - state.level)
    # Once a seat is all in, nobody may raise, and the stakes above its own are refunded.
    state.closed |= stays & (level == means)
    for other in range(SEATS):
        paid = (level - state.stakes[other]) * (stays & (other == seat) | (state.stakes[other] > level))
        state.stakes[other] += paid
        state.points[other] -= paid
        state.pot += paid
        owing |= (state.stakes[other] < level) << other
    owing = (owing | ~state.acted) & state.unfolded & ~(1 << seat)
    state.actor = NEXT[seat, np.uint8(owing * (count(as_int64(state.unfolded)) > 1))]


@inlined
def takers(state: Struct) -> int:
    """Return the bit mask of seats that take the pot: the last one in, or the highest cards that count."""
    best = seats = 0
    for seat in range(SEATS):
        card = state.cards[seat]
        best = max(best, card * (card <= state.total) * (state.unfolded >> seat & 1))
    for seat in range(SEATS):
        seats |= ((state.cards[seat] == best) & (best > 0)) << seat
    return int(state.unfolded & (seats | -(count(as_int64(state.unfolded)) == 1)))


@inlined
def winnings(state: Struct, seats: int, seat: int) -> int:
    """Return what `seat` gets when the set `seats` takes the pot. What does not divide stays in the pot."""
    return int(np.uint32(state.pot) // np.uint32(max(count(seats), 1)) * (seats >> seat & 1))


@inlined
def end_round(state: Struct) -> None:
    """Pay the pot, spend the cards, and end the game or begin the next round."""
    seats, paid, left = takers(state), 0, 0
    for seat in range(SEATS):
        paid += winnings(state, seats, seat)
        state.points[seat] += winnings(state, seats, seat)
        state.hands[seat] &= ~(1 << state.cards[seat])
        left |= (state.points[seat] > 0) << seat
    state.pot -= paid
    if state.round == state.rounds or count(left) < 2:
        state.phase = OVER
        return
    state.round += 1
    state.leader = NEXT[np.uint8(state.leader), np.uint8(left)]
    begin_round(state)
