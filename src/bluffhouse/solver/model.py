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
from bluffhouse.solver.opponent import OpponentModels, Routine, TraitPolicies
from bluffhouse.solver.rollouts import Lookahead, Successors, game_over, roll_out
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
    """How often the expert makes each move."""
    values: dict[Move, float]
    """The chance to win after each move that it weighed. It may be far off for one that it never makes."""
    beliefs: dict[Seat, dict[int, float]]
    """The chance of each card that another seat lays, or has laid, face down."""

    def loss(self, move: Move) -> float:
        """Return how much less a move is worth than the mix. A bet not weighed counts as the nearest."""
        usual = sum(chance * self.values[each] for each, chance in self.mix.items())
        if move in self.values:
            return usual - self.values[move]
        bets = [each for each in self.values if each.verb == move.verb]
        return usual - self.values[min(bets, key=lambda bet: abs(bet.number - move.number))] if bets else 0.0


class BestResponse(ABC):
    """The best play of a view's seat against opponent models, until the cards are next shown.

    After that everyone plays like the solver. If the seat has a model itself, it plays by that model.
    """

    @abstractmethod
    def at(self, view: View) -> "BestResponse":
        """Return the response at the same point of the round after other cards or dice, sharing this work."""

    def valued_as(self, move: Move) -> Move:
        """Return the move whose value stands for this one's. That is the move itself, if it is weighed."""
        return move

    @property
    @abstractmethod
    def values(self) -> dict[Move, float]:
        """The seat's chance to win after each move that the solver weighs, against the opponent models."""

    @property
    @abstractmethod
    def beliefs(self) -> dict[Seat, dict[int, float]]:
        """The chance of each face-down card of each other seat, under the opponent models."""

    @abstractmethod
    def successors(self, made: Move | None = None) -> Successors:
        """Return the positions in which the step can end against the models, after a move or the best one."""


class Caution(NamedTuple):
    """How carefully the bot `reader` takes risks in one game, in chances to win. See `bots/stakes.py`."""

    price_of_risk: float  # What it must gain for each unit that it risks.
    winnings_kept: float  # An amount, not a share: the first so much that rivals give away is not risked.
    advance_among_experts: float  # What it risks before it has won anything, if every rival is the expert.
    advance_against_others: float  # The same, against a rival who is clearly not the expert.


class TrainingIteration(NamedTuple):
    """The sizes for one iteration of training: solve new positions, then fit the network to recent ones."""

    positions: int  # How many new ones are solved.
    replay_size: int  # How many of the latest ones the network is fitted to.
    batches: int
    learning_rate: float
    batch_size: int = 1024


