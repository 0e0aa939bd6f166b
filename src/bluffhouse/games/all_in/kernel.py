"""All In, compiled. A game is one `STATE` record, and moves change it in place.

A set of seats or cards is a bit mask: seat s is bit s, and card c is bit c.
"""

import numpy as np

from bluffhouse.solver.jit import Struct, compiled, inlined, whole

SEATS = 4
CARDS = 13
DICE, LAYING, ROLLING, BETTING, OVER = range(5)

# A betting move is FOLD, MATCH or the N of `bet N`. Of check, call and all-in at most one is
# ever legal, so they share a code.
FOLD, MATCH = -1, 0
SWITCHES = ("may_check", "must_go_all_in", "cap_counts_folded")  # The house rules of the betting.

STATE = np.dtype(
    [
        (name, np.int16)
        for name in (
            *("players", "rounds", *SWITCHES),
            *("phase", "round", "leader", "living", "pot", "dice", "total"),
            *("actor", "level", "cap", "unfolded", "acted", "closed"),
        )
    ]
    + [(name, np.int16, SEATS) for name in ("points", "hands", "cards", "stakes")]
)


@inlined
def count(mask: int) -> int:
    """How many seats a set has."""
    return (mask & 1) + (mask >> 1 & 1) + (mask >> 2 & 1) + (mask >> 3 & 1)


@compiled
def playable(hand: int, dice: int) -> int:
    """The cards that may be laid: those that the dice can reach, or else any."""
    return (hand & ((2 << min(6 * dice, CARDS)) - 1)) or hand


@compiled
def begin_round(state: Struct) -> None:
    """Take the antes, and ask the leader for the dice."""
    state.living = 0
    for seat in range(state.players):
        state.cards[seat] = state.stakes[seat] = 0
        if state.points[seat] > 0:
            state.living |= 1 << seat
            state.points[seat] -= 1
            state.pot += 1
    state.phase, state.actor, state.unfolded = DICE, state.leader, state.living
    state.dice = state.total = state.level = state.acted = state.closed = 0
    state.cap = count(whole(state.living)) * state.round


@compiled
def begin_betting(state: Struct) -> None:
    """Ask the leader, or nobody (-1) if the ante took someone's last point."""
    state.phase = BETTING
    for seat in range(state.players):
        if state.living >> seat & 1 and state.points[seat] == 0:
            state.actor = -1


@compiled
def may_fold(state: Struct) -> bool:
    is_short = state.stakes[state.actor] + state.points[state.actor] < state.level
    return bool(state.level > 0 and not (is_short and state.must_go_all_in))


@compiled
def may_match(state: Struct) -> bool:
    return bool(state.level > 0 or state.may_check)


@compiled
def largest_bet(state: Struct) -> int:
    """The seat asked may bet any number above the level, up to this one."""
    if state.closed:
        return 0
    return int(min(state.cap, state.stakes[state.actor] + state.points[state.actor]))


@compiled
def bet(state: Struct, move: int) -> None:
    """Make a betting move for the seat asked, and ask the next seat, or nobody (-1)."""
    seat = state.actor
    state.acted |= 1 << seat
    if move == FOLD:
        state.unfolded &= ~(1 << seat)
        state.cap -= 0 if state.cap_counts_folded else state.round
    else:
        state.level = min(max(move, state.level), state.stakes[seat] + state.points[seat])
        state.closed |= state.level == state.stakes[seat] + state.points[seat]
        for other in range(state.players):
            if other == seat or state.stakes[other] > state.level:
                paid = state.level - state.stakes[other]
                state.stakes[other] += paid
                state.points[other] -= paid
                state.pot += paid
    state.actor = -1
    if state.unfolded & (state.unfolded - 1):
        for step in range(state.players - 1, 0, -1):
            other = (seat + step) % state.players
            owes = state.stakes[other] < state.level or not state.acted >> other & 1
            if owes and state.unfolded >> other & 1:
                state.actor = other


@inlined
def takers(state: Struct) -> int:
    """The seats that take the pot: the last one in, or the highest cards not above the total."""
    if count(whole(state.unfolded)) == 1:
        return int(state.unfolded)
    best = seats = 0
    for seat in range(state.players):
        card = state.cards[seat]
        if state.unfolded >> seat & 1 and best <= card <= state.total:
            seats = (seats if card == best else 0) | 1 << seat
            best = card
    return seats


@inlined
def winnings(state: Struct, seats: int, seat: int) -> int:
    """What `seat` gets when `seats` take the pot. What does not divide stays."""
    return int(state.pot // count(seats)) if seats >> seat & 1 else 0


@inlined
def end_round(state: Struct) -> None:
    """Pay the pot, spend the cards, and end the game or begin the next round."""
    seats, paid, left = takers(state), 0, 0
    for seat in range(state.players):
        paid += winnings(state, seats, seat)
        state.points[seat] += winnings(state, seats, seat)
        state.hands[seat] &= ~(1 << state.cards[seat])
        left += state.points[seat] > 0
    state.pot -= paid
    if state.round == state.rounds or left < 2:
        state.phase = OVER
        return
    state.round += 1
    state.leader = (state.leader + 1) % state.players
    while state.points[state.leader] == 0:
        state.leader = (state.leader + 1) % state.players
    begin_round(state)


@compiled
def play(state: Struct, seat: int, move: int) -> None:
    """Make a legal move: a number of dice, a card, the total of a roll, or a betting move."""
    if state.phase == DICE:
        state.dice, state.phase = move, LAYING
    elif state.phase == LAYING:
        state.cards[seat], state.phase = move, ROLLING
        for other in range(state.players):
            if state.living >> other & 1 and state.cards[other] == 0:
                state.phase = LAYING
    elif state.phase == ROLLING:
        state.total = move
        begin_betting(state)
    else:
        bet(state, move)
    if state.phase == BETTING and state.actor < 0:
        end_round(state)
