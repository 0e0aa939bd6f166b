"""What the value network is told about the start of a round. Seats are counted from the leader."""

import numpy as np

from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.rules.pieces import FLIPPED_JACKPOT, JACKPOT
from bluffhouse.solver.jit import Floats, Struct, Structs, compiled, inlined

PAYING = (1, 2, 3, 5, 6, 7, 9)
OF_SEAT, OF_GAMBLER, OF_TABLE = 12, 4, 12


def width(players: int) -> int:
    return players * (OF_SEAT + OF_GAMBLER * len(PAYING)) + OF_TABLE


def of_states(states: Structs, settings: Struct) -> Floats:
    """[state, feature]"""
    features = np.empty((len(states), width(int(states["players"][0]))), np.float32)
    _describe(states, settings, features)
    return features


@compiled
def _describe(states: Structs, settings: Struct, features: Floats) -> None:
    for row in range(len(states)):
        state, out, at = states[row], features[row], OF_TABLE
        out[0], out[1] = state.pot / 2, 2 / (2 + settings.max_rounds - state.round)
        out[2] = rules.most_coins(state) / settings.goal
        for number in range(1, rules.GAMBLERS):
            out[2 + number] = rules.holders(state, number) == 0
        for place in range(state.players):
            seat = (state.leader + place) % state.players
            _describe_seat(state, settings, seat, out[at:])
            at += OF_SEAT + OF_GAMBLER * len(PAYING)


@inlined
def _describe_seat(state: Struct, settings: Struct, seat: int, out: Floats) -> None:
    coins, goal = state.coins[seat], settings.goal
    out[0], out[1], out[2] = 2 * coins / goal - 1, coins >= 1, coins >= settings.cost[5]
    out[3], out[4] = coins > settings.cost[5], coins >= settings.cost[JACKPOT]
    out[5], out[6] = coins > settings.cost[JACKPOT], coins == rules.most_coins(state)
    out[7], out[8] = state.fates[seat] >> 2 & 1, state.fates[seat] >> 3 & 1
    out[9], out[10] = 2 * rules.showing(state, seat, JACKPOT), 2 * rules.showing(state, seat, FLIPPED_JACKPOT)
    out[11] = max(-1.0, min(1.0, (coins - rules.most_coins(state)) / 4 + 1))
    at = OF_SEAT
    for gambler in PAYING:
        pay = rules.payout(state, settings, seat, gambler)
        out[at], out[at + 1] = min(2 * pay / goal, 2.0), state.held[seat, gambler] / 2
        # Whether a hit wins, and whether it still does after paying for a nudge.
        out[at + 2], out[at + 3] = coins + pay >= goal, coins + pay > goal
        at += OF_GAMBLER
