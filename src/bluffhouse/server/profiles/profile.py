"""What is kept of a person. A profile and an outcome are stored as JSON, so a new field needs a default."""

from dataclasses import dataclass, field

from bluffhouse.coach.review import Mark
from bluffhouse.core import Seat
from bluffhouse.server.profiles.ratings import Rating
from bluffhouse.server.tables.table import Unrated


@dataclass(frozen=True)
class Score:
    """Against another person."""

    name: str
    games: int = 0
    wins: int = 0
    losses: int = 0  # The games that they won.

    def __add__(self, later: "Score") -> "Score":
        return Score(later.name, self.games + later.games, self.wins + later.wins, self.losses + later.losses)


@dataclass(frozen=True, order=True)
class Streak:
    """Of daily puzzles that were solved at the first try."""

    day: str = ""  # Of the last that was tried.
    length: int = 0
    longest: int = 0


@dataclass(frozen=True)
class Mistake:
    table: str
    number: int
    seat: Seat
    ply: int
    game: str
    due_at: float
    step: int = 0  # How often in a row it has been put right.


@dataclass
class Profile:
    name: str = ""
    portrait: str = ""
    ratings: dict[str, Rating] = field(default_factory=dict)  # By game, as are the next two.
    rungs: dict[str, list[str]] = field(default_factory=dict)  # The bots of those that are passed.
    streaks: dict[str, Streak] = field(default_factory=dict)
    scores: dict[str, Score] = field(default_factory=dict)  # By the other's profile.
    mistakes: list[Mistake] = field(default_factory=list)

    def rating(self, game: str) -> Rating:
        return self.ratings.get(game, Rating())

    def add_score(self, other: str, score: Score) -> None:
        self.scores[other] = self.scores.pop(other, Score("")) + score

    def absorb(self, other: "Profile") -> None:
        """The same person's, from another device. Of two ratings, the one from more games stands."""
        self.name = self.name or other.name
        for game, rating in other.ratings.items():
            self.ratings[game] = max(self.rating(game), rating, key=lambda each: each.games)
        for game, rungs in other.rungs.items():
            self.rungs[game] = sorted({*self.rungs.get(game, ()), *rungs})
        for game, streak in other.streaks.items():
            self.streaks[game] = max(self.streaks.get(game, streak), streak)
        for each in other.scores.items():
            self.add_score(*each)
        self.mistakes += [each for each in other.mistakes if each not in self.mistakes]


@dataclass(frozen=True)
class Entrant:
    name: str
    bot: str | None
    portrait: str | None
    won: bool
    resigned: bool = False


@dataclass
class Outcome:
    """One person's result in one game."""

    table: str
    number: int
    game: str
    ended_at: float
    seat: Seat
    players: list[Entrant]
    unrated: Unrated | None
    rating: Rating | None = None  # After the game.
    change: float = 0
    marks: list[Mark] | None = None  # None until the coach has been through the game.
