"""The shape of a game: its set-up, its states, and what each seat may see of them."""

from abc import ABC, abstractmethod
from bisect import insort
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from bluffhouse.core import positions
from bluffhouse.core.errors import IllegalMove, Refusal, quoted
from bluffhouse.core.events import CardsShown, ChipsMoved, Event, GameEnded, Moved, RoundBegan, changes
from bluffhouse.core.moves import CHANCE, Move, Played, Seat, move, summary, understand
from bluffhouse.core.settings import checked, difference, is_whole, shown
from bluffhouse.locales import Message, message

if TYPE_CHECKING:  # Defaults come with Python 3.13. With them, a bare `Game` is a game of any kind.
    from random import Random

    import typing_extensions as later
    from _typeshed import DataclassInstance

    RulesT = later.TypeVar("RulesT", bound=DataclassInstance, default=DataclassInstance, covariant=True)
    GameT = later.TypeVar("GameT", bound="Game", default="Game", covariant=True)
    ResultT = later.TypeVar("ResultT", bound="Result", default="Result", covariant=True)
else:
    RulesT, GameT, ResultT = map(TypeVar, ("RulesT", "GameT", "ResultT"))
T = TypeVar("T")

_new, _set = object.__new__, object.__setattr__


@cache
def _played(seat: Seat, move: Move) -> Played:
    """There are few of them, and finding one is quicker than making it."""
    return Played(int(seat), move)


@cache
def _masked(played: Played) -> Played:
    return Played(played.seat, played.move.masked())


@dataclass(frozen=True)
class Game(ABC, Generic[RulesT]):
    """A game, for a number of players and under house rules."""

    players: int
    rules: RulesT

    name: ClassVar[str]
    player_counts: ClassVar[range]
    rules_type: ClassVar[type]
    verbs: ClassVar[tuple[str, ...]]  # An example of each kind of move.
    presets: ClassVar[Mapping[str, Mapping[str, object]]] = {}
    claims: ClassVar[Mapping[str, range]] = {}  # Table talk with a number in it, such as `played 1`.

    @classmethod
    def configure(cls, players: int, house_rules: Mapping[str, object]) -> Self:
        return cls(players, cls.rules_type(**checked(cls.rules_type, house_rules)))

    @property
    def seats(self) -> range:
        return range(self.players)

    def spell_out(self) -> dict[str, object]:
        """The rules in the form that `load` takes."""
        return asdict(self.rules)

    @property
    def house_rules(self) -> dict[str, object]:
        """How this game's rules differ from the defaults."""
        return difference(self.spell_out(), type(self)(self.players, self.rules_type()).spell_out())

    def forecast(self, view: "View") -> object:
        """For a board that looks ahead: what the rules would make of this round, as far as a view shows."""
        return None

    @abstractmethod
    def start(self) -> "State": ...

    def start_at(self, position: str | None) -> "State":
        """The usual start, or else the round that a position begins."""
        if position is None:
            return self.start()
        parsed = positions.parse(position)
        if (parsed.game, len(parsed.seats)) != (self.name, self.players):
            found = {"found": quoted(parsed.game), "seats": len(parsed.seats)}
            raise Refusal(message("position.table", game=self.name, players=self.players, **found))
        state = self._state_at(parsed)
        return state._but(origin=state.position)

    def _state_at(self, position: positions.Position) -> "State":
        """It refuses one that is impossible."""
        raise Refusal(message("position.none", game=self.name))

    def _position_of(self, state: Any) -> positions.Position | None:
        return None


@dataclass(frozen=True, kw_only=True)
class Result(ABC):
    """What a round revealed. All of it is public."""

    round: int
    moves: int  # The length of the history at that moment.
    points: tuple[int, ...]

    @abstractmethod
    def story(self) -> list[Message]:
        """Why the chips moved."""


