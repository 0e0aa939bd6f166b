"""How much the draws of a game gave each seat, by the solver's values, as in AIVAT.

Luck is the worth of what was drawn, less the mean worth of all that could have been. That averages zero
whatever the values are, so poor values cost precision and never bias a score.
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
    """Follows one game. `known` has the policies that may be asked about cards that they did not lay."""

    def __init__(self, model: M, known: Mapping[Seat, Policy]) -> None:
        self.model, self.known = model, known

    def luck(self, state: S, odds: Odds, drawn: Drawn, after: S) -> Floats:
        """Each seat's, in one step of the game. Every step must be told, in order."""
        luck = self._luck(state, odds, drawn, after)
        # One seat's luck is the others' loss, which the values for three or four only roughly know.
        seats = self._contenders(state)
        luck[seats] -= luck[seats].mean()
        return luck

    def _contenders(self, state: S) -> list[Seat]:
        return list(state.game.seats)

    @abstractmethod
    def _luck(self, state: S, odds: Odds, drawn: Drawn, after: S) -> Floats: ...


LEDGER: Part[type[Ledger[Model, State]]] = Part("lab.luck", "LEDGER")


def ledger(model: Model, known: Mapping[Seat, Policy]) -> Ledger[Model, State]:
    return LEDGER.of(model.game.name)(model, known)


def certain(drawn: Drawn) -> Odds:
    return {seat: {move: 1.0} for seat, move in drawn.items()}
