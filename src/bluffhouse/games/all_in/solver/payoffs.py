"""What the outcomes of a round are worth: exactly at the end of the game, and by the network before it.

An *outcome* is the points that a round leaves. The next position also depends on which cards were spent. The
network has one tower for the points and one for the hands, so each is run once, and not for each pairing.
"""

from collections.abc import Hashable, Mapping, MutableMapping
from typing import NamedTuple

import numpy as np

from bluffhouse.games.all_in.solver import features
from bluffhouse.games.all_in.solver.position import Position, members
from bluffhouse.solver import simd, work
from bluffhouse.solver.jit import Floats, Ints
from bluffhouse.solver.model import POINTS_WEIGHT
from bluffhouse.solver.network import Network, one_thread, softmax

# In units of `solver.work`: describing one seat's hand to the network, with one round left, two, and so on.
HAND_COSTS = (95, 42, 42, 10)
LOOKUP_COST = 2  # The same, for finding a description that is at hand.


class _SurvivorGroup(NamedTuple):
    """The outcomes after which the same seats play on, with the main tower's output for each."""

    rows: Ints
    seats: Ints  # The next leader first.
    loadings: Floats


class CardFactors:
    """The network's description of the hands that one position's round can leave."""

    def __init__(
        self,
        position: Position,
        networks: Mapping[int, Network],
        owner: Hashable,
        kept: MutableMapping[Hashable, bytes],
    ) -> None:
        """Prepare to describe the hands after a position. Results go in `kept`, under `owner`."""
        self.position, self.networks = position, networks
        self._owner, self._kept = owner, kept
        self._factors: dict[bytes, Floats] = {}

    def by_deal(self, seats: Ints, spent: Ints) -> Floats:
        """Return the side tower's [deal, factor] output if `seats` play on, given each deal's cards."""
        hands = (np.array(self.position.hands) ^ 1 << spent)[:, seats]
        rounds_left = self.position.rounds_after
        keys = [(self._owner, rounds_left, *row) for row in hands.tolist()]
        work.charge_once(len(seats) * HAND_COSTS[min(rounds_left, len(HAND_COSTS)) - 1], keys)
        work.charge(LOOKUP_COST * len(keys))
        rows = dict(zip(keys, range(len(keys)), strict=True))
        known = {key: self._kept[key] for key in rows if key in self._kept}
        if new := [key for key in rows if key not in known]:
            described = features.of_hands(hands[[rows[key] for key in new]], rounds_left)
            # In double precision, or the last digits would depend on which deals were asked for together.
            found = self.networks[len(seats)].factors(described.astype(float)).astype(np.float32)
            for key, factors in zip(new, found, strict=True):
                known[key] = self._kept[key] = factors.tobytes()
        return np.frombuffer(b"".join([known[key] for key in keys]), np.float32).reshape(len(keys), -1)

    @one_thread()
    def by_spent_card(self, seats: Ints) -> Floats:
        """Return the side tower's output if `seats` play on, for each way to spend cards.

        With two seats at the table that is [card of seat 0, card of seat 1, factor]. With more it is [seat,
        its card, factor]: the mean over a balanced sample of the other seats' cards.
        """
        if (key := seats.tobytes()) not in self._factors:
            hands = np.array(self.position.hands)
            players = np.arange(len(hands))
            cards = members(hands).nonzero()[1].reshape(len(hands), -1)
            size = cards.shape[1]
            # An orthogonal array: each seat spends each card equally often, and the first two every pair.
            a, b = np.divmod(np.arange(size * size), size)
            spent = cards[players, np.stack([a, b, a + b, a + 2 * b], axis=1)[:, players] % size]
            left = self.position.rounds_after
            found = self.networks[len(seats)].factors(features.of_hands((hands ^ 1 << spent)[:, seats], left))
            if len(hands) == 2:
                factors: Floats = np.zeros((simd.WIDTH, simd.WIDTH, found.shape[1]), np.float32)
                factors[spent[:, 0], spent[:, 1]] = found
            else:
                factors = members(1 << spent).transpose(1, 2, 0) @ found / size
            self._factors[key] = factors
        return self._factors[key]


