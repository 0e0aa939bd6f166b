"""Practice that a profile keeps track of: the ladder, the daily puzzle's streak, and mistakes
that come back.
"""

from dataclasses import replace
from datetime import date, timedelta

from bluffhouse.coach.grades import GRADES
from bluffhouse.coach.review import Mark, accuracy
from bluffhouse.coach.teacher import TEACHER
from bluffhouse.server.profiles.profile import Mistake, Outcome, Profile, Streak

# The rungs, by their bots. A rung takes a rated win with a certain accuracy. Each number says where that
# lies between the casual bot's usual accuracy (0) and perfect play (1).
LADDER = {
    "casual": 0.2,
    "bluffer": 0.3,
    "mule": 0.3,
    "hunter": 0.4,
    "sharp": 0.5,
    "expert": 0.6,
    "reader": 0.6,
}
FEWEST_DECISIONS = 5  # A game with fewer real choices passes no rung.

DAY = 24 * 3600
DAYS_UNTIL_DUE = (1, 3, 7, 16, 35)  # Spaced repetition: by how often in a row a mistake has been put right.
DUE_EARLY_SECONDS = 6 * 3600  # A mistake is due a little early, so that it is there the next evening.
MISTAKES_PER_GAME = 2
MISTAKES_KEPT = 100


def ladder(game: str) -> dict[str, int]:
    """Give the accuracy that each rung of a game's ladder takes, by bot. A game without a coach has none."""
    teacher = TEACHER.get(game)
    if teacher is None:
        return {}
    return {bot: round(teacher.par + share * (100 - teacher.par)) for bot, share in LADDER.items()}


def add_marks(profile: Profile, outcome: Outcome, marks: list[Mark]) -> None:
    """Take in the coach's marks for a game, once. They may pass a rung, and the worst come back as drills."""
    if outcome.marks is not None:
        return
    outcome.marks = marks
    rung = rung_passed(outcome)
    if rung and rung not in profile.rungs.setdefault(outcome.game, []):
        profile.rungs[outcome.game].append(rung)
    for mark in sorted(marks, key=lambda mark: -mark.loss)[:MISTAKES_PER_GAME]:
        if mark.loss >= GRADES["mistake"] and mark.ply is not None:
            place = outcome.table, outcome.number, outcome.seat, mark.ply
            profile.mistakes.append(Mistake(*place, outcome.game, _due_at(outcome.ended_at, step=0)))
    profile.mistakes = sorted(profile.mistakes, key=lambda each: each.due_at)[-MISTAKES_KEPT:]


def accuracy_of(outcome: Outcome) -> float | None:
    """Give a person's accuracy in a game, from 0 to 100, or None if no decision of it has been marked."""
    return accuracy([mark.loss for mark in outcome.marks or ()])


def rung_tried(outcome: Outcome) -> str | None:
    """Name the rung at which a game was a try: it was rated, and every rival was that rung's bot."""
    bot, *others = {each.bot for seat, each in enumerate(outcome.players) if seat != outcome.seat}
    return bot if bot in ladder(outcome.game) and not others and not outcome.unrated else None


def rung_passed(outcome: Outcome) -> str | None:
    """Name the rung that a game passed, if it was won with enough real choices and enough accuracy."""
    rung = rung_tried(outcome)
    if rung and outcome.players[outcome.seat].won and len(outcome.marks or ()) >= FEWEST_DECISIONS:
        return rung if round(accuracy_of(outcome) or 0) >= ladder(outcome.game)[rung] else None
    return None


def answer_mistake(profile: Profile, place: tuple[str, int, int], is_right: bool, now: float) -> None:
    """Note a new try at a mistake that is due. `place` is its table, its game's number, and its ply.

    One that was put right stays away for longer, and at last for good. One that was not starts again.
    """
    for mistake in profile.mistakes:
        if (mistake.table, mistake.number, mistake.ply) == place and mistake.due_at <= now:
            profile.mistakes.remove(mistake)
            step = mistake.step + 1 if is_right else 0
            if step < len(DAYS_UNTIL_DUE):
                profile.mistakes.append(replace(mistake, step=step, due_at=_due_at(now, step)))
            return


def answer_puzzle(profile: Profile, game: str, day: date, is_solved: bool) -> None:
    """Count an answer to a day's puzzle in the person's streak. Only the first answer of a day counts."""
    last = profile.streaks.get(game, Streak())
    if str(day) <= last.day:
        return
    until_yesterday = last.length if last.day == str(day - timedelta(days=1)) else 0
    length = until_yesterday + 1 if is_solved else 0
    profile.streaks[game] = Streak(str(day), length, max(length, last.longest))


def _due_at(since: float, step: int) -> float:
    """Say when a mistake comes back that has been put right `step` times in a row."""
    return since + DAYS_UNTIL_DUE[step] * DAY - DUE_EARLY_SECONDS
