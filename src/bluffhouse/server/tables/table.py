"""A table: who is there, what they play, and how far they are."""

import hashlib
import hmac
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from bluffhouse.core import Game, Seat, State, games
from bluffhouse.core.events import Event
from bluffhouse.records import Record
from bluffhouse.server.tables.denied import Denied

COLOURS = 8
PORTRAITS = ("panda", "cat", "frog", "dog", "rabbit", "bear", "pig", "penguin")  # A bot has its nickname's.
GRACE = 15  # Seconds that a player still has, by default, once the others ask for a stand-in.
Unrated = Literal["old", "continued", "rules", "hints", "shared"]
TOLD = 6  # Moves whose events are kept. Several can reach a page as one change.


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@dataclass(frozen=True)
class Player:
    """A person or a bot. The id lasts the evening, while the seat may change between games."""

    id: int
    name: str
    bot: str | None = None
    tokens: tuple[str, ...] = ()  # Digests, one for each device.
    handover: tuple[str, float] | None = None  # The digest of a code for another device, and its expiry.
    ready: bool = False
    stand_in: bool = False
    deadline: float | None = None
    wins: int = 0
    hints: bool = False
    colour: int | None = None
    device: int | None = None  # The same for those who pass one phone round.
    leaves: str | None = None  # The digest of a token that the handover ends.
    hurried: bool = False  # The others have asked for a stand-in.
    timed_out: bool = False  # The stand-in was not the player's own wish.
    failures: int = 0  # The moves of this game that the stand-in made because the bot failed.
    portrait: str = ""
    resigned: bool = False  # From the latest game, which a stand-in finishes.
    truths: int = 0  # Of the evening's claims about a face-down card.
    lies: int = 0

    def __post_init__(self) -> None:
        if self.colour is None:  # Stored without these.
            vars(self).update(colour=self.id % COLOURS, device=self.id)
        if not self.portrait:
            vars(self).update(portrait=PORTRAITS[self.id % len(PORTRAITS)])


@dataclass(frozen=True)
class Remark:
    id: int
    player: int
    game: int
    round: int
    claim: str | None = None
    text: str | None = None
    about: int | None = None  # The player whose seat the claim names.


class MoveRow(NamedTuple):
    ply: int
    turn: int
    seat: Seat
    player: int | None
    move: str
    aided: bool


@dataclass
class Table:
    """Stored as one JSON document, so a new field needs a default.

    A change works on a shallow copy, which is why every value in here is immutable.
    """

    id: str
    invite: str
    salt: str
    game: str
    rules: dict[str, object]
    seats: tuple[int | None, ...]  # Player ids. None is an open seat.
    players: tuple[Player, ...] = ()
    version: int = 0
    status: Literal["waiting", "playing", "over"] = "waiting"
    wait: bool = False
    leader: int | Literal["lots"] = 0
    clock: float | None = None
    grace: float = GRACE
    pace: float = 0
    skip: bool = False
    chat: bool = True
    talk: tuple[Remark, ...] = ()
    talk_keys: tuple[str, ...] = ()  # Those of the latest remarks, which tell a retry from a new one.
    joined: int = 0  # How many players there have ever been, and so the next id.
    games: int = 0  # How many were started, and so the number of the latest.
    origin: str | None = None  # The position from which the next game starts,
    opening: tuple[tuple[int, str], ...] = ()  # and the moves with which it has already begun.
    turn: int = 0
    bots_at: float = 0  # When the bots may move.
    reveal_seconds: float = 0  # How long the page shows the last round's result.
    shown_at: float = 0  # When that is over.
    dismissed: tuple[Player, ...] = ()  # Kept, so that it can be undone.
    unrated: Unrated | None = "old"  # Why the latest game counts for no rating.

    @property
    def finished(self) -> int:
        """How many games were played to their end."""
        return self.games - (self.status == "playing")

    def next_game(self) -> Game:
        return games.configure(self.game, len(self.seats), self.rules)

    def player(self, player_id: int | None) -> Player:
        for player in self.players:
            if player.id == player_id:
                return player
        raise KeyError(player_id)

    def seat_of(self, player_id: int | None) -> Seat | None:
        return self.seats.index(player_id) if player_id is not None and player_id in self.seats else None

    def seated(self) -> list[Player]:
        return [self.player(player_id) for player_id in self.seats if player_id is not None]

    def check_rated(self) -> None:
        """A game stops being rated once someone has hints, or two people share a device."""
        if self.status == "playing" and not self.unrated:
            people = [player for player in self.seated() if not player.bot]
            if any(person.hints for person in people):
                self.unrated = "hints"
            elif len({person.device for person in people}) < len(people):
                self.unrated = "shared"

    def new_token(self, key: str | None, purpose: str) -> str:
        """A retry with the same key derives the same token, which is never stored."""
        seed = digest(f"{key or secrets.token_hex()}\0{purpose}")
        return hmac.new(self.salt.encode(), seed.encode(), "sha256").hexdigest()

    def named_in(self, record: Record) -> list[Player | None]:
        """By the seats of one of its games: the players who still go by that name."""
        known = {(player.name, player.bot): player for player in self.players}
        return [known.get(identity) for identity in record.players]

    def player_with(self, *tokens: str) -> Player | None:
        for wanted in map(digest, tokens):
            for player in self.players:
                if wanted in player.tokens:
                    return player
        return None

    def holder(self, token: str | None) -> Player:
        if player := self.player_with(token or ""):
            return player
        if any(digest(token or "") in player.tokens for player in self.dismissed):
            raise Denied(401, "token", dismissed=True)
        raise Denied(401, "token")

    def update(self, player: Player, **changes: Any) -> None:
        self.players = tuple(Player(**vars(p) | changes) if p.id == player.id else p for p in self.players)


@dataclass
class LoadedTable:
    """A table with the state of its game, and the moves that are yet to be stored."""

    table: Table
    state: State
    now: Callable[[], float]  # The server's uptime, by which all of the table's times go.
    moves: list[MoveRow] = field(default_factory=list)
    events: tuple[list[Event], ...] = ()  # What a spectator saw of each of the latest moves.
    maker: str = ""  # The client whose share of the solver its bots use. It is never stored.

    def draft(self) -> "LoadedTable":
        return LoadedTable(Table(**vars(self.table)), self.state, self.now, [], self.events, self.maker)

    def begin(self, state: State) -> None:
        self.state, self.events = state, ()

    def play(self, seat: Seat, move: str) -> None:
        self.state, events = self.state.step(seat, move)
        self.events = (*self.events[1 - TOLD :], events)

    def owing(self) -> list[Player]:
        """Who is asked for a move."""
        asked = self.state.to_move if self.table.status == "playing" else ()
        return [self.table.player(self.table.seats[seat]) for seat in asked]

    def people_in(self) -> list[Player]:
        """Those who are still in the game."""
        seated = enumerate(self.table.seated())
        return [p for seat, p in seated if not (p.bot or p.resigned or self.state.is_out(seat))]

    @property
    def is_paused(self) -> bool:
        """Stand-ins do not play on by themselves, unless everyone who is still in has asked them to."""
        if self.table.skip or not any(player.timed_out for player in self.table.players):
            return False
        people = self.people_in()
        return all(person.stand_in for person in people) and any(person.timed_out for person in people)

    @property
    def due_at(self) -> float | None:
        """When something next happens by itself: a bot moves, or a clock runs out."""
        times = [self.table.bots_at if p.bot or p.stand_in else p.deadline for p in self.owing()]
        due = [time for time in times if time is not None]
        return min(due) if due and not self.is_paused else None
