"""Opponents to read: each is the expert with one habit, and with table talk that betrays it."""

from types import ModuleType
from typing import ClassVar

from bluffhouse import solver
from bluffhouse.bots.characters import all_in, gambler
from bluffhouse.bots.expert import ExpertBot, blend
from bluffhouse.core import Move, View
from bluffhouse.games.all_in import AllInView
from bluffhouse.games.gambler import GamblerView

# Each game's module has URGES and TALK: a function of the view for each habit.
HABITS: dict[type[View], ModuleType] = {AllInView: all_in, GamblerView: gambler}


class Character(ExpertBot):
    habit: ClassVar[str]
    weakness: ClassVar[float]
    """How often it gives in when its habit urges a move."""

    def _mix(self, view: View) -> dict[Move, float]:
        advice = solver.load(view.game).advise(view)
        urge = HABITS[type(view)].URGES[self.habit](view, advice)
        return advice.mix if urge is None else blend(advice.mix, {urge: 1.0}, self.weakness)

    def claim(self, view: View) -> str | None:
        said: str | None = None if view.is_over else HABITS[type(view)].TALK[self.habit](view)
        return said


class BlufferBot(Character):
    """Bluffs too much, and lies about its card when it does."""

    habit, weakness = "bluff", 0.6


class MuleBot(Character):
    """Never backs down, and never lies."""

    habit, weakness = "persist", 1.0


class HunterBot(Character):
    """Goes for whoever is richest, and says so."""

    habit, weakness = "hunt", 0.7
