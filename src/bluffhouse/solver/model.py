"""What the solver offers for each game: advice on a view, values of positions, and data to train on."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from bluffhouse.core import Move, Seat, State, View
from bluffhouse.core.game import GameT
from bluffhouse.core.playout import Policy
from bluffhouse.solver.jit import Floats
from bluffhouse.solver.network import Network
from bluffhouse.solver.opponent import OpponentModels, TraitPolicies
from bluffhouse.solver.rollouts import Outlook, Successors, only_end, roll_out
from bluffhouse.solver.weights_folder import NEWEST

if TYPE_CHECKING:  # With defaults, a bare `Model` is that of any game.
    import typing_extensions as later

    StateT = later.TypeVar("StateT", bound=State, default=State)
    ViewT = later.TypeVar("ViewT", bound=View, default=View)
else:
    StateT, ViewT = map(TypeVar, ("StateT", "ViewT"))

POINTS_WEIGHT = 0.01
"""The share of the expert's aim that is about points. Without it all moves tie once a game is decided."""

Critic = Callable[[Floats], Floats]
"""Turns the solver's win chances into those against one particular bot."""


@dataclass(frozen=True)
class Advice:
    """The expert's solution at one seat's decision."""

    mix: dict[Move, float]
    values: dict[Move, float]
    """A first guess for each move that it weighed, which may be far off for one that it never makes."""
    beliefs: dict[Seat, dict[int, float]]
    """The chance of each card that another seat lays, or has laid, face down."""


class Answer(ABC):
    """A view's seat makes the most of rivals who differ from the solver. Later rounds are the solver's.

    If the seat is one of the rivals itself, it plays as it is supposed to, and not at its best.
    """

    @abstractmethod
    def at(self, view: View) -> "Answer":
        """The answer at the same point of the round after other cards or dice. It shares this one's work."""

    def valued_as(self, move: Move) -> Move:
        """The move whose value stands for this one's, which is the move itself if the answer weighs it."""
        return move

    @property
    @abstractmethod
    def values(self) -> dict[Move, float]:
        """As in `Advice`."""

    @property
    @abstractmethod
    def beliefs(self) -> dict[Seat, dict[int, float]]: ...

    @abstractmethod
    def ends(self, made: Move | None = None) -> Successors:
        """As `Model.ends`."""


class TrainingIteration(NamedTuple):
    """One step of training: solve new positions, then fit the network to the latest ones."""

    positions: int
    remembered: int
    batches: int
    rate: float
    batch: int = 1024


class Model(ABC, Generic[GameT, StateT, ViewT]):
    """One game's solver. Its answers depend on the view alone. Use it from one thread at a time."""

    chunk: ClassVar[int]
    """How many positions make a task worth sending to another process."""
    needs_smaller_tables: ClassVar[bool] = False

    tolerances: ClassVar[tuple[float, float, float]]
    """For `rollouts`: at a glance, as usual, and before a move is called a mistake."""
    alike: ClassVar[float]
    """For `rollouts`: the share of the estimates' errors that goes the same way."""
    max_steps: ClassVar[int]
    """For `rollouts`: the most steps ahead that are solved for one value."""

    caution: ClassVar[float]
    """For the reader, once it is sure: a move that gains this much becomes e times as likely."""
    traits: ClassVar[Mapping[str, tuple[str, ...]]]
    """By each kind of decision that says something about a player: the traits that can show in it."""

    def __init__(self, game: GameT, networks: Mapping[int, Network], version: int = NEWEST) -> None:
        self.game, self.networks, self.version = game, networks, version
        self.identity = object()
        """Stands for the model in the keys of caches, which would otherwise keep it in memory."""

    @abstractmethod
    def advise(self, view: ViewT) -> Advice:
        """For a view whose seat owes a move."""

    @abstractmethod
    def ends(self, view: ViewT, move: Move | None = None) -> Successors:
        """Of the step in play, given all that the view shows, and after any legal move of its seat."""

    @abstractmethod
    def onward(self, position: Any) -> Successors:
        """Of the step that begins at another's end."""

    def first_ends(self, view: ViewT, move: Move | None = None) -> Successors:
        """`ends`, of a finished game too."""
        return only_end(shares(view), view.points) if view.is_over else self.ends(view, move)

    def outlook(
        self, view: ViewT, move: Move | None, tolerance: float, source: random.Random | None = None
    ) -> Outlook:
        return self.rolled_out(self.first_ends(view, move), tolerance, source)

    def rolled_out(self, ends: Successors, tolerance: float, source: random.Random | None = None) -> Outlook:
        return roll_out(ends, self.onward, tolerance, self.alike, self.max_steps, source)

    @abstractmethod
    def answer(self, view: ViewT, rivals: OpponentModels) -> Answer:
        """For a game that is not over."""

    @abstractmethod
    def trait_policies(self, view: ViewT) -> TraitPolicies:
        """For a view whose seat owes a move."""

    @abstractmethod
    def kind_of(self, view: ViewT) -> str:
        """Of the decision that a view's seat owes."""

    @abstractmethod
    def face_down(self, view: ViewT, seat: Seat) -> tuple[int, ...]:
        """The cards that a seat can have laid, or be about to lay, face down."""

    def sort_of(self, view: ViewT, move: Move, trait: str | None = None) -> str:
        """Moves of one sort show the same about a player, or count the same for one trait."""
        return move

    @abstractmethod
    def estimate(self, view: ViewT) -> Floats:
        """Each seat's chance as the view's step began, by the network alone."""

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
    def blank_networks(players: int) -> list[Network]:
        """A network of each shape that weights may have. New ones get the last."""

    @abstractmethod
    def training_schedule(self, effort: float) -> list[TrainingIteration]:
        """The lessons of a training run. Their sizes grow in step with `effort`."""

    @abstractmethod
    def examples(self, lesson: int, count: int, source: np.random.Generator) -> tuple[Floats, Floats]:
        """`count` positions as rows of small numbers, and their values, for the lesson with this index."""

    def features(self, positions: Floats) -> Floats:
        """Of rows that `examples` gave."""
        return positions.astype(np.float32)


def shares(view: View) -> Floats:
    """Each seat's share of the win, in a game that is over."""
    return np.isin(view.game.seats, view.winners) / len(view.winners)
