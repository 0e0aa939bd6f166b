"""What the value network is told about a position. Seats are counted from the one that next leads.

A position is the start of a round, or the moment before the leader's action. The network of `expert-v0`
reads only the *coarse* features, which come first, and knows only the starts of rounds.
"""

import numpy as np

from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.rules.pieces import FLIPPED_JACKPOT, JACKPOT
from bluffhouse.solver.jit import Floats, Struct, Structs, compiled, inlined

PAYING = (1, 2, 3, 5, 6, 7, 9)
COARSE_TABLE, COARSE_GAMBLER = 12, 4
COARSE_SEAT = 12 + COARSE_GAMBLER * len(PAYING)

# The game turns on exact counts, so the fine features are one flag for each count.
POTS, NEEDS, SHORTFALLS = 4, 15, 8
FINE_TABLE, FINE_GAMBLER = 1 + POTS + rules.GAMBLERS, 3 + SHORTFALLS
FINE_SEAT = NEEDS + FINE_GAMBLER * len(PAYING)


@compiled
def coarse_width(players: int) -> int:
    """Return how many coarse features describe a position with so many players."""
    return COARSE_TABLE + players * COARSE_SEAT


def widths(players: int) -> tuple[int, int]:
    """Return how many features the network reads, for each version of the expert."""
    coarse = COARSE_TABLE + players * COARSE_SEAT
    return coarse, coarse + FINE_TABLE + players * FINE_SEAT


def first_seat(states: Structs) -> Struct:
    """Return the seat that the features count first in each state, which is the one that next leads."""
    return states["leader"] + (states["phase"] == rules.ACTION)


def of_states(states: Structs, settings: Struct, width: int) -> Floats:
    """Return the network's inputs for some states, as [state, feature]."""
    features = np.empty((len(states), width), np.float32)
    _describe_all(states, settings, features)
    return features


@compiled
def _describe_all(states: Structs, settings: Struct, features: Floats) -> None:
    """Fill each row of `features` with the network's inputs for one state."""
    for row in range(len(states)):
        describe(states[row], settings, features[row])


@inlined
def describe(state: Struct, settings: Struct, out: Floats) -> int:
    """Write the network's inputs for a state to `out`, and return the seat that they count first."""
    first, fine = state.leader + (state.phase == rules.ACTION), coarse_width(state.players)
    for feature in range(len(out)):
        out[feature] = 0
    out[0], out[1] = state.pot / 2, 2 / (2 + settings.max_rounds - state.round)
    out[2] = rules.most_coins(state) / settings.goal
    for number in range(1, rules.GAMBLERS):
        out[2 + number] = rules.holders(state, number) == 0
    if len(out) > fine:
        out[fine], out[fine + 1 + min(state.pot, POTS - 1)] = state.phase == rules.ACTION, state.pot > 0
        for gambler in range(1, rules.GAMBLERS):
            is_sold_out = settings.copies[gambler] > 0 and not rules.supply(state, settings, gambler)
            out[fine + 1 + POTS + gambler] = is_sold_out
    for place in range(state.players):
        seat = (first + place) % state.players
        _describe_seat_coarsely(state, settings, seat, out[COARSE_TABLE + place * COARSE_SEAT :])
        if len(out) > fine:
            _describe_seat_finely(state, settings, seat, out[fine + FINE_TABLE + place * FINE_SEAT :])
    return int(first)


@inlined
def _describe_seat_coarsely(state: Struct, settings: Struct, seat: int, out: Floats) -> None:
    """Write one seat's coarse features to `out`: its coins, its fate cards, and what its gamblers pay."""
    coins, goal = state.coins[seat], settings.goal
    out[0], out[1], out[2] = 2 * coins / goal - 1, coins >= 1, coins >= settings.cost[5]
    out[3], out[4] = coins > settings.cost[5], coins >= settings.cost[JACKPOT]
    out[5], out[6] = coins > settings.cost[JACKPOT], coins == rules.most_coins(state)
    out[7], out[8] = state.fates[seat] >> 2 & 1, state.fates[seat] >> 3 & 1
    out[9], out[10] = 2 * rules.showing(state, seat, JACKPOT), 2 * rules.showing(state, seat, FLIPPED_JACKPOT)
    out[11] = max(-1.0, min(1.0, (coins - rules.most_coins(state)) / 4 + 1))
    at = 12
    for gambler in PAYING:
        if state.held[seat, gambler]:
            pay = rules.payout(state, settings, seat, gambler)
            out[at], out[at + 1] = min(2 * pay / goal, 2.0), state.held[seat, gambler] / 2
            # Whether a hit wins, and whether it still does after paying for a nudge.
            out[at + 2], out[at + 3] = coins + pay >= goal, coins + pay > goal
        at += COARSE_GAMBLER


@inlined
def _describe_seat_finely(state: Struct, settings: Struct, seat: int, out: Floats) -> None:
    """Write one seat's fine features to `out`: flags for its exact distance from the goal, and hits."""
    need, at = settings.goal - state.coins[seat], NEEDS
    out[min(need, NEEDS) - 1] = 1
    for gambler in PAYING:
        held = state.held[seat, gambler]
        if held:
            out[at], out[at + 1] = 1, state.lucky[seat] >> gambler & 1
            out[at + 2] = held * settings.lucky[gambler] >= need
            shortfall = need - rules.payout(state, settings, seat, gambler)
            if 0 < shortfall <= SHORTFALLS:
                out[at + 2 + shortfall] = 1
        at += FINE_GAMBLER
