"""How a seat is taken to play: like the solver, but for its traits and for what is fixed about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bluffhouse.core import Move, Seat, View
from bluffhouse.core.playout import Policy

SOLVER, ERRATIC = "solver", "erratic"  # Every kind of decision has these two.
Mix = dict[Move, float]


class TraitPolicies(NamedTuple):
    """What each trait would do at one decision. One that has no wish there does as the solver."""

    kind: str
    mixes: dict[str, Mix]


@dataclass(frozen=True)
class OpponentModel:
    shares: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """By kind of decision: how often it follows each trait."""
    fixed: Policy | None = None
    """It comes first. Its chances may add up to less than 1, and then the traits decide the rest."""
    told: Mapping[int, float] = field(default_factory=dict)
    """By face-down card: how likely its table talk in this round would be."""
    cost: float = 45
    """The work of asking `fixed` about one view, in units of `solver.work`."""

    def weights(self, kind: str) -> dict[str, float]:
        shares = self.shares.get(kind, {})
        return {**shares, SOLVER: max(shares.get(SOLVER, 0) + 1 - sum(shares.values()), 0)}

    def mix(self, view: View, urges: TraitPolicies) -> Mix:
        mix = dict.fromkeys(urges.mixes[SOLVER], 0.0) | (self.fixed(view) if self.fixed else {})
        rest = max(1 - sum(mix.values()), 0)
        for trait, weight in self.weights(urges.kind).items():
            for move, chance in urges.mixes[trait].items():
                mix[move] = mix.get(move, 0) + rest * weight * chance
        return {move: chance for move, chance in mix.items() if chance > 1e-12}

    def given_talk(self, cards: Mix) -> Mix:
        weights = {card: chance * self.told.get(card.number, 1) for card, chance in cards.items()}
        return {card: weight / sum(weights.values()) for card, weight in weights.items()}


OpponentModels = Mapping[Seat, OpponentModel]
"""A seat that is left out plays like the solver."""
