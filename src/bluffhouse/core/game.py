"""The base classes of every game: its set-up, its states, and what each seat may see of them."""

from abc import ABC, abstractmethod
from bisect import insort
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from bluffhouse.core import positions
from bluffhouse.core.errors import IllegalMove, Refusal, quoted
from bluffhouse.core.events import CardsShown, ChipsMoved, Event, GameEnded, Moved, RoundBegan, changes
from bluffhouse.core.moves import CHANCE, Move, Played, Seat, draw, move, summary, understand
from bluffhouse.core.settings import checked, difference, is_whole, shown
from bluffhouse.locales import Message, message

if TYPE_CHECKING:  # Defaults come with Python 3.13. With them, a bare `Game` is a game of any kind.
    from random import Random

    import typing_extensions
    from _typeshed import DataclassInstance

    RulesT = typing_extensions.TypeVar(
        "RulesT", bound=DataclassInstance, default=DataclassInstance, covariant=True
    )
    GameT = typing_extensions.TypeVar("GameT", bound="Game", default="Game", covariant=True)
    ResultT = typing_extensions.TypeVar("ResultT", bound="Result", default="Result", covariant=True)
else:
    RulesT, GameT, ResultT = map(TypeVar, ("RulesT", "GameT", "ResultT"))
T = TypeVar("T")

# Frozen dataclasses are slow to construct, so states and views are made with these.
_new_object, _set_attribute = object.__new__, object.__setattr__
_recent_replays: "deque[State]" = deque(maxlen=128)


@cache
def _interned(seat: Seat, move: Move) -> Played:
    """Return the one shared entry of a history for this seat and move, which is quicker than a new one."""
    return Played(int(seat), move)


@cache
def _masked(played: Played) -> Played:
    """Return an entry of the history as the other seats see it while it lies face down."""
    return Played(played.seat, played.move.masked())


@dataclass(frozen=True)
class Game(ABC, Generic[RulesT]):
    """A game, for a number of players and under house rules. It holds nothing of any play."""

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
        """Return this game for a number of players, after checking the house rules that are given."""
        return cls(players, cls.rules_type(**checked(cls.rules_type, house_rules)))

    @property
    def seats(self) -> range:
        """The numbers of the seats, from 0."""
        return range(self.players)

    def spell_out(self) -> dict[str, object]:
        """Return every rule with its value, defaults too, in the form that `load` takes."""
        return asdict(self.rules)

    @property
    def house_rules(self) -> dict[str, object]:
        """The rules of this game that differ from the defaults, in the form that `load` takes."""
        return difference(self.spell_out(), type(self)(self.players, self.rules_type()).spell_out())

    def forecast(self, view: "View") -> object:
        """Return what the page may show of how this round could end, as far as a view can tell."""
        return None

    @abstractmethod
    def start(self) -> "State":
        """Return the first state of a new game."""

    def start_at(self, position: str | None) -> "State":
        """Return the state at the start of the round that a position describes, or else the usual start."""
        if position is None:
            return self.start()
        parsed = positions.parse(position)
        if (parsed.game, len(parsed.seats)) != (self.name, self.players):
            found = {"found": quoted(parsed.game), "seats": len(parsed.seats)}
            raise Refusal(message("position.table", game=self.name, players=self.players, **found))
        state = self._state_at(parsed)
        return state._but(origin=state.position)

    def _state_at(self, position: positions.Position) -> "State":
        """Return the state for a parsed position of this game, and refuse one that is impossible."""
        raise Refusal(message("position.none", game=self.name))

    def _position_of(self, state: Any) -> positions.Position | None:
        """Return the position of a state at the start of a round, if this game has positions."""
        return None


