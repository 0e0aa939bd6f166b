"""What the value network is told about a position: chips for its main tower, hands for its side tower."""

import numpy as np

from bluffhouse.games.all_in.kernel import playable
from bluffhouse.games.all_in.solver.leaves import CARD
from bluffhouse.games.all_in.solver.position import members, total_chances
from bluffhouse.solver import simd
from bluffhouse.solver.jit import Floats, Ints, compiled, inlined
from bluffhouse.solver.simd import broadcast, load, maximum, prefix_sums, store, sum_of, where_greater

MATCHING_STEPS, LAST_ROUND_STEPS = 10, 24  # Of regret matching.
ENDGAME_ROUNDS = 3  # With so few left, it matters who is ahead.
LEGAL, MIX, REGRET, WORTH, BEATEN = range(5)  # The fields of a [field, seat, card] scratch array.


def widths(players: int) -> tuple[int, int]:
    """Return how many features describe the chips, and how many the hands, at a table of this size."""
    return 21 * players + 11, (20 + players) * players


def of_chips(round: int, rounds: int, pots: Ints, points: Ints) -> Floats:
    """Describe pots and [position, seat] points to the network's main tower, as [position, feature]."""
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
    """Describe [position, seat] hands to the network's side tower, as [position, feature]."""
    count, players = hands.shape
    hands, scratch = np.ascontiguousarray(hands), simd.zeros(BEATEN + 1, players)
    shares = np.zeros((players + 1, count, 3, 2, players), np.float32)
    # In the last round a tie, or a pot that nobody takes, is a win for whoever is ahead.
    seats_ahead = range(players) if rounds_left <= ENDGAME_ROUNDS else ()
    for ahead in (-1, *seats_ahead):  # At -1, nobody is.
        steps = LAST_ROUND_STEPS if rounds_left == 1 else MATCHING_STEPS
        _play_without_betting(hands, ahead, steps, total_chances(), scratch, shares[ahead])
        shares[ahead] -= 1 / players
    chosen = shares[:, :, :, 1, :1].argmax(2, keepdims=True)
    leaders_best = np.take_along_axis(shares[:, :, :, 1], chosen, axis=2)[:, :, 0]
    held = members(hands)[:, :, 1:14]
    columns = [3 * shares[-1], 5 * leaders_best.swapaxes(0, 1), held / 6]
    return np.concatenate([column.reshape(count, -1) for column in columns], axis=1, dtype=np.float32)


@compiled
def _play_without_betting(
    hands: Ints, ahead: int, steps: int, chances: Floats, scratch: Floats, shares: Floats
) -> None:
    """Measure the strength of hands by playing a round without betting, as features for the network.

    For each number of dice, `shares` gets what a seat's best card takes of the pot against cards laid at
    random, and what the seat takes after a few steps of regret matching. The seat `ahead` wins ties.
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
                _showdown_shares(chances, dice, ahead, scratch)
                for seat in range(players):
                    worth = load(scratch, WORTH, seat) * load(scratch, LEGAL, seat)
                    share = sum_of(worth * load(scratch, MIX, seat))
                    store(scratch, REGRET, seat, maximum(load(scratch, REGRET, seat) + worth - share, 0))
                    shares[row, dice, 1, seat] += share * 2 * step / (steps * (steps - 1))
                    if step == 0:
                        store(scratch, WORTH, seat, worth)
                        for card in range(simd.WIDTH):
                            shares[row, dice, 0, seat] = max(
                                shares[row, dice, 0, seat], scratch[WORTH, seat, card]
                            )


@inlined
def _showdown_shares(chances: Floats, dice: int, ahead: int, scratch: Floats) -> None:
    """Turn the regrets in `scratch` into mixes of cards, and find each card's share of the pot."""
    players = scratch.shape[1]
    for seat in range(players):
        weights = (load(scratch, REGRET, seat) + 1e-3) * load(scratch, LEGAL, seat)
        store(scratch, MIX, seat, weights / sum_of(weights))
        store(scratch, WORTH, seat, 0)
    for total in range(dice + 1, min(6 * dice + 6, 13) + 1):
        counts = where_greater(load(CARD), total, 0, 1)
        for seat in range(players):
            mix = load(scratch, MIX, seat) * counts
            store(scratch, BEATEN, seat, prefix_sums(mix) + (1 - sum_of(mix)))
        for seat in range(players):
            wins = chances[dice, total] * (broadcast(1) if seat == ahead else counts)
            for other in range(players):
                if other != seat:
                    ties = 1.0 if seat == ahead else 0.0 if other == ahead else 0.5
                    beaten = load(scratch, BEATEN, other) + ties * load(scratch, MIX, other)
                    wins *= where_greater(counts, 0, beaten, scratch[BEATEN, other, 0])
            store(scratch, WORTH, seat, load(scratch, WORTH, seat) + wins)
