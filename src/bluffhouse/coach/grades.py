"""What a move loses, and whether the solver is sure enough of that to say so."""

from collections.abc import Mapping
from typing import NamedTuple

from bluffhouse.analysis.findings import Against, Analysis, Depth
from bluffhouse.coach.teacher import advise, favourite
from bluffhouse.core import Move, View
from bluffhouse.solver.rival import Rivals

GRADES = {"blunder": 0.08, "mistake": 0.03, "inaccuracy": 0.01, "fine": 0.0}  # From this loss on.
IN_THE_MIX, MAINSTAY = 0.01, 0.05  # Shares of the expert's mix.
RIVALS, HOPELESS = 6, 0.25  # So many moves are weighed besides the mix, unless they seem this far behind.
DECIDED = 0.03  # With this little to hope for or to fear, whatever one does, the game is decided.


class Weighing(NamedTuple):
    found: Analysis
    made: Move
    best: Move
    values: dict[Move, float]  # Of the moves that could matter, with the highest first.
    loss: float
    is_close: bool  # The move seems worse than the best, but by less than the error.

    def beats(self, better: Move, worse: Move) -> bool:
        gap = self.values[better] - self.values[worse]
        return gap >= GRADES["inaccuracy"] and gap > self.found.error_of(better, worse)


def grade(loss: float) -> str:
    return next(name for name, least in GRADES.items() if loss >= least)


def is_contested(view: View, checked: Mapping[Move, float] = {}) -> bool:
    values = {**advise(view).values, **checked}.values()
    return len(view.legal_moves) > 1 and max(values) > DECIDED and min(values) < 1 - DECIDED


def weigh(view: View, move: Move | None, is_quick: bool = False) -> Weighing:
    """Of a legal move, or else of the best. Unless it is quick, it looks deeper before it finds fault."""
    guesses, mix = advise(view).values, advise(view).mix
    if is_quick:
        usual = move if move and mix.get(move, 0) >= IN_THE_MIX else favourite(view)
        return _weighed(Analysis(view, Depth.QUICK), move, [usual])
    played = _mainstays(mix)
    first = _weighed(Analysis(view), move, _likely(guesses) + played)
    if not (first.is_close or grade(first.loss) != "fine"):
        return first
    return _weighed(Analysis(view, Depth.CHECKING), move, [first.best, next(iter(first.values)), *played])


def weigh_against(view: View, rivals: Rivals, move: Move | None, usual: Move) -> Weighing | None:
    """If a move, or else the best, does better against these rivals than the usual one, or as well as any."""
    found = Against(view, rivals)
    values = {each: found.value_of(each) for each in [usual, *_likely(found.advice.values), move or usual]}
    made = move or max(values, key=values.__getitem__)
    if values[made] <= values[usual] and max(values.values()) - values[made] >= GRADES["inaccuracy"]:
        return None
    return Weighing(found, made, made, dict(sorted(values.items(), key=lambda each: -each[1])), 0.0, False)


def _likely(guesses: dict[Move, float]) -> list[Move]:
    likely = sorted(guesses, key=guesses.__getitem__, reverse=True)[:RIVALS]
    return [each for each in likely if guesses[each] > guesses[likely[0]] - HOPELESS] + likely[1:2]


def _mainstays(mix: dict[Move, float]) -> list[Move]:
    """Rare moves excuse no other: the solver has hardly begun to weed them out."""
    return [each for each, share in mix.items() if share >= min(MAINSTAY, max(mix.values()))]


def _weighed(found: Analysis, move: Move | None, moves: list[Move]) -> Weighing:
    """A move that does as well as one of the expert's own loses nothing, even if there is a better."""
    mix = advise(found.view).mix
    values = {each: found.value_of(each) for each in [*moves, *filter(None, [move])]}
    values = dict(sorted(values.items(), key=lambda each: -each[1]))
    top = next(iter(values))
    equals = [
        each
        for each in values
        if values[top] - values[each] <= min(found.error_of(top, each), GRADES["mistake"])
    ]
    best = max(equals, key=lambda each: mix.get(each, 0))
    made, floor = move or best, min(values.get(each, 1.0) for each in _mainstays(mix))
    gap = 0.0 if mix.get(made, 0) >= IN_THE_MIX or values[made] >= floor else values[best] - values[made]
    is_close = GRADES["inaccuracy"] <= gap <= found.error_of(best, made)
    return Weighing(found, made, best, values, 0.0 if is_close else max(gap, 0.0), is_close)
