"""Opponents to read: each is the expert with one habit, and with table talk that betrays it."""

from typing import ClassVar

from bluffhouse import solver
from bluffhouse.bots.expert import FlawedExpert
from bluffhouse.bots.style import STYLE
from bluffhouse.core import Game, View
from bluffhouse.solver.opponent import OpponentModel


class Character(FlawedExpert):
    """A bot that plays like the expert but for one trait, and gives itself away by what it says."""

    habit: ClassVar[str]
    """The name of its trait."""
    habit_rate: ClassVar[float]
    """How often it follows that trait, where the trait has something to say."""

    def _flaws(self, game: Game) -> OpponentModel:
        """Return the opponent model of an expert who follows this character's trait."""
        traits = solver.load(game).traits
        kinds = [kind for kind in STYLE.of(game.name).weak_spots if self.habit in traits[kind]]
        return OpponentModel({kind: {self.habit: self.habit_rate} for kind in kinds})

    def claim(self, view: View) -> str | None:
        """Return the table talk that betrays this character's habit, if it has any after its move."""
        return None if view.is_over else STYLE.of(view.game.name).tells[self.habit](view)


class BlufferBot(Character):
    """The character that bluffs too much, and lies about its card when it does."""

    habit, habit_rate = "bluff", 0.6


class MuleBot(Character):
    """The character that never backs down, and never lies."""

    habit, habit_rate = "persist", 1.0


class HunterBot(Character):
    """The character that goes for whoever is richest, and says so."""

    habit, habit_rate = "hunt", 0.7