@dataclass(frozen=True, kw_only=True)
class Result(ABC):
    """What the end of a round revealed. All of it is public."""

    round: int
    moves: int  # The length of the history at that moment.
    points: tuple[int, ...]

    @abstractmethod
    def story(self) -> list[Message]:
        """Return the sentences that tell how the round ended, and why the chips moved."""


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
        """Build a view from the fields of `State._seen_by` and the game's own, but quicker than `cls()`."""
        view = _new_object(cls)
        shared.update(own)
        _set_attribute(view, "__dict__", shared)
        return view

    @abstractmethod
    def sheet(self) -> "Sheet":
        """Return the table in words, as the terminal prints it."""

    def sample_state(self, source: "Random | None" = None) -> "State":
        """Return a state that gives this very view, with the cards that it cannot see drawn at random.

        A face-down move is drawn evenly from the legal ones, and a hidden deal by its odds. A draw that
        clashes with a card in sight is thrown away, which is rejection sampling.
        """
        from random import Random

        source = source or Random()
        first_hidden = self.first_hidden()
        start = self.replay(first_hidden)
        while True:
            state = start
            for seat, made in self.history[first_hidden:]:
                if made == made.masked() and seat == CHANCE:
                    made = draw(dict(state.chance_outcomes()), source)
                elif made == made.masked():
                    made = draw(dict.fromkeys(state.legal_moves(seat), 1.0), source)
                elif made not in state.legal_moves(seat):
                    break
                state = state.play(seat, made)
            else:
                return state

    def first_hidden(self) -> int:
        """Return the index of the first move of the history that this view cannot see, or else its length."""
        for index in range(self.last_round.moves if self.last_round else 0, len(self.history)):
            made = self.history[index].move
            if made == made.masked():
                return index
        return len(self.history)

    def replay(self, moves: int) -> "State":
        """Return the state after the first `moves` moves of the history, none of which may be hidden.

        It goes on from an earlier answer, or a review would replay the whole game at each decision.
        """
        history = self.history[:moves]
        for state in reversed(_recent_replays):
            is_earlier = state.origin == self.origin and history[: len(state.history)] == state.history
            if is_earlier and state.game == self.game:
                break
        else:
            state = self.game.start_at(self.origin)
        if len(state.history) < len(history):
            for seat, made in history[len(state.history) :]:
                state = state.play(seat, made)
            _recent_replays.append(state)
        return state

    def warning(self, move: str) -> Message | None:
        """Return what to tell a player before they make this move, if it cannot be taken back."""
        return None

    def _events(self, played: Played, after: Self) -> Iterator[Event]:
        """Yield the events that a move caused, up to the end of its round, given the view after it."""
        result = None if after.last_round is self.last_round else after.last_round
        if result:
            yield CardsShown(result.round)
        points = result.points if result else after.points
        if points != self.points:
            yield ChipsMoved(changes(self.points, points))

    def _opening(self) -> Iterator[Event]:
        """Yield the events that open this view's round before anyone decides, such as paying antes."""
        if self.last_round and self.points != self.last_round.points:
            yield ChipsMoved(changes(self.last_round.points, self.points))


