"""What the coach needs to know about a game, beyond its solution."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Protocol

from bluffhouse import solver
from bluffhouse.core import Game, Message, Move, Played, Seat, State, View, message, move

if TYPE_CHECKING:
    from bluffhouse.solver.model import Advice


@dataclass(frozen=True)
class Picture:
    """The chance of each card or sum."""

    title: Message
    odds: dict[int, float]


@dataclass(frozen=True)
class Tell:
    """A choice that the solver mixes. Over many of them, leaning one way makes a player predictable."""

    kind: str
    expected: float
    did: bool


@dataclass(frozen=True)
class Theme:
    """A kind of decision to practise."""

    fits: Callable[[Any], bool]
    rule_of_thumb: Callable[[Any], Sequence[Move]]  # The moves that follow it.
    players: int
    urge: str | None = None  # A move that self-play always makes when it can, so that such positions arise.


class Teacher(Protocol):
    THEMES: dict[str, Theme]

    def reasons(self, view: Any, move: Move, best: Move) -> list[Message]: ...

    def pictures(self, view: Any, move: Move) -> list[Picture]: ...

    def leanings(self, view: Any) -> Mapping[str, Sequence[Move]]:
        """For each kind of tell that this decision can show, the moves that show it."""

    def is_bluff(self, view: Any, move: Move, result: Any) -> bool:
        """Whether a move was a bluff that came off, given how the round ended."""


def advise(view: View) -> "Advice":
    return solver.load(view.game).advise(view)


def imagine(view: View, cards: Mapping[Seat, int] | None = None) -> State:
    """A state that looks like the view. Its hidden cards are those given, or else any that are legal."""
    hidden = next(
        (at for at, (_, made) in enumerate(view.history) if made == made.masked()), len(view.history)
    )
    state = _after(view.game, view.history[:hidden])
    for seat, made in view.history[hidden:]:
        if made == made.masked():
            made = move(made.verb, cards[seat]) if cards and seat in cards else state.legal_moves(seat)[0]
        state = state.play(seat, made)
    return state


@lru_cache(maxsize=8)
def _after(game: Game, history: tuple[Played, ...]) -> State:
    state = game.start()
    for seat, made in history:
        state = state.play(seat, made)
    return state


def label(view: View, made: Move) -> Message:
    """A move in the reader's words."""
    return message(f"{view.game.name}.option.{made.verb}", n=sum(made.numbers), faces=made.partition(" ")[2])


def percent(chance: float) -> int:
    return round(100 * chance)
