"""Many games of All In in one call, on the solver's compiled rules.

Sets of seats, cards and actions are bit masks, and conditions are multiplied in place of branches, which a
processor would guess wrong in games that are at different phases. `encoding.py` is the plain definition of
the masks and observations, and a test holds these to it.
"""

from collections.abc import Iterable

import numpy as np

from bluffhouse.adapters.flags import lowest, write_bits
from bluffhouse.games.all_in import kernel as rules
from bluffhouse.games.all_in.env.encoding import AllInEncoding
from bluffhouse.games.all_in.kernel import BETTING, CARDS, DICE, LAYING, OVER, ROLLING, SEATS
from bluffhouse.games.all_in.rules import AllIn, AllInState
from bluffhouse.solver.jit import Floats, Ints, Struct, Structs, as_int64, compiled, inlined

# The action of `card N` or `bet N` is N past its mark.
BEFORE_CARDS, FOLD, CALL, ALL_IN, CHECK, BEFORE_BETS = 3, 17, 18, 19, 20, 20
TABLE_WIDTH, SEAT_WIDTH = sum(AllInEncoding.table_fields.values()), sum(AllInEncoding.seat_fields.values())
OF_CHIPS, OF_CAP, OF_ROUNDS = range(3)  # The rows of the table of shares.

GAMES_PER_BLOCK = 63  # Games that are sorted by phase together, as the bits of one number.
_SPLITMIX_STEP, _SPLITMIX_FIRST, _SPLITMIX_SECOND = map(
    np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
)


def record(state: AllInState) -> Structs:
    """Return a state as the compiled rules keep it: one record, in an array of one."""

    def mask(members: Iterable[int]) -> int:
        """Return a set of small numbers, such as seats or cards, as the bits of one."""
        return sum([1 << member for member in members])

    records, game = np.zeros(1, rules.STATE), state.game
    fields = {name: getattr(game.rules, name) for name in ("rounds", *rules.KERNEL_RULES)}
    fields |= {name: getattr(state, name) for name in ("round", "leader", "pot", "dice", "level", "cap")}
    fields |= {
        "players": game.players,
        "phase": ("dice", "card", "roll", "bet").index(state.phase),
        "total": sum(state.roll),
        "actor": state.to_move[0] if state.phase == "bet" else state.leader,
        "living": mask(state.living),
        "unfolded": mask(set(state.living) - state.folded),
        "acted": mask(state.acted),
        "closed": not state.raising_open,
    }
    for name, value in fields.items():
        records[name] = value
    cards = [card or 0 for card in state.cards]
    by_seat = {
        "points": state.points,
        "hands": [*map(mask, state.hands)],
        "cards": cards,
        "stakes": state.stakes,
    }
    for name, values in by_seat.items():
        records[name][0, : game.players] = values
    return records


def prepare(game: AllIn) -> Floats:
    """Return the table by which the kernels look up chips, stakes and rounds as shares of their maximum."""
    codes = AllInEncoding(game)  # Looking a share up is quicker than dividing.
    wholes = np.array([codes.chips, codes.highest_cap, game.rules.rounds])
    return np.array(np.arange(wholes.max() + 1) / wholes[:, None], np.float32)


@inlined
def _roll(streams: Ints, game: int, dice: int) -> int:
    """Roll so many dice for one game, and return their total.

    Each game has its own stream of random numbers, so that the number of threads changes no roll. It is
    SplitMix64 (Steele, Lea and Flood, 2014, "Fast Splittable Pseudorandom Number Generators").
    """
    streams[game] += _SPLITMIX_STEP
    bits = streams[game]
    bits = (bits ^ bits >> np.uint64(30)) * _SPLITMIX_FIRST
    bits = (bits ^ bits >> np.uint64(27)) * _SPLITMIX_SECOND
    faces, total = as_int64((bits ^ bits >> np.uint64(31)) % np.uint64(216)), 0
    for die in range(3):
        total += (1 + faces % 6) * (die < dice)
        faces //= 6
    return total


@inlined
def _seat_to_move(state: Struct) -> int:
    """Return the seat that the batch asks next. Cards are laid in seat order."""
    owing = 0
    for seat in range(SEATS):
        owing |= (state.cards[seat] == 0) << seat
    first, actor = lowest(owing & state.living | 1 << SEATS), as_int64(state.actor)
    return as_int64(actor + (first - actor) * (state.phase == LAYING))


@inlined
def _write_rewards(state: Struct, rewards: Floats) -> None:
    """Write each seat's share of the win into `rewards`, for a game that has ended."""
    most = winners = 0
    for seat in range(state.players):
        points = state.points[seat]
        if state.living >> seat & 1 and points >= most:
            most, winners = points, (winners if points == most else 0) | 1 << seat
    for seat in range(state.players):
        rewards[seat] = (winners >> seat & 1) / rules.count(winners)