@dataclass(frozen=True, kw_only=True)
class View(ABC, Generic[GameT, ResultT]):
    """All that one seat may know. A spectator's `seat` is None."""

    game: GameT
    seat: Seat | None
    to_move: tuple[Seat, ...]
    legal_moves: tuple[Move, ...]
    round: int
    leader: Seat
    points: tuple[int, ...]
    pot: int
    is_over: bool
    winners: tuple[Seat, ...]
    history: tuple[Played, ...]
    last_round: ResultT | None
    origin: str | None = field(default=None, compare=False)

    @classmethod
    def _of(cls, shared: dict[str, object], **own: object) -> Self:
        """The constructor, several times as fast."""
        view = _new(cls)
        shared.update(own)
        _set(view, "__dict__", shared)
        return view

    @abstractmethod
    def sheet(self) -> "Sheet":
        """The table in words, for a terminal."""

    def sample_state(self, source: "Random | None" = None) -> "State":
        """A state that gives this very view, with the cards that it cannot see drawn at random."""
        from random import Random

        from bluffhouse.core import imagine

        return imagine.sample(self, source or Random())

    def warning(self, move: str) -> Message | None:
        """What to tell a player before a move that cannot be taken back."""
        return None

    def _events(self, played: Played, after: Self) -> Iterator[Event]:
        """What follows from a move, up to the end of its round. A game can say more than this."""
        result = None if after.last_round is self.last_round else after.last_round
        if result:
            yield CardsShown(result.round)
        if (points := (result or after).points) != self.points:
            yield ChipsMoved(changes(self.points, points))

    def _opening(self) -> Iterator[Event]:
        """What has happened without a decision in a round that has just begun."""
        if self.last_round and self.points != self.last_round.points:
            yield ChipsMoved(changes(self.last_round.points, self.points))


@dataclass(frozen=True)
class Sheet:
    facts: list[Message]
    columns: dict[str, list[str | Message]]  # By the key of its heading, a cell for each seat.
    notes: Sequence[Message] = ()