class Payoffs:
    """The payoff tables for a list of outcomes of one round, in the layout that `leaves.py` describes."""

    def __init__(self, card_factors: CardFactors, points: Ints) -> None:
        """Run the network's main tower on each outcome's [outcome, seat] points."""
        position, players = card_factors.position, points.shape[1]
        total = sum(position.points) + position.pot
        pots, best = total - points.sum(1), points == points.max(1, keepdims=True)
        living = (points > 0) @ (1 << np.arange(players))  # For each outcome, as a bit mask.
        self._card_factors, self._held = card_factors, members(np.array(position.hands))
        self._final_shares = (best / best.sum(1, keepdims=True))[:, :, None, None]
        self._chip_shares = ((points + pots[:, None] / players) / total).astype(np.float32)[:, :, None, None]
        self.groups = []
        for mask in set(living.tolist()) if position.rounds_after else ():
            seats = np.array([seat for seat in (*range(1, players), 0) if mask >> seat & 1])
            if len(seats) > 1:
                rows = np.flatnonzero(living == mask)
                chips = features.of_chips(
                    position.round + 1, position.rounds, pots[rows], points[rows][:, seats]
                )
                self.groups.append(
                    _SurvivorGroup(rows, seats, card_factors.networks[len(seats)].loadings(chips))
                )

    @property
    def depend_on_mixes(self) -> bool:
        """Whether the tables change with how the others choose their cards, as they do beyond two seats."""
        return len(self._held) > 2 and bool(self.groups)

    @one_thread()
    def wins(self, mixes: Floats) -> Floats:
        """Return the payoff table of win chances. Beyond two seats, others spend cards by `mixes`."""
        outcomes, players = self._final_shares.shape[:2]
        table = np.empty(
            (outcomes, players, simd.WIDTH if players == 2 and self.groups else 1, simd.WIDTH), np.float32
        )
        table[:] = self._final_shares
        for rows, seats, loadings in self.groups:
            factors = self._card_factors.by_spent_card(seats)
            if players == 2:
                first = _first_of_two(loadings, factors)
                table[rows, 0], table[rows, 1] = first.transpose(0, 2, 1), 1 - first
            else:
                chances = _by_own_card(loadings, self._given_own_card(factors, mixes)[seats])
                for place, seat in enumerate(seats):
                    table[rows, seat, 0] = chances[place, :, place]
        return table

    @one_thread()
    def wins_by_deal(self, spent: Ints) -> Floats:
        """Return the chances to win as [outcome, deal, seat], from the [deal, seat] cards that are spent."""
        wins: Floats = self._final_shares[:, None, :, 0, 0].astype(np.float32).repeat(len(spent), 1)
        for rows, seats, loadings in self.groups:
            logits = loadings.swapaxes(0, 1) @ self._card_factors.by_deal(seats, spent).T
            for seat, chances in zip(seats, softmax(logits, axis=0), strict=True):
                wins[rows, :, seat] = chances
        return wins

    def _given_own_card(self, factors: Floats, mixes: Floats) -> Floats:
        """Return [seat, its card, factor], when the others spend cards by `mixes` and not evenly.

        Each seat's card shifts the factors away from their mean, and the shifts are taken to add up.
        """
        mean = factors[0].sum(0) / self._held[0].sum()
        by_mix = np.einsum("sc,scf->sf", mixes / mixes.sum(1, keepdims=True), factors)
        with_all_shifts = mean + (by_mix - mean).sum(0)
        shift_by_others = with_all_shifts - by_mix
        shifted: Floats = factors + shift_by_others[:, None]
        return shifted

    def utilities(self, wins: Floats) -> Floats:
        """Return the payoff table that the solver plays for: win chances, and a little for points."""
        table = simd.zeros(*wins.shape[:-1])
        np.multiply(wins, 1 - POINTS_WEIGHT, out=table)
        table += POINTS_WEIGHT * self._chip_shares
        return table


def _first_of_two(loadings: Floats, factors: Floats) -> Floats:
    """Return seat 0's chance to win a two-player game, as [outcome, its spent card, seat 1's spent card].

    In `loadings` it comes second, since seat 1 leads the next round.
    """
    logits = (loadings[:, 1] - loadings[:, 0]) @ factors.reshape(-1, factors.shape[2]).T
    chances: Floats = 0.5 + 0.5 * np.tanh(logits / 2).reshape(-1, simd.WIDTH, simd.WIDTH)
    return chances


def _by_own_card(loadings: Floats, factors: Floats) -> Floats:
    """Combine both towers into chances to win, as [winner, outcome, seat whose card is known, card]."""
    outcomes, seats = loadings.shape[:2]
    logits = loadings.transpose(1, 0, 2) @ factors.reshape(-1, factors.shape[2]).T
    return softmax(logits, axis=0).reshape(seats, outcomes, seats, simd.WIDTH)
