"""Many games of All In in one call, on the solver's compiled rules."""

from typing import Any

import numpy as np

from bluffhouse.adapters.all_in.encoding import AllInEncoding
from bluffhouse.core import Game
from bluffhouse.sim import all_in as rules
from bluffhouse.sim.all_in import BETTING, CARDS, DICE, LAYING, OVER, ROLLING
from bluffhouse.sim.jit import Floats, Ints, Record, Records, compiled, inlined, whole

# The action of `dice N`, `card N` or `bet N` is N past its mark.
BEFORE_DICE, BEFORE_CARDS, FOLD, CALL, ALL_IN, CHECK, BEFORE_BETS = 0, 3, 17, 18, 19, 20, 20
OF_TABLE, OF_SEAT = sum(AllInEncoding.table_fields.values()), sum(AllInEncoding.seat_fields.values())

BYTES = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.int8)  # [byte, bit]
FLOATS = BYTES.astype(np.float32)
_STRIDE, _MIX, _REMIX = map(np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))


def prepare(game: Game) -> tuple[Records, Any]:
    """The first state, as an array of one, and what else `step` needs of the house rules."""
    start = np.zeros(1, rules.STATE)
    start["players"], start["round"] = game.players, 1
    start["rounds"], start["may_check"] = game.rules.rounds, game.rules.may_check
    start["points"][0, : game.players], start["hands"][0, : game.players] = (
        game.rules.points,
        (2 << CARDS) - 2,
    )
    rules.begin_round(start[0])
    return start, game.players * game.rules.points


@inlined
def _roll(streams: Ints, game: int, dice: int) -> int:
    """The total, from the game's own SplitMix64 stream, so that threads do not change it."""
    streams[game] += _STRIDE
    bits = streams[game]
    bits = (bits ^ bits >> np.uint64(30)) * _MIX
    bits = (bits ^ bits >> np.uint64(27)) * _REMIX
    faces, total = whole((bits ^ bits >> np.uint64(31)) % np.uint64(216)), 0
    for _ in range(dice):
        total += 1 + faces % 6
        faces //= 6
    return total


@inlined
def _asked(state: Record) -> int:
    """Cards are laid in seat order."""
    if state.phase == LAYING:
        for seat in range(state.players):
            if state.living >> seat & 1 and state.cards[seat] == 0:
                return seat
    return whole(state.actor)


@inlined
def _code(action: int) -> int:
    if action < FOLD:
        return action - (BEFORE_CARDS if action > BEFORE_CARDS else BEFORE_DICE)
    return rules.FOLD if action == FOLD else max(action - BEFORE_BETS, rules.MATCH)


@inlined
def _pay(state: Record, rewards: Floats) -> None:
    most = winners = 0
    for seat in range(state.players):
        points = state.points[seat]
        if state.living >> seat & 1 and points >= most:
            most, winners = points, (winners if points == most else 0) | 1 << seat
    for seat in range(state.players):
        rewards[seat] = (winners >> seat & 1) / rules.count(winners)


@inlined
def _cards(out: Any, at: int, cards: int, flags: Any) -> None:
    """Write a flag for each card. Copies from a constant table become a few vector moves."""
    low, high, start = np.uint8(cards >> 1), np.uint8(cards >> 6), np.uint32(at)
    for place in range(8):
        out[start + np.uint32(place)] = flags[low, place]
    for place in range(8):
        out[start + np.uint32(5 + place)] = flags[high, place]


@inlined
def _mask(state: Record, seat: int, mask: Ints) -> None:
    for action in range(len(mask)):
        mask[action] = 0
    if state.phase == DICE:
        mask[1] = mask[2] = mask[3] = 1
    elif state.phase == LAYING:
        _cards(mask, BEFORE_CARDS + 1, rules.playable(whole(state.hands[seat]), whole(state.dice)), BYTES)
    else:
        can_pay = state.stakes[seat] + state.points[seat] >= state.level
        mask[FOLD] = rules.may_fold(state)
        mask[CHECK if state.level == 0 else CALL if can_pay else ALL_IN] = rules.may_match(state)
        for size in range(state.level + 1, rules.largest_bet(state) + 1):
            mask[np.uint32(BEFORE_BETS + size)] = 1


@inlined
def _observe(state: Record, chips: int, seat: int, out: Floats) -> None:
    card, total, players, highest = (
        state.cards[seat],
        state.total,
        state.players,
        state.players * state.rounds,
    )
    phase, dice, living, leader, acted = state.phase, state.dice, state.living, state.leader, state.acted
    folded, steps = (
        living & ~state.unfolded,
        np.uint8(1 << phase & 3 | (phase == BETTING) << 2 | 4 << dice & 56),
    )
    for place in range(6):
        out[place] = FLOATS[steps, place]
    _cards(out, 6, (2 << total) - 1, FLOATS)
    _cards(out, 19, 1 << card, FLOATS)
    out[32], out[33], out[34] = (card > 0) & (card <= total), state.round / state.rounds, state.pot / chips
    out[35], out[36], out[37] = state.level / highest, state.cap / highest, state.closed == 0
    for place in range(players):
        at, own = np.uint32(OF_TABLE + OF_SEAT * place), np.uint8(seat)
        roles = (
            living >> seat & 1 | (seat == leader) << 1 | (folded >> seat & 1) << 2 | (acted >> seat & 1) << 3
        )
        points, stake, hand = state.points[own] / chips, state.stakes[own] / highest, whole(state.hands[own])
        for role in range(4):
            out[at + np.uint32(role)] = FLOATS[np.uint8(roles), role]
        out[at + np.uint32(4)], out[at + np.uint32(5)] = points, stake
        _cards(out, whole(at) + 6, hand, FLOATS)
        seat = 0 if seat + 1 == players else seat + 1


@compiled
def step(
    start: Records,
    chips: int,
    states: Records,
    streams: Ints,
    actions: Ints,
    observations: Floats,
    masks: Ints,
    seats: Ints,
    rewards: Floats,
    ended: Ints,
    rolls: Ints,
) -> None:
    """Make each game's legal action, or none if it is 0, and describe the next decision."""
    for game in range(len(states)):
        state, rolls[game] = states[game], 0
        if actions[game]:
            rules.play(state, _asked(state), _code(actions[game]))
        if state.phase == ROLLING:
            rolls[game] = total = _roll(streams, game, whole(state.dice))
            rules.play(state, whole(-1), total)
        if ended[game]:
            for seat in range(state.players):
                rewards[game, seat] = 0
        ended[game] = state.phase == OVER
        if state.phase == OVER:
            _pay(state, rewards[game])
            states[game] = start[0]
        seats[game] = seat = _asked(state)
        _mask(state, seat, masks[game])
        _observe(state, chips, seat, observations[game])
