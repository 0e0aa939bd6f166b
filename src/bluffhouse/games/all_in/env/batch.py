"""Many games of All In in one call, on the solver's compiled rules."""

import numpy as np

from bluffhouse.games.all_in import kernel as rules
from bluffhouse.games.all_in.env.encoding import AllInEncoding
from bluffhouse.games.all_in.kernel import BETTING, CARDS, DICE, LAYING, OVER, ROLLING, SEATS
from bluffhouse.games.all_in.rules import AllIn
from bluffhouse.solver.jit import Floats, Ints, Struct, Structs, compiled, inlined, whole

# The action of `card N` or `bet N` is N past its mark.
BEFORE_CARDS, FOLD, CALL, ALL_IN, CHECK, BEFORE_BETS = 3, 17, 18, 19, 20, 20
OF_TABLE, OF_SEAT = sum(AllInEncoding.table_fields.values()), sum(AllInEncoding.seat_fields.values())
OF_CHIPS, OF_CAP, OF_ROUNDS = range(3)  # The rows of the table of shares.

# Neighbouring games are in different phases, so a branch is often guessed wrong. These tables stand in.
CODES = np.array(
    [*range(4), *range(1, CARDS + 1), rules.FOLD, *[rules.MATCH] * 3, *range(1, SEATS * CARDS + 1)]
)
BYTES = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.int8)  # [byte, bit]
FLOATS, LOWEST_BIT = BYTES.astype(np.float32), BYTES.argmax(1)
_STRIDE, _MIX, _REMIX = map(np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))


def prepare(game: AllIn) -> tuple[Structs, Floats]:
    """The first state, as an array of one, and what else `step` needs of the house rules."""
    start = np.zeros(1, rules.STATE)
    start["players"], start["round"] = game.players, 1
    for name in ("rounds", *rules.SWITCHES):
        start[name] = getattr(game.rules, name)
    start["points"][0, : game.players], start["hands"][0, : game.players] = (
        game.rules.points,
        (2 << CARDS) - 2,
    )
    rules.begin_round(start[0])
    codes = AllInEncoding(game)  # Looking a share up is quicker than dividing.
    wholes = np.array([codes.chips, codes.highest_cap, game.rules.rounds])
    return start, (np.arange(wholes.max() + 1) / wholes[:, None]).astype(np.float32)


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
def _asked(state: Struct) -> int:
    """Cards are laid in seat order."""
    owing = 0
    for seat in range(SEATS):
        owing |= (state.cards[seat] == 0) << seat
    first, actor = LOWEST_BIT[np.uint8(owing & state.living)], whole(state.actor)
    return whole(actor + (first - actor) * (state.phase == LAYING))


@inlined
def _pay(state: Struct, rewards: Floats) -> None:
    most = winners = 0
    for seat in range(state.players):
        points = state.points[seat]
        if state.living >> seat & 1 and points >= most:
            most, winners = points, (winners if points == most else 0) | 1 << seat
    for seat in range(state.players):
        rewards[seat] = (winners >> seat & 1) / rules.count(winners)


@inlined
def _byte(out: Floats | Ints, at: int, bits: int, flags: Floats | Ints) -> None:
    """Write a flag for each of eight bits. A copy from a constant table becomes one vector move."""
    for place in range(8):
        out[np.uint32(at) + np.uint32(place)] = flags[np.uint8(bits), place]


@inlined
def _cards(out: Floats | Ints, at: int, cards: int, flags: Floats | Ints) -> None:
    _byte(out, at, cards >> 1, flags)
    _byte(out, at + 5, cards >> 6, flags)


@inlined
def _mask(state: Struct, seat: int, mask: Ints) -> None:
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
def _observe(state: Struct, shares: Floats, seat: int, out: Floats) -> None:
    card, total, phase, living = state.cards[seat], state.total, state.phase, state.living
    leader, folded, acted = state.leader, living & ~state.unfolded, state.acted
    _byte(out, 0, 1 << phase & 3 | (phase == BETTING) << 2 | 4 << state.dice & 56, FLOATS)
    _cards(out, 6, (2 << total) - 1, FLOATS)
    _cards(out, 19, 1 << card, FLOATS)
    out[32], out[33] = (card > 0) & (card <= total), shares[OF_ROUNDS, np.uint16(state.round)]
    out[34], out[35] = shares[OF_CHIPS, np.uint16(state.pot)], shares[OF_CAP, np.uint16(state.level)]
    out[36], out[37] = shares[OF_CAP, np.uint16(state.cap)], state.closed == 0
    players = state.players
    for place in range(players):
        at, own = OF_TABLE + OF_SEAT * place, np.uint8(seat)
        roles = (
            living >> seat & 1 | (seat == leader) << 1 | (folded >> seat & 1) << 2 | (acted >> seat & 1) << 3
        )
        _byte(out, at, roles, FLOATS)
        out[np.uint32(at + 4)] = shares[OF_CHIPS, np.uint16(state.points[own])]
        out[np.uint32(at + 5)] = shares[OF_CAP, np.uint16(state.stakes[own])]
        _cards(out, at + 6, whole(state.hands[own]), FLOATS)
        seat = (seat + 1) * (seat + 1 < players)


@compiled
def step(
    start: Structs,
    shares: Floats,
    states: Structs,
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
            rules.play(state, whole(seats[game]), CODES[np.uint8(actions[game])])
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
        _observe(state, shares, seat, observations[game])
