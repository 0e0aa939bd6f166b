"""Opponents to read: each is the expert with one habit, and with table talk that betrays it."""

from typing import ClassVar

from bluffhouse.analysis.findings import Analysis
from bluffhouse.bots.expert import ExpertBot, blend
from bluffhouse.bots.style import STYLE
from bluffhouse.core import Move, View


class Character(ExpertBot):
    habit: ClassVar[str]
    weakness: ClassVar[float]
    """How often it gives in when its habit urges a move."""

    def _mix(self, found: Analysis) -> dict[Move, float]:
        urge = STYLE.of(found.view.game.name).urges[self.habit](found.view, found.advice)
        return found.mix if urge is None else blend(found.mix, {urge: 1.0}, self.weakness)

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
