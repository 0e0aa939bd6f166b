"""The solver's answers about one view. A value is what happens if everyone goes on as the expert plays."""

import math
from dataclasses import replace
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from bluffhouse import solver
from bluffhouse.core import Move, Seat, View
from bluffhouse.solver import weights_folder
from bluffhouse.solver.opponent import OpponentModels

if TYPE_CHECKING:
    from bluffhouse.solver.model import Advice, Answer
    from bluffhouse.solver.rollouts import EndingSummary, Successors

SIGMAS = 2  # So that 19 values in 20 are within their error.
ROUNDING = 0.002  # Lines of play that are left out for being so rare.
HOME_TRAINED, UNTRAINED = 1.5, 2.5  # How much more other networks err than the shipped ones do.


class Depth(IntEnum):
    QUICK, USUAL, CHECKING = range(3)


class _Result(NamedTuple):
    """What is kept of a look ahead. The positions that it went through can take many megabytes."""

    chances: list[float]  # By seat.
    errors: list[float]  # By seat: the root mean square.
    ways: list["EndingSummary"]


class Analysis:
    """`chances`, `mix`, `values` and `error` are public."""

    def __init__(self, view: View, depth: Depth = Depth.USUAL, version: int = weights_folder.NEWEST) -> None:
        self.view, self._model = view, solver.load(view.game, version)
        self._tolerance, self._outlooks = self._model.tolerances[depth], dict[Move | None, _Result]()
        self.depth, self._version = depth, version

    def at(self, view: View, depth: Depth) -> "Analysis":
        """The same kind of analysis, at the same point of the round after other cards or dice."""
        return Analysis(view, depth, self._version)

    @cached_property
    def chances(self) -> tuple[float, ...]:
        """By seat: the chance to win the game, given all that the view shows."""
        return self.chances_by(self.mix)

    @cached_property
    def mix(self) -> dict[Move, float]:
        """How often the expert makes each move. It is empty unless the view's seat owes one."""
        moves = self.view.legal_moves
        return self.advice.mix if len(moves) > 1 else dict.fromkeys(moves, 1.0)

    @cached_property
    def values(self) -> dict[Move, float]:
        """For every legal move, the seat's chance to win after it."""
        return {move: self.value_of(move) for move in self.view.legal_moves}

    @cached_property
    def error(self) -> float:
        """How far a value or a chance may be off here."""
        if self.view.legal_moves:
            return max(map(self.error_of, self.view.legal_moves))
        return 0.0 if self.view.is_over else self._stated(max(self._outlook(None).errors))

    @property
    def estimate(self) -> tuple[float, ...]:
        """A first guess at `chances`, by the network alone."""
        return tuple(self._model.estimate(self.view).tolist())

    @cached_property
    def advice(self) -> "Advice":
        return self._model.advise(self.view)

    def chances_by(self, mix: dict[Move, float]) -> tuple[float, ...]:
        shares = mix.items() or [(None, 1.0)]
        after = [(share, self._outlook(move).chances) for move, share in shares]
        return tuple(
            _chance(sum(share * each[seat] for share, each in after)) for seat in self.view.game.seats
        )

    def value_of(self, move: Move) -> float:
        return _chance(self._outlook(move).chances[self._seat])

    def error_of(self, *moves: Move) -> float:
        """Of one move's value, or of the difference between two."""
        return self._stated(math.hypot(*(self._outlook(move).errors[self._seat] for move in moves)))

    def ways(self, move: Move | None = None) -> list["EndingSummary"]:
        """How the step in play can end. Their chances and values add up to the move's value."""
        return self._outlook(move).ways

    @property
    def _seat(self) -> Seat:
        assert self.view.seat is not None, "a spectator has no moves"
        return self.view.seat

    def _outlook(self, move: Move | None) -> _Result:
        if move not in self._outlooks:
            found = self._model.rolled_out(self._ends(move), self._tolerance)
            self._outlooks[move] = _Result(found.chances.tolist(), found.errors.tolist(), [*found.ways()])
        return self._outlooks[move]

    def _ends(self, move: Move | None) -> "Successors":
        return self._model.first_ends(self.view, move)

    def _stated(self, rms: float) -> float:
        game = self.view.game
        wider = HOME_TRAINED if weights_folder.has_own(game) else UNTRAINED if game.house_rules else 1
        return min(SIGMAS * wider * rms + ROUNDING, 1.0)


class BestResponseAnalysis(Analysis):
    """The view's seat makes the most of rivals who do not play like the solver, in the round at hand.

    If the seat is one of the rivals itself, it plays as it is supposed to, and not at its best.
    """

    def __init__(
        self, view: View, rivals: OpponentModels, depth: Depth = Depth.USUAL, answer: "Answer | None" = None
    ) -> None:
        super().__init__(view, depth)
        self._rivals = rivals
        self._answer = answer or self._model.answer(view, rivals)

    def at(self, view: View, depth: Depth) -> "BestResponseAnalysis":
        return BestResponseAnalysis(view, self._rivals, depth, self._answer.at(view))

    @property
    def is_supposed(self) -> bool:
        """Whether the view's seat plays as it is supposed to, and not at its best."""
        return self.view.seat in self._rivals

    def _outlook(self, move: Move | None) -> _Result:
        return super()._outlook(self._answer.valued_as(move) if move else None)

    def _ends(self, move: Move | None) -> "Successors":
        return self._answer.ends(move)

    @cached_property
    def mix(self) -> dict[Move, float]:
        if not self.view.legal_moves:
            return {}
        if self.is_supposed:
            return self._rivals[self._seat].mix(self.view, self._model.trait_policies(self.view))
        return {max(self.values, key=self.values.__getitem__): 1.0}

    @cached_property
    def advice(self) -> "Advice":
        """Its mix is still the expert's."""
        return replace(
            self._model.advise(self.view), values=self._answer.values, beliefs=self._answer.beliefs
        )


def analyse(view: View, rivals: OpponentModels, depth: Depth = Depth.USUAL) -> Analysis:
    others = {seat: rival for seat, rival in rivals.items() if seat != view.seat}
    return BestResponseAnalysis(view, others, depth) if others and not view.is_over else Analysis(view, depth)


def _chance(rounded: float) -> float:
    return min(max(rounded, 0.0), 1.0)
