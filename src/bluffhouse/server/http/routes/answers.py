"""The form of each answer that is no frame. The page's types are generated from these."""

from collections.abc import Mapping
from typing import Literal, TypedDict

from bluffhouse.coach.cheat_sheets import Tip
from bluffhouse.coach.judgement import Judgement
from bluffhouse.coach.reading import Reading
from bluffhouse.core import Move, Played, Seat, View
from bluffhouse.core.events import Event
from bluffhouse.server.profiles.profile import Mistake, Outcome, Score, Streak
from bluffhouse.server.profiles.ratings import Rating


class Ok(TypedDict):
    ok: bool


class Error(TypedDict):
    code: str
    params: Mapping[str, object]
    message: str


class Invitation(TypedDict):
    id: str
    invite: str


class Admission(TypedDict):
    seat: Seat | None
    token: str


class HandoverCode(TypedDict):
    code: str


class Identity(TypedDict):
    name: str
    bot: str | None
    portrait: str | None


class Replay(TypedDict):
    record: str
    download: str
    players: list[Identity]
    colours: list[int | None]
    history: tuple[Played, ...]
    steps: list[View]  # A spectator's, at the start and after each move. They leave out the history.
    events: list[list[Event]]  # By step.


class ReviewProgress(TypedDict):
    type: Literal["start", "waiting"]
    rounds: list[int]
    compiling: bool


class Position(TypedDict):
    """A decision to make: the one that `seat` has after the first `ply` moves of a record."""

    record: str
    ply: int
    seat: Seat


class Question(TypedDict):
    view: View


class Verdict(TypedDict):
    judgement: Judgement
    record: str | None  # It goes on from the move, unless that ends the game.


class Hint(TypedDict):
    win: float
    advice: Judgement | None


class Reads(TypedDict):
    readings: list[Reading]
    claims: dict[Seat, tuple[int, int]]  # The false ones, and all.


class Opening(TypedDict):
    game: str
    players: int
    rules: dict[str, object]
    position: str | None
    moves: list[Move]
    at: int


class Line(TypedDict):
    view: View  # That of whoever moves next.
    before: View  # A spectator's, one move earlier.
    history: list[Played]  # The whole line.
    cards: dict[Seat, int]  # Those that lie face down.
    outcomes: dict[Move, float]
    origin: str | None
    position: str | None


class CheatSheets(TypedDict):
    sheets: dict[str, list[Tip]]  # By the number of players.


class Pad(TypedDict):
    table: View
    closed: View | None
    cards: dict[Seat, int]
    seat: Seat | None
    asked: View
    names: tuple[str, ...]
    record: str
    download: str


class MenuEntry(TypedDict):
    name: str
    bots: list[str]
    players: list[int]
    rules: dict[str, object]
    ranges: dict[str, tuple[int, int]]
    presets: dict[str, Mapping[str, object]]
    host_rules: dict[str, object]
    drills: list[str]
    positions: dict[int, str]  # An example for each number of players.
    anchors: dict[str, float]
    ladder: dict[str, int]  # The accuracy that each rung takes.
    has_poster: bool


class Menu(TypedDict):
    games: list[MenuEntry]
    solver_bots: list[str]
    fewest_decisions: int
    reactions: tuple[str, ...]
    portraits: tuple[str, ...]
    languages: dict[str, str]


class Addresses(TypedDict):
    urls: list[str]
    is_host: bool


class OpenTable(TypedDict):
    id: str
    game: str
    others: list[str]  # The people.
    is_my_turn: bool
    is_left: bool  # It counts as lost for now.


class Device(TypedDict):
    id: str
    label: str | None  # None for a link.
    added_at: float
    is_this: bool


class Overview(TypedDict):
    id: str
    name: str
    portrait: str
    ratings: dict[str, Rating]
    rungs: dict[str, list[str]]
    streaks: dict[str, Streak]
    scores: list[Score]
    mistakes: list[Mistake]  # Those that are due.
    mistakes_to_come: list[str]  # The game of each.
    tables: list[OpenTable]
    devices: list[Device]


class Visit(TypedDict):
    profile: Overview | None


class Keys(TypedDict):
    tokens: list[str]


class Entry(TypedDict):
    outcome: Outcome
    accuracy: float | None
    rung: str | None
    is_passed: bool


class Entries(TypedDict):
    entries: list[Entry]
    has_more: bool
