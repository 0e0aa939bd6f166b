"""The cheat sheet of each table: its lessons in order, each with what it was measured to gain."""

from typing import TypedDict

from bluffhouse.bots import lessons
from bluffhouse.core import Game, games


class Gain(TypedDict):
    """How many more games of 100 a lesson wins among one kind of rival."""

    rivals: str
    gain: float
    margin: float  # Of the 95% interval.


class Tip(TypedDict):
    """One lesson on a cheat sheet, with its gain among each kind of rival against whom it holds."""

    lesson: str
    gains: list[Gain]


def sheet(game: Game) -> list[Tip]:
    """Return the lessons that hold in a game, in the order in which to apply them."""
    tips = []
    for lesson in lessons.of(game):
        if lesson.holds_in(game):
            measured = {
                rivals: lesson.gain(game.players, rivals) for rivals in lesson.holds_among(game.players)
            }
            gains = [Gain(rivals=who, gain=it.mean, margin=it.margin) for who, it in measured.items() if it]
            tips.append(Tip(lesson=lesson.name, gains=gains))
    return tips


def shipped(game: str) -> dict[str, list[Tip]]:
    """Return a game's cheat sheets for its default rules, by the number of players."""
    lessons.LESSONS.check(game)
    return {str(players): sheet(games.load(game, players)) for players in games.find(game).player_counts}
