"""The ladder, the daily puzzle's streak, and mistakes that come back."""

from dataclasses import replace
from datetime import date, timedelta

from bluffhouse.coach.grades import GRADES
from bluffhouse.coach.review import Mark, accuracy
from bluffhouse.coach.teacher import TEACHER
from bluffhouse.server.profiles.profile import Mistake, Outcome, Profile, Streak

# A rung takes a rated win, and an accuracy this far along the way from the casual bot's to 100.
LADDER = {
    "casual": 0.2,
    "bluffer": 0.3,
    "mule": 0.3,
    "hunter": 0.4,
    "sharp": 0.5,
    "expert": 0.6,
    "reader": 0.6,
}
FEWEST_DECISIONS = 5
DAY, EARLY = 24 * 3600, 6 * 3600  # A drill is due a little early, so that it is there the next evening.
INTERVALS = (1, 3, 7, 16, 35)  # Days.
WORST, MOST_MISTAKES = 2, 100  # Of a game, and of all.


def ladder(game: str) -> dict[str, int]:
    """The accuracy that each rung takes. A game without a coach has none."""
    teacher = TEACHER.get(game)
    return (
        {bot: round(teacher.par + way * (100 - teacher.par)) for bot, way in LADDER.items()}
        if teacher
        else {}
    )


def take_marks(profile: Profile, outcome: Outcome, marks: list[Mark]) -> None:
    """Once for each result."""
    if outcome.marks is not None:
        return
    outcome.marks = marks
    if (rung := rung_passed(outcome)) and rung not in profile.rungs.setdefault(outcome.game, []):
        profile.rungs[outcome.game].append(rung)
    for mark in sorted(marks, key=lambda mark: -mark.loss)[:WORST]:
        if mark.loss >= GRADES["mistake"] and mark.ply is not None:
            place = outcome.table, outcome.number, outcome.seat, mark.ply
            profile.mistakes.append(Mistake(*place, outcome.game, _due(outcome.ended_at, 0)))
    profile.mistakes = sorted(profile.mistakes, key=lambda each: each.due_at)[-MOST_MISTAKES:]


def accuracy_of(outcome: Outcome) -> float | None:
    return accuracy([mark.loss for mark in outcome.marks or ()])


def rung_at(outcome: Outcome) -> str | None:
    """The bot of the rung at which a game was a try."""
    bot, *others = {each.bot for seat, each in enumerate(outcome.players) if seat != outcome.seat}
    return bot if bot in ladder(outcome.game) and not others and not outcome.unrated else None


def rung_passed(outcome: Outcome) -> str | None:
    rung = rung_at(outcome)
    if rung and outcome.players[outcome.seat].won and len(outcome.marks or ()) >= FEWEST_DECISIONS:
        return rung if round(accuracy_of(outcome) or 0) >= ladder(outcome.game)[rung] else None
    return None


def drilled(profile: Profile, place: tuple[str, int, int], is_fine: bool, now: float) -> None:
    """A mistake that is due comes back later if it was put right, and at last no more."""
    for mistake in profile.mistakes:
        if (mistake.table, mistake.number, mistake.ply) == place and mistake.due_at <= now:
            profile.mistakes.remove(mistake)
            if (step := mistake.step + 1 if is_fine else 0) < len(INTERVALS):
                profile.mistakes.append(replace(mistake, step=step, due_at=_due(now, step)))
            return


def puzzled(profile: Profile, game: str, day: date, is_solved: bool) -> None:
    """Only the first answer of a day counts."""
    last = profile.streaks.get(game, Streak())
    if str(day) > last.day:
        length = is_solved * (1 + last.length * (last.day == str(day - timedelta(1))))
        profile.streaks[game] = Streak(str(day), length, max(length, last.longest))


def _due(since: float, step: int) -> float:
    return since + INTERVALS[step] * DAY - EARLY