@dataclass(frozen=True, kw_only=True)
class State(ABC, Generic[GameT, ResultT]):
    """A moment in a game, secrets included. `legal_moves` alone decides what may be played."""

    game: GameT
    to_move: tuple[Seat, ...]
    points: tuple[int, ...]
    pot: int = 0
    round: int = 0
    leader: Seat = 0
    winners: tuple[Seat, ...] = ()
    history: tuple[Played, ...] = ()
    hidden: range = range(0)  # Where the history has moves that lie face down.
    settled: int = 0  # How much of the history belongs to finished rounds.
    last_round: ResultT | None = None
    origin: str | None = field(default=None, compare=False)  # The position from which the history goes on.
    phase: str

    secret_phases: ClassVar[tuple[str, ...]] = ()  # In these, moves are made face down and all at once.

    @property
    def is_over(self) -> bool:
        return not self.to_move

    @property
    def begins_round(self) -> bool:
        return self.round > 0 and self.settled == len(self.history) and not self.is_over

    @property
    def position(self) -> str | None:
        """One line of text at the start of a round, which `game.start` takes."""
        found = self.game._position_of(self) if self.begins_round else None
        return None if found is None else str(found)

    def is_out(self, seat: Seat) -> bool:
        """Whether the game goes on without a seat."""
        return False

    def legal_moves(self, seat: Seat) -> tuple[Move, ...]:
        return self._choices(seat) if seat in self.to_move else ()

    def chance_outcomes(self) -> list[tuple[Move, float]]:
        return []

    def play(self, seat: Seat, move: str) -> Self:
        if not (type(move) is Move and seat in self.to_move and move in self._choices(seat)):
            move = self.understand(seat, move)
        seat, move = played = _played(seat, move)
        if self.phase in self.secret_phases:
            return self._laying(played)._after(seat, move)
        return self._but(history=self.history + (played,))._after(seat, move)  # noqa: RUF005 (quicker)

    def step(self, seat: Seat, move: str, watcher: Seat | None = None) -> tuple[Self, list[Event]]:
        """`play`, with what a seat or a spectator sees happen."""
        before, after = self.view(watcher), (state := self.play(seat, move)).view(watcher)
        played = next(played for played in reversed(after.history) if played.seat == seat)
        events = [Moved(*played), *before._events(played, after)]
        if after.is_over:
            events.append(GameEnded(after.winners))
        elif after.round != before.round:
            events += [RoundBegan(after.round), *after._opening()]
        return state, events

    def holder(self, index: int) -> Seat:
        """Who may see a hidden move of the history. A game that deals cards names the seat that got one."""
        return self.history[index].seat

    @abstractmethod
    def view(self, seat: Seat | None) -> View[GameT, ResultT]: ...

    @abstractmethod
    def _choices(self, seat: Seat) -> tuple[Move, ...]:
        """The moves of a seat that owes one."""

    @abstractmethod
    def _after(self, seat: Seat, move: Move) -> Self:
        """The state after a legal move, and after all that follows from it without a decision."""

    @abstractmethod
    def _objection(self, seat: Seat, move: Move) -> Message:
        """The rule that forbids a move."""

    def _but(self, **changed: object) -> Self:
        """`dataclasses.replace`, several times as fast."""
        state = _new(type(self))
        _set(state, "__dict__", {**self.__dict__, **changed})
        return state

    def _ending(self, winners: tuple[Seat, ...]) -> Self:
        return self._but(to_move=(), winners=winners, settled=len(self.history))

    def _laying(self, played: Played) -> Self:
        """Face-down moves stand in seat order, so that no state or view tells who was quicker."""
        history = list(self.history)
        start = len(history) - len(self.hidden)
        insort(history, played, start)
        return self._but(history=tuple(history), hidden=range(start, len(history)))

    def _seen_by(self, seat: Seat | None) -> dict[str, Any]:
        """The fields that every view has."""
        if seat is not None:
            if not (type(seat) is int or is_whole(seat)) or not 0 <= seat < self.game.players:
                raise Refusal(message("error.seat", value=shown(seat), last=self.game.players - 1))
            seat = int(seat)
        history = self.history
        if hidden := self.hidden:
            seen = [history[at] if self.holder(at) == seat else _masked(history[at]) for at in hidden]
            history = history[: hidden.start] + tuple(seen) + history[hidden.stop :]
        return {
            "game": self.game,
            "seat": seat,
            "to_move": self.to_move,
            "legal_moves": self._choices(seat) if seat in self.to_move else (),
            "round": self.round,
            "leader": self.leader,
            "points": self.points,
            "pot": self.pot,
            "is_over": not self.to_move,
            "winners": self.winners,
            "history": history,
            "last_round": self.last_round,
            "origin": self.origin,
        }

    def understand(self, seat: Seat, typed: str) -> Move:
        """The legal move that was meant, however it was typed; or else the reason why there is none."""
        if self.is_over:
            raise IllegalMove(message("illegal.over"))
        if seat not in self.to_move:
            if self.to_move == (CHANCE,):
                outcomes = summary(self.legal_moves(CHANCE))
                raise IllegalMove(message("illegal.chance", game=self.game.name, legal=outcomes))
            raise IllegalMove(message("illegal.turn", seats=self.to_move))
        if typed in (legal := self.legal_moves(seat)):
            return legal[legal.index(typed)]
        examples = {each.verb: each for each in map(move, self.game.verbs)}
        if (meant := understand(str(typed), examples)) is None:
            rule = message("illegal.notation", typed=quoted(typed))
        else:
            for candidate in legal:
                if (candidate.verb, candidate.numbers) == (meant.verb, meant.numbers):
                    return candidate
            example = examples[meant.verb]
            given, wanted = len(meant.numbers), len(example.numbers)
            well_formed = given == wanted or (given > 0 and wanted > 1)
            rule = self._objection(seat, meant) if well_formed else message("illegal.form", example=example)
        raise IllegalMove(message("illegal.move", rule=rule, legal=summary(legal)))


def put(values: tuple[T, ...], seat: Seat, value: T) -> tuple[T, ...]:
    """The values by seat, with one replaced."""
    changed = list(values)
    changed[seat] = value
    return tuple(changed)


def without(values: Sequence[int], gone: int | None) -> tuple[int, ...]:
    """A hand less a card, or seats less a seat."""
    rest = list(values)
    if gone in rest:
        rest.remove(gone)
    return tuple(rest)
