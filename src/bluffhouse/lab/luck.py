"""How much the random draws of a game gave each seat, by the solver's values.

Luck is the value of what was drawn, less the mean value of all that could have been. That averages zero
whatever the values are, so subtracting it from a score is a control variate: poor values cost precision and
never bias the score. This is AIVAT (Burch, Schmid, Moravčík, Morrill and Bowling, 2018, "AIVAT: A New
Variance Reduction Technique for Agent Evaluation in Imperfect Information Games").
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, TypeVar

from bluffhouse.core import Move, Seat, State
from bluffhouse.core.games import Part
from bluffhouse.core.playout import Policy
from bluffhouse.solver.jit import Floats
from bluffhouse.solver.model import Model

Odds = Mapping[Seat, Mapping[Move, float]]
Drawn = Mapping[Seat, Move]
M = TypeVar("M")  # The game's `Model`.
S = TypeVar("S", bound=State)


class Ledger(ABC, Generic[M, S]):
    """A counter of each seat's luck through one game. Each game of the box has its own subclass.

    `known` has the policies that may be asked about cards that they did not lay.
    """

    def __init__(self, model: M, known: Mapping[Seat, Policy]) -> None:
        self.model, self.known = model, known

    def luck(self, state: S, odds: Odds, drawn: Drawn, after: S) -> Floats:
        """Return each seat's luck in one step, where `drawn` came from `odds`. Call it for each, in order."""
        luck = self._luck(state, odds, drawn, after)
        # One seat's luck is the others' loss, which the values for three or four only roughly know.
        seats = self._contenders(state)
        luck[seats] -= luck[seats].mean()
        return luck

    def _contenders(self, state: S) -> list[Seat]:
        """Return the seats that can still win, whose luck must add up to zero."""
        return list(state.game.seats)

    @abstractmethod
    def _luck(self, state: S, odds: Odds, drawn: Drawn, after: S) -> Floats:
        """Return each seat's luck in one step, before it is made to add up to zero."""


LEDGER: Part[type[Ledger[Model, State]]] = Part("lab.luck", "LEDGER")


def ledger(model: Model, known: Mapping[Seat, Policy]) -> Ledger[Model, State]:
    """Return a new ledger of luck, for one game of the kind that the model solves."""
    return LEDGER.of(model.game.name)(model, known)


def certain(drawn: Drawn) -> Odds:
    """Return the odds under which each seat was sure to make the move that it drew."""
    return {seat: {move: 1.0} for seat, move in drawn.items()}
