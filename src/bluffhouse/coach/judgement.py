"""One decision, as its player could see it. The grade, the reasons and the figures are of one analysis."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import TYPE_CHECKING

from bluffhouse.analysis.findings import analyse
from bluffhouse.coach.grades import GRADES, IN_THE_MIX, Weighing, grade, is_contested, weigh, weigh_against
from bluffhouse.coach.reading import Bots, known_rivals
from bluffhouse.coach.teacher import TEACHER, Comparison, Picture, advise, favourite, percent, seat_of
from bluffhouse.core import Message, Move, Seat, View, message

if TYPE_CHECKING:
    from bluffhouse.solver.rollouts import Way

WORTH_TELLING = 0.005  # The chance of an ending.


@dataclass(frozen=True)
class Option:
    move: Move
    label: Message
    share: float  # How often the expert plays it.
    value: float  # The chance to win the game after it.


@dataclass(frozen=True)
class Ending:
    event: Message
    chance: float
    value: float  # The chance to win the game after it.


@dataclass(frozen=True)
class Breakdown:
    """The endings, weighed by their chances, add up to the option's value."""

    option: Option
    endings: list[Ending]


@dataclass(frozen=True)
class Judgement:
    seat: Seat
    round: int
    ply: int  # How many moves came before.
    made: Option
    best: Option
    mix: list[Option]
    win: float  # The chance to win with the best move.
    loss: float
    error: float  # How far the difference between the two moves may be off.
    grade: str
    verdict: str  # The grade, or else read, close, decided or checking.
    counts: bool  # Whether it is neither forced nor in a decided game.
    headline: Message
    lead: Message
    reasons: list[Message]
    breakdowns: list[Breakdown]
    pictures: list[Picture]
    theme: str


def judge(view: View, move: Move | None = None, is_quick: bool = False, bots: Bots = ()) -> Judgement:
    """Of a legal move, or else of the best, as a hint. A quick one accuses nobody."""
    teacher, seat, shares = TEACHER.of(view.game.name), seat_of(view), advise(view).mix
    weighed, usual, habits = _weighing(view, move, is_quick, bots)
    found, counts = weighed.found, is_contested(view, weighed.values)

    def option(each: Move) -> Option:
        is_guess = is_quick and each not in weighed.values  # Only a move of the mix, which is solved well.
        value = advise(view).values[each] if is_guess else found.value_of(each)
        return Option(each, teacher.label(view, each), shares.get(each, 0.0), value)

    made, best, verdict = option(weighed.made), option(weighed.best), _verdict(weighed, counts, is_quick)
    compared = [*map(option, _compared(weighed) if counts else [made.move])]
    if usual and usual != made.move:
        verdict, compared = "read", [option(usual), made]
    ways = {each.move: found.ways(each.move) for each in compared}
    breakdowns = [Breakdown(each, _endings(view, each.move, ways[each.move])) for each in compared]
    comparison = _comparison(view, ways)
    numbers = {"best": percent(best.value), "made": percent(made.value)}
    headline = "error" if verdict in GRADES and verdict != "fine" else verdict
    return Judgement(
        seat=seat,
        round=view.round,
        ply=len(view.history),
        made=made,
        best=best,
        mix=[
            option(each)
            for each in sorted(shares, key=lambda each: -shares[each])
            if shares[each] >= IN_THE_MIX
        ],
        win=best.value,
        loss=weighed.loss,
        error=found.error_of(*{made.move, best.move}),
        grade=grade(weighed.loss),
        verdict=verdict,
        counts=counts,
        headline=message(f"review.{headline}", seat=seat, move=made.label, grade=verdict, **numbers),
        lead=_lead(weighed, verdict, compared),
        reasons=[*habits, *comparison.difference] if habits else teacher.reasons(view, comparison),
        breakdowns=[each for each in breakdowns if each.endings],
        pictures=teacher.pictures(view, found.advice.beliefs),
        theme=next((name for name, theme in teacher.themes.items() if theme.fits(view)), teacher.stage(view)),
    )