@inlined
def _write_mask(state: Struct, seat: int, mask: Ints) -> None:
    """Write a 1 into `mask` for each legal action of a seat, and a 0 for the others.

    The moves of every phase are found as bits, and those of the other phases are multiplied by zero.
    """
    level, own, is_betting = as_int64(state.level), np.uint8(seat), state.phase == BETTING
    means, hand = state.stakes[own] + state.points[own], as_int64(state.hands[own])
    is_short, has_bet = means < level, level > 0
    may_fold = has_bet & ~(is_short & (state.must_go_all_in > 0))
    # The other answer is a check. Against a bet it is a call, two actions earlier, or else an all-in.
    answers = may_fold << FOLD | (has_bet | (state.may_check > 0)) << CHECK - has_bet * (2 - is_short)
    cards = rules.playable(hand, as_int64(state.dice)) << BEFORE_CARDS
    moves = 0b1110 * (state.phase == DICE) | cards * (state.phase == LAYING) | answers * is_betting
    bets = ((2 << min(state.cap, means)) - 1) >> level + 1 << level + 1
    bets *= is_betting & (state.closed == 0)
    first, size = moves | bets << BEFORE_BETS, len(mask)  # Two or three writes that overlap cover any size.
    if size < 32:
        write_bits(mask, 0, first, 16)
        write_bits(mask, size - 16, first >> size - 16, 16)
        return
    write_bits(mask, 0, first, 32)
    if size > 64:
        write_bits(mask, 32, first >> 32, 32)
    write_bits(mask, size - 32, first >> size - 32 if size <= 64 else bets >> size - 32 - BEFORE_BETS, 32)


@inlined
def _write_observation(state: Struct, shares: Floats, seat: int, out: Floats) -> None:
    """Write a seat's observation into `out`, in the layout of `AllInEncoding`'s fields."""
    card, total, phase, living = state.cards[np.uint8(seat)], state.total, state.phase, state.living
    leader, folded, acted, players = state.leader, living & ~state.unfolded, state.acted, state.players
    stage = 1 << phase & 3 | (phase == BETTING) << 2 | 4 << state.dice & 56
    reached, laid = (1 << min(total, CARDS)) - 1, 1 << card >> 1
    write_bits(out, 0, stage | reached << 6 | laid << 19, 32)
    out[32], out[33] = (card > 0) & (card <= total), shares[OF_ROUNDS, np.uint16(state.round)]
    out[34], out[35] = shares[OF_CHIPS, np.uint16(state.pot)], shares[OF_CAP, np.uint16(state.level)]
    out[36], out[37] = shares[OF_CAP, np.uint16(state.cap)], state.closed == 0
    roles = living | 1 << leader + 8 | folded << 16 | acted << 24
    for place in range(players):
        at, own = TABLE_WIDTH + SEAT_WIDTH * place, np.uint8(seat)
        # Each role has a byte, with a bit for each seat. The product gathers this seat's four bits.
        write_bits(out, at, (roles >> own & 0x01010101) * 0x01020408 >> 24, 4)
        write_bits(out, at + 3, (acted >> own & 1) | state.hands[own] << 2, 16)
        out[np.uint32(at + 4)] = shares[OF_CHIPS, np.uint16(state.points[own])]
        out[np.uint32(at + 5)] = shares[OF_CAP, np.uint16(state.stakes[own])]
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
    """Make each game's legal action, or none if it is 0, and write the arrays that show the next decision.

    Neighbouring games are in different phases, where a branch would often be guessed wrong. So each step of
    a round is made in all the games of a block that are at it.
    """
    for first in range(0, len(states), GAMES_PER_BLOCK):
        block = range(first, min(first + GAMES_PER_BLOCK, len(states)))
        choosing = laying = betting = rolling = ending = over = 0
        for game in block:
            bit, phase = (actions[game] > 0) << game - first, states[game].phase
            choosing |= bit * (phase == DICE)
            laying |= bit * (phase == LAYING)
            betting |= bit * (phase == BETTING)
            rolling |= (phase == ROLLING) << game - first
            rolls[game] = 0
            if ended[game]:
                rewards[game] = 0
        while choosing:
            game, choosing = first + lowest(choosing), choosing & choosing - 1
            states[game].dice, states[game].phase = actions[game], LAYING
        while laying:
            game, laying = first + lowest(laying), laying & laying - 1
            rules.lay(states[game], as_int64(seats[game]), actions[game] - BEFORE_CARDS)
            rolling |= (states[game].phase == ROLLING) << game - first
        while rolling:
            game, rolling = first + lowest(rolling), rolling & rolling - 1
            rolls[game] = states[game].total = _roll(streams, game, as_int64(states[game].dice))
            rules.begin_betting(states[game])
            ending |= (states[game].actor < 0) << game - first
        while betting:
            game, betting = first + lowest(betting), betting & betting - 1
            rules.bet(states[game], max(actions[game] - BEFORE_BETS, 0) - (actions[game] == FOLD))
            ending |= (states[game].actor < 0) << game - first
        while ending:
            game, ending = first + lowest(ending), ending & ending - 1
            rules.end_round(states[game])
            if states[game].phase == OVER:
                over |= 1 << game - first
                _write_rewards(states[game], rewards[game])
                states[game] = start[0]
        for game in block:
            ended[game] = over >> game - first & 1
            seats[game] = seat = _seat_to_move(states[game])
            _write_mask(states[game], seat, masks[game])
            _write_observation(states[game], shares, seat, observations[game])
