"""Answers to the daily puzzle, and the streaks that follow from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta


@dataclass(frozen=True, order=True)
class PuzzleAnswer:
    """A person's first answer to one day's puzzle. Of two answers for a day, the earlier sorts first."""

    game: str
    day: str  # As in 2026-12-31.
    answered_at: float
    is_right: bool


@dataclass(frozen=True)
class Streak:
    """The days in a row on which a person solved a game's daily puzzle at the first try."""

    day: str = ""  # That of the last puzzle that was tried.
    length: int = 0  # Up to that day.
    longest: int = 0


def streaks_of(answers: Iterable[PuzzleAnswer]) -> dict[str, Streak]:
    """Work out a person's streak in each game, from one answer for each game and day."""
    streaks: dict[str, Streak] = {}
    for answer in sorted(answers):
        last = streaks.get(answer.game, Streak())
        yesterday = str(date.fromisoformat(answer.day) - timedelta(days=1))
        until_yesterday = last.length if last.day == yesterday else 0
        length = until_yesterday + 1 if answer.is_right else 0
        streaks[answer.game] = Streak(answer.day, length, max(length, last.longest))
    return streaks
