"""One decision, weighed from the player's own view."""

from dataclasses import dataclass

from bluffhouse import solver
from bluffhouse.coach.teacher import TEACHER, Picture, Tell, advise, label, seat_of
from bluffhouse.core import Message, Move, Seat, View

GRADES = {"blunder": 0.08, "mistake": 0.03, "inaccuracy": 0.01, "fine": 0.0}  # From this loss on.
IN_THE_MIX, MAINSTAY = 0.01, 0.05  # Shares of the solver's mix.
DECIDED = 0.03  # With this little to hope for or to fear, whatever one does, the game is decided.
MIXED = 0.1


@dataclass(frozen=True)
class Option:
    move: Move
    label: Message
    share: float  # How often the solver plays it.
    value: float  # The chance to win the game after it.


@dataclass(frozen=True)
class Judgement:
    seat: Seat
    round: int
    ply: int  # How many moves came before.
    made: Option
    best: Option
    mix: list[Option]
    win: float  # The chance to win with the solver's mix.
    loss: float
    grade: str
    counts: bool  # Whether it is neither forced nor in a decided game.
    reasons: list[Message]
    pictures: list[Picture]
    theme: str | None
    tells: list[Tell]


def loss_of(view: View, move: Move) -> float:
    """The win chance that a move gives up, beyond the solver's own error.

    In an exact solution, all moves of the mix are worth the same. So what they differ by is that error,
    and a move loses only what it falls short of the least of them. Rare moves do not set that floor: the
    solver has hardly begun to weed them out, so one may be worth far less, and would excuse a real mistake.
    """
    model = solver.load(view.game)
    advice = model.advise(view)
    if advice.mix.get(move, 0) >= IN_THE_MIX:
        return 0.0
    least = min(MAINSTAY, max(advice.mix.values()))
    floor = min(advice.values[each] for each, share in advice.mix.items() if share >= least)
    return max(0.0, floor - model.value_of(view, move))


def grade(loss: float) -> str:
    return next(name for name, least in GRADES.items() if loss >= least)


def is_contested(view: View) -> bool:
    values = advise(view).values.values()
    return len(view.legal_moves) > 1 and max(values) > DECIDED and min(values) < 1 - DECIDED


def judge(view: View, move: Move | None = None) -> Judgement:
    """Of a legal move, or else of the one that the solver plays most, as a hint."""
    model, teacher = solver.load(view.game), TEACHER.of(view.game.name)
    advice = model.advise(view)

    def option(each: Move) -> Option:
        return Option(each, label(view, each), advice.mix.get(each, 0.0), model.value_of(view, each))

    mix = [option(each) for each in sorted(advice.mix, key=lambda each: -advice.mix[each])]
    made = mix[0] if move is None else option(move)
    loss, counts = loss_of(view, made.move), is_contested(view)
    # A fine move is explained on its own: a comparison would only suggest that it was wrong.
    rival = made if grade(loss) == "fine" else mix[0]
    tells = [
        Tell(kind, expected, made.move in moves)
        for kind, moves in teacher.leanings(view).items()
        if counts and MIXED < (expected := sum(advice.mix.get(each, 0.0) for each in moves)) < 1 - MIXED
    ]
    return Judgement(
        seat=seat_of(view),
        round=view.round,
        ply=len(view.history),
        made=made,
        best=mix[0],
        mix=[each for each in mix if each.share >= IN_THE_MIX],
        win=advice.value,
        loss=loss,
        grade=grade(loss),
        counts=counts,
        reasons=teacher.reasons(view, made.move, rival.move),
        pictures=teacher.pictures(view, made.move),
        theme=next((name for name, theme in teacher.themes.items() if theme.fits(view)), None),
        tells=tells,
    )


def hint(view: View) -> tuple[float, Judgement | None]:
    """A seat's chance to win, and the solver's move if it owes one."""
    if len(view.legal_moves) > 1:
        return (advice := judge(view)).win, advice
    return float(solver.load(view.game).win_chances(view)[seat_of(view)]), None
