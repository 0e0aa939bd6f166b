"""What the value network is told about a position: chips for its main tower, hands for its side tower."""

import numpy as np

from bluffhouse.games.all_in.kernel import playable
from bluffhouse.games.all_in.solver.leaves import CARD
from bluffhouse.games.all_in.solver.position import members, total_chances
from bluffhouse.solver import simd
from bluffhouse.solver.jit import Floats, Ints, compiled, inlined
from bluffhouse.solver.simd import above, larger, load, running, spread, store, summed

SPARRING_STEPS, LAST_ROUND_STEPS = 10, 24
ENDGAME = 3  # rounds
LEGAL, MIX, REGRET, WORTH, BEATEN = range(5)  # The fields of a [field, seat, card] scratch array.


def widths(players: int) -> tuple[int, int]:
    """How many features the chips and the hands have."""
    return 21 * players + 11, (20 + players) * players


def of_chips(round: int, rounds: int, pots: Ints, points: Ints) -> Floats:
    """[position, feature], from [position] pots and [position, seat] points."""
    players, left = points.shape[1], rounds - round + 1
    have, pot = points.astype(np.float32), pots.astype(np.float32)[:, None]
    total, cap = have.sum(1, keepdims=True) + pot, players * round
    ranked = np.sort(have, axis=1)
    lead = have - np.where(have == ranked[:, -1:], ranked[:, -2:-1], ranked[:, -1:])
    # Late in a game all turns on whether a fold keeps the lead, and whether one win can take it.
    cushion = lead - pot - players
    reach = lead + pot + 2 * np.minimum(have, cap + 1)
    sure_reach = lead + pot + players * np.minimum(ranked[:, :1], cap + 1)
    to_next = have - np.roll(have, -1, axis=1)
    steps = np.concatenate(
        [
            lead,
            cushion,
            cushion - 2,
            to_next,
            to_next + pot + players,
            reach,
            sure_reach,
            lead + pot + players,
        ],
        axis=1,
    )
    stage = [left == 1, left == 2, left == 3, left % 2, left % players == 1, 1 / left, min(left, 10) / 5]
    columns = [
        *(np.clip(steps / scale, -1, 1) for scale in (1.5, 8)),
        players * have / total - 1,
        np.log(players * have / total) / 2,
        np.minimum(have / (cap + 1), 2) - 1,
        1 / have,
        (have[:, :, None] > have[:, None, :]).mean(2),
        4 * pot / total,
        np.minimum(pot, 4) / 4,
        np.minimum(cap / total, 1),
        np.minimum(total / 80, 1.5),
        np.broadcast_to(np.array(stage, np.float32), (len(have), len(stage))),
    ]
    return np.concatenate(columns, axis=1, dtype=np.float32)


def of_hands(hands: Ints, rounds_left: int) -> Floats:
    """[position, feature], from [position, seat] hands."""
    count, players = hands.shape
    hands, scratch = np.ascontiguousarray(hands), simd.zeros(BEATEN + 1, players)
    shares = np.zeros((players + 1, count, 3, 2, players), np.float32)
    # In the last round a tie, or a pot that nobody takes, is a win for whoever is ahead.
    for ahead in range(-1, players * (rounds_left <= ENDGAME)):
        steps = LAST_ROUND_STEPS if rounds_left == 1 else SPARRING_STEPS
        _spar(hands, ahead, steps, total_chances(), scratch, shares[ahead])
        shares[ahead] -= 1 / players
    chosen = shares[:, :, :, 1, :1].argmax(2, keepdims=True)
    leaders_best = np.take_along_axis(shares[:, :, :, 1], chosen, axis=2)[:, :, 0]
    held = members(hands)[:, :, 1:14]
    columns = [3 * shares[-1], 5 * leaders_best.swapaxes(0, 1), held / 6]
    return np.concatenate([column.reshape(count, -1) for column in columns], axis=1, dtype=np.float32)


@compiled
def _spar(hands: Ints, ahead: int, steps: int, chances: Floats, scratch: Floats, shares: Floats) -> None:
    """Play the round without betting, which tells a network more about hands than it could learn.

    For each number of dice, `shares` gets what a seat's best card takes of the pot against cards
    laid at random, and what the seat takes after a few steps of regret matching.
    """
    players = hands.shape[1]
    for row in range(len(hands)):
        for dice in range(3):
            for seat in range(players):
                cards = playable(hands[row, seat], dice + 1)
                for card in range(simd.WIDTH):
                    scratch[LEGAL, seat, card] = cards >> card & 1
                store(scratch, REGRET, seat, 0)
            for step in range(steps):
                _show_cards(chances, dice, ahead, scratch)
                for seat in range(players):
                    worth = load(scratch, WORTH, seat) * load(scratch, LEGAL, seat)
                    share = summed(worth * load(scratch, MIX, seat))
                    store(scratch, REGRET, seat, larger(load(scratch, REGRET, seat) + worth - share, 0))
                    shares[row, dice, 1, seat] += share * 2 * step / (steps * (steps - 1))
                    if step == 0:
                        store(scratch, WORTH, seat, worth)
                        for card in range(simd.WIDTH):
                            shares[row, dice, 0, seat] = max(
                                shares[row, dice, 0, seat], scratch[WORTH, seat, card]
                            )


@inlined
def _show_cards(chances: Floats, dice: int, ahead: int, scratch: Floats) -> None:
    """Turn regrets into mixes, and find each card's share of the pot against them."""
    players = scratch.shape[1]
    for seat in range(players):
        wish = (load(scratch, REGRET, seat) + 1e-3) * load(scratch, LEGAL, seat)
        store(scratch, MIX, seat, wish / summed(wish))
        store(scratch, WORTH, seat, 0)
    for total in range(dice + 1, min(6 * dice + 6, 13) + 1):
        counts = above(load(CARD), total, 0, 1)
        for seat in range(players):
            mix = load(scratch, MIX, seat) * counts
            store(scratch, BEATEN, seat, running(mix) + (1 - summed(mix)))
        for seat in range(players):
            wins = chances[dice, total] * (spread(1) if seat == ahead else counts)
            for other in range(players):
                if other != seat:
                    ties = 1.0 if seat == ahead else 0.0 if other == ahead else 0.5
                    beaten = load(scratch, BEATEN, other) + ties * load(scratch, MIX, other)
                    wins *= above(counts, 0, beaten, scratch[BEATEN, other, 0])
            store(scratch, WORTH, seat, load(scratch, WORTH, seat) + wins)
