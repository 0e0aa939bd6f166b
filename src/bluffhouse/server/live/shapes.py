"""What a socket is sent, declared once.

`docs/research/http.md` explains the keys. The page's types are made from these.
"""

from typing import Literal, TypedDict

from bluffhouse.core import Move, Seat, View
from bluffhouse.core.events import Event
from bluffhouse.server.tables.table import BotFault, Remark, UnratedReason


class Player(TypedDict):
    """What everyone may know of a person or a bot at a table."""

    id: int
    name: str
    bot: str | None
    ready: bool
    stand_in: bool
    seconds_left: int | None
    wins: int
    hints: bool
    had_help: bool
    colour: int
    hurried: bool
    failures: int
    replaced: BotFault | None
    portrait: str
    resigned: bool
    stand_in_played: bool
    shut_out: bool


class AgreedPause(TypedDict):
    """A pause that somebody has asked for, or that has begun."""

    has_begun: bool
    wanted_by: tuple[int, ...]
    waiting_for: list[int]
    seconds_left: int | None


class TableFrame(TypedDict):
    """A whole table, as one player or a spectator sees it."""

    type: Literal["table"]
    seat: Seat | None
    me: int | None
    invite: str | None
    to_move: tuple[Seat, ...]
    legal_moves: tuple[Move, ...]
    view: View
    version: int
    status: Literal["waiting", "playing", "over"]
    turn: int
    points: tuple[int, ...]
    pot: int
    is_over: bool
    winners: tuple[Seat, ...]
    places: tuple[int, ...]  # By seat and from 1, once the game is over.
    players: list[Player]
    seats: tuple[int | None, ...]
    games: int
    rules_by_game: dict[str, dict[str, object]]
    leader: int | Literal["lots"]
    clock: float | None
    grace: float
    slow: bool
    stand_in_wait: float
    is_wait_fixed: bool
    unrated: UnratedReason | None
    next_unrated: UnratedReason | None  # Between games, the same for the next one.
    pace: float
    skip: bool
    chat: bool
    talk: list[Remark]
    paused: bool
    agreed_pause: AgreedPause | None
    premove: tuple[str, ...]
    reveal_seconds: float
    events: tuple[list[Event], ...]
    stand_in_moves: tuple[int, ...]
    night: str | None
    next_night: str | None


class Presence(TypedDict):
    """Who has a socket open at a table, and whether the solver is still starting."""

    type: Literal["presence"]
    here: list[int]
    compiling: bool