def hint(view: View, bots: Bots = ()) -> tuple[float, Judgement | None]:
    """A seat's chance to win, and the best move if it owes one."""
    if len(view.legal_moves) > 1:
        return (advice := judge(view, bots=bots)).win, advice
    rivals = {seat: known.rival for seat, known in known_rivals(view, bots).items()}
    return analyse(view, rivals).chances[seat_of(view)], None


def _weighing(
    view: View, move: Move | None, is_quick: bool, bots: Bots
) -> tuple[Weighing, Move | None, list[Message]]:
    """If it goes by the rivals' habits: also the move that is best without them, and those habits."""
    plain = weigh(view, move, is_quick) if move else None
    is_open = plain is None or (grade(plain.loss) != "fine" and not is_quick)
    if is_open and (known := known_rivals(view, bots)):
        usual, rivals = (
            plain.best if plain else favourite(view),
            {seat: each.rival for seat, each in known.items()},
        )
        if weighed := weigh_against(view, rivals, move, usual):
            return weighed, usual, [each.why for each in known.values()]
    return plain or weigh(view, None, is_quick), None, []


def _verdict(weighed: Weighing, counts: bool, is_quick: bool) -> str:
    if grade(weighed.loss) != "fine":
        return "checking" if is_quick else grade(weighed.loss)
    return "decided" if not counts else "close" if weighed.is_close else "fine"


def _compared(weighed: Weighing) -> list[Move]:
    """The move beside one that is clearly better, or else beside the best that is clearly worse."""
    made, best = weighed.made, weighed.best
    if weighed.is_close or weighed.beats(best, made):
        return [made, best]
    return [*[each for each in weighed.values if weighed.beats(made, each)][:1], made]


def _lead(weighed: Weighing, verdict: str, compared: Sequence[Option]) -> Message:
    worse, better = compared[0], compared[-1]
    if len(compared) == 1:
        kind = "alone"
    elif verdict == "read":
        kind = verdict
    elif better.move == weighed.made:
        kind = "good"
    else:
        kind = verdict if verdict in ("fine", "close") else "error"
    error = math.ceil(100 * weighed.found.error_of(*{worse.move, better.move}))
    numbers = {"low": percent(worse.value), "high": percent(better.value), "error": error}
    return message(f"review.lead.{kind}", worse=worse.label, better=better.label, **numbers)


def _endings(view: View, move: Move, ways: Sequence["Way"]) -> list[Ending]:
    return [
        Ending(event, way.chance, way.wins[seat_of(view)])
        for way in sorted(ways, key=lambda way: -way.chance)
        if way.chance >= WORTH_TELLING and (event := TEACHER.of(view.game.name).ending(view, move, way))
    ]


def _comparison(view: View, ways: Mapping[Move, Sequence["Way"]]) -> Comparison:
    """Each kind of ending lifts a move above the middle of the two values, or sinks it, by its chance."""
    teacher, seat = TEACHER.of(view.game.name), seat_of(view)
    middle = fmean(sum(way.chance * way.wins[seat] for way in each) for each in ways.values())
    parts: dict[int, float] = defaultdict(float)
    by_kind: dict[int, list[tuple[Move, Ending]]] = defaultdict(list)
    for sign, (move, each) in zip((-1, 1), ways.items(), strict=False):
        for way in each:
            for ending in _endings(view, move, [way]):
                parts[way.kind] += sign * ending.chance * (ending.value - middle)
                by_kind[way.kind].append((move, ending))
    if len(ways) < 2 or max(parts.values(), default=0) <= 0:
        return Comparison(ways, [])
    told = by_kind[max(parts, key=parts.__getitem__)]
    sides = [
        message(
            "review.side",
            move=teacher.label(view, move),
            event=it.event,
            chance=percent(it.chance),
            n=percent(it.value),
        )
        for move, it in told
    ]
    code = "review.difference" if len(sides) > 1 else "review.only"
    return Comparison(ways, [message(code, first=sides[0], second=sides[-1])])
