"""The ladder: a row of bots, each of which a person passes by beating it with enough accuracy."""

from bluffhouse.coach.review import accuracy
from bluffhouse.coach.teacher import TEACHER
from bluffhouse.server.profiles.results import Outcome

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


def accuracy_wanted(game: str) -> dict[str, int]:
    """Give the accuracy that each rung of a game's ladder takes, by bot. A game without a coach has none."""
    teacher = TEACHER.get(game)
    if teacher is None:
        return {}
    return {bot: round(teacher.par + share * (100 - teacher.par)) for bot, share in LADDER.items()}


def accuracy_of(outcome: Outcome) -> float | None:
    """Give a person's accuracy in a game, from 0 to 100, or None if no decision of it has been marked."""
    return accuracy([mark.loss for mark in outcome.marks or ()])


def rung_tried(outcome: Outcome) -> str | None:
    """Name the rung at which a game was a try: it was rated, and every rival was that rung's bot."""
    bot, *others = {each.bot for seat, each in enumerate(outcome.players) if seat != outcome.seat}
    return bot if bot in accuracy_wanted(outcome.game) and not others and not outcome.unrated else None


def rung_passed(outcome: Outcome) -> str | None:
    """Name the rung that a game passed, if it was won with enough real choices and enough accuracy."""
    rung = rung_tried(outcome)
    if rung and outcome.players[outcome.seat].won and len(outcome.marks or ()) >= FEWEST_DECISIONS:
        return rung if round(accuracy_of(outcome) or 0) >= accuracy_wanted(outcome.game)[rung] else None
    return None