@dataclass(frozen=True)
class Sheet:
    """A view in words, for a terminal: a line of facts, a table with a row for each seat, and notes."""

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
        """Whether the game has ended."""
        return not self.to_move

    @property
    def begins_round(self) -> bool:
        """Whether a round has just begun, and nobody has moved in it yet."""
        return self.round > 0 and self.settled == len(self.history) and not self.is_over

    @property
    def position(self) -> str | None:
        """At the start of a round, the table as the line of text that `game.start` takes. Else None."""
        found = self.game._position_of(self) if self.begins_round else None
        return None if found is None else str(found)

    def is_out(self, seat: Seat) -> bool:
        """Whether a seat has been knocked out, and the game goes on without it."""
        return False

    def standing(self, seat: Seat) -> tuple[int, ...]:
        """How well a seat is placed, to compare it with others: the greater, the better."""
        return (self.points[seat],)

    def won_by(self, winners: tuple[Seat, ...]) -> Self:
        """End the game where it is, with these winners. No card is turned up."""
        return self._but(to_move=(), winners=winners)

    def legal_moves(self, seat: Seat) -> tuple[Move, ...]:
        """Return the moves that a seat may make now. There are none unless it is to move."""
        return self._choices(seat) if seat in self.to_move else ()

    def chance_outcomes(self) -> list[tuple[Move, float]]:
        """Return each move that chance can make now, such as a roll, with its probability."""
        return []

    def play(self, seat: Seat, move: str) -> Self:
        """Return the state after a seat's move, which may be as a person typed it, or raise `IllegalMove`."""
        if not (type(move) is Move and seat in self.to_move and move in self._choices(seat)):
            move = self.understand(seat, move)
        played = _interned(seat, move)
        seat, move = played
        if self.phase in self.secret_phases:
            return self._with_face_down(played)._after(seat, move)
        return self._but(history=self.history + (played,))._after(seat, move)  # noqa: RUF005 (quicker)

    def step(self, seat: Seat, move: str, watcher: Seat | None = None) -> tuple[Self, list[Event]]:
        """Play a move, and return the new state with the events that `watcher` sees. None is a spectator."""
        state = self.play(seat, move)
        before, after = self.view(watcher), state.view(watcher)
        played = next(played for played in reversed(after.history) if played.seat == seat)
        events = [Moved(*played), *before._events(played, after)]
        if after.is_over:
            events.append(GameEnded(after.winners))
        elif after.round != before.round:
            events += [RoundBegan(after.round), *after._opening()]
        return state, events

    def holder(self, index: int) -> Seat:
        """Return the seat that may see the hidden move at this index of the history.

        That is the seat that made it. A game that deals cards names the seat that got the card.
        """
        return self.history[index].seat

    @abstractmethod
    def view(self, seat: Seat | None) -> View[GameT, ResultT]:
        """Return all that a seat may know of this state, or a spectator if `seat` is None."""

    @abstractmethod
    def _choices(self, seat: Seat) -> tuple[Move, ...]:
        """Return the legal moves of a seat that is to move."""

    @abstractmethod
    def _after(self, seat: Seat, move: Move) -> Self:
        """Return the state after a legal move, and after all that follows from it without a decision."""

    @abstractmethod
    def _objection(self, seat: Seat, move: Move) -> Message:
        """Return the reason why a well-formed move is illegal: the rule that forbids it."""

    def _but(self, **changed: object) -> Self:
        """Return a copy of this state with some fields changed, as `dataclasses.replace` does but quicker."""
        state = _new_object(type(self))
        _set_attribute(state, "__dict__", {**self.__dict__, **changed})
        return state

    def _ending(self, winners: tuple[Seat, ...]) -> Self:
        """Return this state as the end of the game, won by these seats."""
        return self._but(to_move=(), winners=winners, settled=len(self.history))

    def _with_face_down(self, played: Played) -> Self:
        """Return this state with a face-down move added to its history.

        Such moves stand in seat order, so that no state or view tells who was quicker.
        """
        history = list(self.history)
        start = len(history) - len(self.hidden)
        insort(history, played, start)
        return self._but(history=tuple(history), hidden=range(start, len(history)))

    def _seen_by(self, seat: Seat | None) -> dict[str, Any]:
        """Return the fields that every view has, for one seat, with the others' face-down moves masked."""
        if seat is not None:
            if not (type(seat) is int or is_whole(seat)) or not 0 <= seat < self.game.players:
                raise Refusal(message("error.seat", value=shown(seat), last=self.game.players - 1))
            seat = int(seat)
        history = self.history
        hidden = self.hidden
        if hidden:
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
        """Return the legal move that a seat meant, however it was typed, or raise `IllegalMove`."""
        if self.is_over:
            raise IllegalMove(message("illegal.over"))
        if seat not in self.to_move:
            if self.to_move == (CHANCE,):
                outcomes = summary(self.legal_moves(CHANCE))
                raise IllegalMove(message("illegal.chance", game=self.game.name, legal=outcomes))
            raise IllegalMove(message("illegal.turn", seats=self.to_move))
        legal = self.legal_moves(seat)
        if typed in legal:
            return legal[legal.index(typed)]
        examples = {each.verb: each for each in map(move, self.game.verbs)}
        meant = understand(str(typed), examples)
        if meant is None:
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
    """Return a copy of a tuple of values by seat, with one seat's value replaced."""
    changed = list(values)
    changed[seat] = value
    return tuple(changed)


def without(values: Sequence[int], gone: int | None) -> tuple[int, ...]:
    """Return the values with one of them taken out, if it is there: a hand less a card, for example."""
    rest = list(values)
    if gone in rest:
        rest.remove(gone)
    return tuple(rest)
