"""Opponents to read: each is the expert with one habit, and with table talk that betrays it."""

from typing import ClassVar

from bluffhouse import solver
from bluffhouse.bots.expert import QuirkyBot
from bluffhouse.bots.style import STYLE
from bluffhouse.core import Game, View
from bluffhouse.solver.opponent import OpponentModel


class Character(QuirkyBot):
    habit: ClassVar[str]
    weakness: ClassVar[float]
    """How often it gives in when its habit urges a move."""

    def _quirks(self, game: Game) -> OpponentModel:
        kinds, traits = STYLE.of(game.name).weak_spots, solver.load(game).traits
        return OpponentModel(
            {kind: {self.habit: self.weakness} for kind in kinds if self.habit in traits[kind]}
        )

    def claim(self, view: View) -> str | None:
        return None if view.is_over else STYLE.of(view.game.name).tells[self.habit](view)


class BlufferBot(Character):
    """Bluffs too much, and lies about its card when it does."""

    habit, weakness = "bluff", 0.6


class MuleBot(Character):
    """Never backs down, and never lies."""

    habit, weakness = "persist", 1.0


class HunterBot(Character):
    """Goes for whoever is richest, and says so."""

    habit, weakness = "hunt", 0.7
