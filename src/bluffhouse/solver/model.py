"""What the solver offers for each game: advice on a view, values of positions, and data to train on."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from bluffhouse.core import Move, Refusal, Seat, State, View
from bluffhouse.core.game import GameT
from bluffhouse.core.playout import Policy
from bluffhouse.solver.jit import Floats
from bluffhouse.solver.network import Network

if TYPE_CHECKING:  # With defaults, a bare `Model` is that of any game.
    import typing_extensions as later

    StateT = later.TypeVar("StateT", bound=State, default=State)
    ViewT = later.TypeVar("ViewT", bound=View, default=View)
else:
    StateT, ViewT = map(TypeVar, ("StateT", "ViewT"))

POINTS_WEIGHT = 0.01
"""The share of a value that is about points. Without it all moves tie once a game is decided."""

Critic = Callable[[Floats], Floats]
"""Turns the solver's win chances into those against one particular bot."""


class TooLarge(Refusal):
    """A best response would have to follow more lines of play than it was allowed."""


@dataclass(frozen=True)
class Advice:
    """The solution at one seat's decision. A value is a chance to win, to within `POINTS_WEIGHT`."""

    mix: dict[Move, float]
    values: dict[Move, float]
    """Of every move that the solver weighed. `Model.value_of` has the other bet sizes."""
    beliefs: dict[Seat, dict[int, float]]
    """The chance of each card that another seat lays, or has laid, face down."""
    gap: float
    """The most that one seat could gain by deviating from the solution that this comes from."""

    @property
    def value(self) -> float:
        return sum(chance * self.values[move] for move, chance in self.mix.items())


class Lesson(NamedTuple):
    """One step of training: solve new positions, then fit the network to the latest ones."""

    positions: int
    remembered: int
    batches: int
    rate: float


class Model(ABC, Generic[GameT, StateT, ViewT]):
    """One game's solver. Its answers depend on the view alone. Use it from one thread at a time."""

    chunk: ClassVar[int]
    """How many positions make a task worth sending to another process."""
    needs_smaller_tables: ClassVar[bool] = False

    def __init__(self, game: GameT, networks: Mapping[int, Network]) -> None:
        self.game, self.networks = game, networks

    @abstractmethod
    def advise(self, view: ViewT) -> Advice:
        """For a view whose seat owes a move."""

    def value_of(self, view: ViewT, move: Move) -> float:
        """The value of any legal move."""
        return self.advise(view).values[move]

    @abstractmethod
    def win_chances(self, view: ViewT) -> Floats:
        """Each seat's chance as the view's round began, by solving that round."""

    @abstractmethod
    def estimate(self, view: ViewT) -> Floats:
        """What the network alone makes of `win_chances`."""

    @abstractmethod
    def gain(self, state: StateT, seat: Seat, policy: Policy, most_nodes: int) -> float:
        """What an exact best response to `policy` gains for the seat, in the round that `state` begins."""

    @abstractmethod
    def exploit(
        self, state: StateT, seat: Seat, policy: Policy, critic: Critic, source: random.Random
    ) -> tuple[StateT, float]:
        """Play that round with the seat responding. Returns the next state, and luck that averages zero."""

    @staticmethod
    @abstractmethod
    def blank(players: int) -> Network:
        """A network of the right shape."""

    @abstractmethod
    def syllabus(self, effort: float) -> list[Lesson]:
        """The lessons of a training run. Their sizes grow in step with `effort`."""

    @abstractmethod
    def examples(self, lesson: int, count: int, source: np.random.Generator) -> tuple[Floats, Floats]:
        """Features and solved values of `count` positions, for the lesson with this index."""


def shares(view: View) -> Floats:
    """Each seat's share of the win, in a game that is over."""
    return np.isin(view.game.seats, view.winners) / len(view.winners)
