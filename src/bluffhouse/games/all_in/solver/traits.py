"""The traits that players of All In may have, as the move that each urges with every card and roll."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from bluffhouse.core import Seat
from bluffhouse.games.all_in import kernel as rules
from bluffhouse.games.all_in.rules import AllInView
from bluffhouse.games.all_in.solver.leaves import CARD
from bluffhouse.games.all_in.solver.position import members
from bluffhouse.games.all_in.solver.round import Round, Spot
from bluffhouse.solver.jit import Floats, Ints, Structs, compiled
from bluffhouse.solver.opponent import ERRATIC, SOLVER, Mix

_BETS = ("bluff", "press", "hunt", "passive", "honest")
TRAITS = {"card": ("low", "high", "middle"), "open": _BETS, "reply": (*_BETS, "persist", "fold")}
BETS_BIG = ("bluff", "hunt")
STRONG = 0.8  # A card that wins a showdown this often.


def card_urges(view: AllInView) -> dict[str, Mix]:
    cards, usual_total = view.legal_moves, 3.5 * view.dice
    likings = {
        card: math.exp(-(((card.number + 0.7 - usual_total) / (1 + view.dice)) ** 2)) for card in cards
    }
    return {
        "low": {cards[0]: 1.0},
        "high": {cards[-1]: 1.0},
        "middle": {card: liking / sum(likings.values()) for card, liking in likings.items()},
        ERRATIC: dict.fromkeys(cards, 1 / len(cards)),
    }


class Branches:
    """The moves at a spot, and if it is `deep` all later ones. Arrays are [roll, move, card]."""

    def __init__(
        self,
        solver: Round,
        seats: tuple[Seat, ...],
        dice: int,
        spot: Spot,
        rolls: Sequence[int],
        is_deep: bool,
    ) -> None:
        self.solver, self.seats, self.dice = solver, seats, dice
        nodes = spot.solution.tree.nodes
        states, parents = np.empty(len(nodes), rules.STATE), np.zeros(len(nodes), np.int64)
        states[spot.node] = spot.state[0]
        _follow(nodes, spot.node, states, parents)
        self.nodes = np.flatnonzero(parents if is_deep else parents == spot.node)
        self.parents, self.moves = parents[self.nodes], nodes["move"][self.nodes]
        self.before, self.totals = states[self.parents], spot.solution.totals[rolls][:, None, None]
        self.usual = spot.solution.strategy[rolls][:, self.nodes]
        _, self._firsts, self._groups = np.unique(self.parents, return_index=True, return_inverse=True)
        self._folds = (self.moves == rules.FOLD)[:, None]
        self._stays = stays = self.least(self.moves + 1e3 * self._folds[:, 0])[:, None]
        self._yields = self.least(self.moves)[:, None]  # It folds, or opens as low as it may.
        sizes = self.among_siblings(np.add, raises := (1 - self._folds) * (1 - stays))
        self._raising = np.where(sizes > 0, raises / np.maximum(sizes, 1), stays)

    def among_siblings(self, combine: np.ufunc, values: Floats, axis: int = 0) -> Floats:
        return combine.reduceat(values, self._firsts, axis).take(self._groups, axis)

    def least(self, scores: Floats) -> Floats:
        return np.array(scores == self.among_siblings(np.minimum, scores), np.float32)

    def urge(self, trait: str) -> Floats:
        yields, stays, raising, usual, before = (
            self._yields,
            self._stays,
            self._raising,
            self.usual,
            self.before,
        )
        match trait:
            case "persist":
                return np.where(self.among_siblings(np.add, usual * self._folds, 1) > 0, stays, usual)
            case "passive":
                return stays + 0 * usual
            case "press":
                return raising + 0 * usual
            case "fold":
                return np.where(self._strength < STRONG, yields, usual)
            case _ if trait in BETS_BIG:
                gaps = abs(self.moves - before["level"] - before["pot"] + 0.1) + 1e3 * (self.moves <= 0)
                pot_sized = (self.least(gaps) * (self.moves > 0))[:, None]
                wants = self.totals < CARD if trait == "bluff" else self._has_target[:, None]
                return np.where(wants & (self.among_siblings(np.add, pot_sized) > 0), pot_sized, usual)
            case "honest":
                own = np.arange(len(before)), before["actor"]
                price = np.minimum(before["level"] - before["stakes"][own], before["points"][own])[:, None]
                needed, strength = price / (before["pot"][:, None] + price), self._strength
                bold = np.clip((strength - 0.4 - 0.3 * (price > 0)) / 0.3, 0, 1)
                calls = np.clip(0.5 + 4 * (strength - needed), 0, 1) * (strength > 0)
                return np.array(bold * raising + (1 - bold) * (calls * stays + (1 - calls) * yields))
            case _ if trait == ERRATIC:
                return np.array((yields + stays + raising) / 3 + 0 * usual)
        assert trait == SOLVER
        return usual

    @property
    def _has_target(self) -> Ints:
        """Whether the richest seat is still in, and had more than the actor before the betting."""
        wealth = np.array(self.solver.position.points)
        richest = min(range(len(wealth)), key=lambda place: (-wealth[place], self.seats[place]))
        is_in = self.before["unfolded"] >> richest & 1
        return np.array((wealth[self.before["actor"]] < wealth[richest]) & (is_in > 0))

    @cached_property
    def _strength(self) -> Floats:
        """A card's chance against those who are still in, if they lay cards as the solver does."""
        mixes, counts = self.solver.plan(self.dice).mixes, self.totals >= CARD
        above = np.flip(np.flip(mixes * counts, -1).cumsum(-1), -1) - mixes / 2
        rivals = members(self.before["unfolded"] ^ 1 << self.before["actor"])[:, : len(mixes)]
        return np.array(counts * np.exp(rivals @ np.log(np.clip(1 - above, 1e-9, 1))))


@compiled
def _follow(nodes: Structs, first: int, states: Structs, parents: Ints) -> None:
    """Give each node below the first its state and its parent."""
    for index in range(first, len(nodes)):
        if index == first or parents[index]:
            for child in range(nodes[index].first, nodes[index].first + nodes[index].children):
                states[child], parents[child] = states[index], index
                rules.bet(states[child], nodes[child].move)
