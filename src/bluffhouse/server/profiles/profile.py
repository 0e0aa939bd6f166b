"""What is kept of a person. A profile and an outcome are stored as JSON, so a new field needs a default."""

from dataclasses import dataclass, field
from typing import Literal

from bluffhouse.coach.review import Mark
from bluffhouse.core import Seat, unknown
from bluffhouse.server.profiles.ratings import Rating
from bluffhouse.server.tables.table import PORTRAITS, UnratedReason


@dataclass(frozen=True)
class Score:
    """How a person has done in all their games with one friend."""

    name: str  # The friend's.
    games: int = 0
    wins: int = 0
    losses: int = 0  # The games that the friend won.

    def __add__(self, later: "Score") -> "Score":
        return Score(later.name, self.games + later.games, self.wins + later.wins, self.losses + later.losses)


@dataclass(frozen=True, order=True)
class Streak:
    """The days in a row on which a person solved the daily puzzle at the first try."""

    day: str = ""  # That of the last puzzle that was tried.
    length: int = 0
    longest: int = 0


@dataclass(frozen=True)
class Mistake:
    """One of a person's worst moves, which comes back as a drill."""

    table: str
    number: int  # Which of the table's games it was made in.
    seat: Seat
    ply: int
    game: str
    due_at: float
    step: int = 0  # How often in a row it has been put right.


@dataclass
class Profile:
    """A person over many evenings. Their results are stored beside it, one `Outcome` for each game."""

    name: str = ""
    portrait: str = ""
    ratings: dict[str, Rating] = field(default_factory=dict)  # By game, as are the next two.
    rungs: dict[str, list[str]] = field(default_factory=dict)  # The bots of the rungs that are passed.
    streaks: dict[str, Streak] = field(default_factory=dict)
    scores: dict[str, Score] = field(default_factory=dict)  # By the friend's profile, the latest last.
    mistakes: list[Mistake] = field(default_factory=list)

    def rating(self, game: str) -> Rating:
        """Give the person's rating in a game, which is a newcomer's until they have played a rated one."""
        return self.ratings.get(game, Rating())

    def change_looks(self, name: str | None, portrait: str | None) -> None:
        """Set the name or the portrait. None keeps what there is."""
        if portrait not in (None, *PORTRAITS):
            raise unknown("portrait", portrait, PORTRAITS)
        self.name, self.portrait = name or self.name, portrait or self.portrait

    def add_score(self, friend: str, score: Score) -> None:
        """Add some games to the score against the friend whose profile has this id."""
        self.scores[friend] = self.scores.pop(friend, Score("")) + score

    def merge(self, other: "Profile") -> None:
        """Take in the same person's profile from another device. The rating from more games stands."""
        self.name = self.name or other.name
        for game, rating in other.ratings.items():
            self.ratings[game] = max(self.rating(game), rating, key=lambda each: each.games)
        for game, rungs in other.rungs.items():
            self.rungs[game] = sorted({*self.rungs.get(game, ()), *rungs})
        for game, streak in other.streaks.items():
            self.streaks[game] = max(self.streaks.get(game, streak), streak)
        for friend, score in other.scores.items():
            self.add_score(friend, score)
        self.mistakes += [each for each in other.mistakes if each not in self.mistakes]


@dataclass(frozen=True)
class Entrant:
    """One seat of a finished game, as the history shows it."""

    name: str
    bot: str | None
    portrait: str | None
    won: bool
    resigned: bool = False
    stand_in_played: bool = False  # A stand-in made most of the seat's moves.


@dataclass
class Outcome:
    """One person's result in one game."""

    table: str
    number: int  # Which of the table's games it was.
    game: str
    ended_at: float
    seat: Seat
    players: list[Entrant]
    unrated: UnratedReason | Literal["stand-in"] | None
    rating: Rating | None = None  # After the game.
    change: float = 0
    marks: list[Mark] | None = None  # None until the coach has been through the game.
