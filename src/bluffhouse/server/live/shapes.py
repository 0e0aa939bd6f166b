"""What a socket is sent, declared once. The page's types are generated from these."""

from typing import Literal, TypedDict

from bluffhouse.core import Move, Seat, View
from bluffhouse.core.events import Event
from bluffhouse.server.tables.table import Remark, Unrated


class Player(TypedDict):
    id: int
    name: str
    bot: str | None
    ready: bool
    stand_in: bool
    seconds_left: int | None
    wins: int
    hints: bool
    colour: int | None
    hurried: bool
    failures: int
    portrait: str
    resigned: bool


class OwnPart(TypedDict):
    type: Literal["table"]
    seat: Seat | None
    me: int | None
    invite: str | None
    to_move: tuple[Seat, ...]
    legal_moves: tuple[Move, ...]
    view: View


class PublicPart(TypedDict):
    version: int
    status: Literal["waiting", "playing", "over"]
    turn: int
    points: tuple[int, ...]
    pot: int
    is_over: bool
    winners: tuple[Seat, ...]
    players: list[Player]
    seats: tuple[int | None, ...]
    games: int
    leader: int | Literal["lots"]
    clock: float | None
    grace: float
    unrated: Unrated | None
    pace: float
    skip: bool
    chat: bool
    talk: list[Remark]
    paused: bool
    reveal_seconds: float
    events: tuple[list[Event], ...]


class TableFrame(OwnPart, PublicPart):
    pass


class Presence(TypedDict):
    type: Literal["presence"]
    here: list[int]
    compiling: bool