class Model(ABC, Generic[GameT, StateT, ViewT]):
    """One game's solver. Its answers depend on the view alone. Use it from one thread at a time."""

    # For looking ahead: see `rollouts.roll_out`.
    tolerances: ClassVar[tuple[float, float, float]]
    """At a glance, as usual, and before a move is called a mistake."""
    error_correlation: ClassVar[float]
    max_steps: ClassVar[int]

    # For reading people.
    traits: ClassVar[Mapping[str, tuple[str, ...]]]
    """By each kind of decision that says something about a player: the traits that can show in it."""
    unnamed_traits: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """By kind of decision: more traits, which serve to foresee a player's moves, and are never spoken of."""
    questions: ClassVar[tuple[str, ...]] = ()
    """What a player may ask about their situation, before they choose a trait. `trait_policies` answers."""
    caution: ClassVar[Caution]

    # For training.
    positions_per_task: ClassVar[int]
    """How many positions make a task worth sending to another process."""
    needs_smaller_tables: ClassVar[bool] = False
    """Whether players drop out, so that training needs the weights of the smaller tables."""

    def __init__(self, game: GameT, networks: Mapping[int, Network], version: int = NEWEST) -> None:
        """Make the solver of one version of the expert, from a value network for each table size."""
        self.game = game
        self.networks = networks
        self.version = version
        self.identity = object()
        """Stands for the model in the keys of caches, which would otherwise keep it in memory."""

    # Playing, and what moves are worth.

    @abstractmethod
    def advise(self, view: ViewT) -> Advice:
        """Return the expert's mix, values and beliefs for a view whose seat owes a move."""

    @abstractmethod
    def estimate(self, view: ViewT) -> Floats:
        """Return each seat's chance to win as the view's step began, by the network alone."""

    @abstractmethod
    def successors(self, view: ViewT, move: Move | None = None) -> Successors:
        """Return the positions in which experts can end the step in play, after any legal move of the seat.

        Their probabilities take account of all that the view shows. The game must not be over.
        """

    @abstractmethod
    def successors_of(self, position: Any) -> Successors:
        """Return the positions in which experts can end the step that begins at another step's successor."""

    def successors_or_result(self, view: ViewT, move: Move | None = None) -> Successors:
        """Return the view's `successors`, or the final result if its game is over."""
        return game_over(win_shares(view), view.points) if view.is_over else self.successors(view, move)

    def look_ahead(
        self, view: ViewT, move: Move | None, tolerance: float, source: random.Random | None = None
    ) -> Lookahead:
        """Return what happens among experts after a move, searching on until errors are below `tolerance`."""
        return self.look_past(self.successors_or_result(view, move), tolerance, source)

    def look_past(
        self, first: Successors, tolerance: float, source: random.Random | None = None
    ) -> Lookahead:
        """Improve the estimates of a step's successors, by searching on among experts."""
        return roll_out(first, self.successors_of, tolerance, self.error_correlation, self.max_steps, source)

    # Rivals who do not play like the solver.

    @abstractmethod
    def best_response(self, view: ViewT, opponents: OpponentModels) -> BestResponse:
        """Return the best play of the view's seat against opponent models. The game must not be over."""

    @abstractmethod
    def whole_game_response(self, view: ViewT, opponents: OpponentModels) -> BestResponse:
        """Return the best play of the view's seat, if the others keep to their models until the game ends.

        A seat with no model goes on like the expert, and is answered too.
        """

    def cautious_response(self, view: ViewT, opponents: OpponentModels) -> BestResponse:
        """Return the best play of the view's seat in this step, if all play much like the expert after it."""
        return self.whole_game_response(view, opponents)

    @abstractmethod
    def rivals_replies(self, view: ViewT, opponents: OpponentModels) -> dict[Seat, Floats]:
        """Return what each rival gets, in chance to win among experts, as [its reply, the seat's move].

        A rival who knew the seat's mix would take the best row. Only differences within an array matter.
        """

    @abstractmethod
    def trait_policies(self, view: ViewT) -> TraitPolicies:
        """Return what each trait would do, in a view whose seat owes a move."""

    @abstractmethod
    def decision_kind(self, view: ViewT) -> str:
        """Return the name of the kind of decision that the view's seat owes, as in the keys of `traits`."""

    @abstractmethod
    def possible_hidden_cards(self, view: ViewT, seat: Seat) -> tuple[int, ...]:
        """Return the cards that a seat can have laid, or be about to lay, face down."""

    def move_class(self, view: ViewT, move: Move, trait: str | None = None) -> str:
        """Return a name that is shared by moves which show the same about a player, or about one trait."""
        return move

    @abstractmethod
    def gains(self, view: ViewT, move: Move, shown: Any) -> tuple[float, ...]:
        """Return the chance to win that a move gained each seat, beside the expert's mix in its place.

        `shown` is the result of the view's round, if that has ended. These gains set the reader's stakes.
        """

    def routine_moves(self, view: ViewT) -> dict[Routine, Move]:
        """Return the move of each routine that the view's seat could keep to. They serve to name habits."""
        return {}

    # Measuring how far a bot can be exploited.

    @abstractmethod
    def best_response_gain(self, state: StateT, seat: Seat, policy: Policy, max_nodes: int) -> float:
        """Return what a seat gains in one round by an exact best response to `policy`, over playing it too.

        `state` begins the round. `TooLarge` is raised if that takes a tree of more than `max_nodes`.
        """

    @abstractmethod
    def play_best_response(
        self, state: StateT, seat: Seat, policy: Policy, critic: Critic, source: random.Random
    ) -> tuple[StateT, float]:
        """Play the round that `state` begins, with one seat responding to `policy` in all the others.

        Returns the state after the round, and the seat's luck in it, which averages zero.
        """

    # Training the value network.

    @staticmethod
    @abstractmethod
    def blank_networks(players: int) -> list[Network]:
        """Return an all-zero network of each shape that weights may have. New weights get the last."""

    @abstractmethod
    def training_schedule(self, effort: float) -> list[TrainingIteration]:
        """Return the iterations of a training run. Their sizes grow in step with `effort`."""

    @abstractmethod
    def training_examples(
        self, iteration: int, count: int, source: np.random.Generator
    ) -> tuple[Floats, Floats]:
        """Solve `count` positions for an iteration. Return them as rows of numbers, and their values."""

    def features(self, positions: Floats) -> Floats:
        """Return the network's inputs for rows of positions that `training_examples` gave."""
        return positions.astype(np.float32)


def win_shares(view: View) -> Floats:
    """Return each seat's share of the win, in a game that is over."""
    return np.isin(view.game.seats, view.winners) / len(view.winners)
