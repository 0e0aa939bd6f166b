"""Moves as action numbers and views as arrays, the same for every interface."""

import struct
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import lru_cache
from operator import index
from typing import ClassVar, Generic, SupportsIndex, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from bluffhouse.core import Game, IllegalMove, Move, State, View, games, message, move, unknown
from bluffhouse.core.errors import quoted

VERSION = 0  # Raise it with any change to the rules, the actions or the observations.
WAIT = 0  # The action of a seat that owes no move.

Numbers = tuple[int, ...]
G = TypeVar("G", bound=Game)
V = TypeVar("V", bound=View)

_FLOAT, _FLAG = np.dtype(np.float32), np.dtype(np.int8)


class Encoding(ABC, Generic[G, V]):
    """A game's moves as action numbers, and its views as arrays. Each game has its own subclass.

    An observation is the table's fields, then each seat's, clockwise from the observer.
    """

    sizes: ClassVar[Mapping[str, Mapping[str, object]]]
    """The house rules of each named configuration."""
    table_fields: ClassVar[Mapping[str, int]]
    seat_fields: ClassVar[Mapping[str, int]]
    outcomes: ClassVar[tuple[Move, ...]] = ()
    """Every chance move."""

    def __init__(self, game: G) -> None:
        self.game = game
        self.moves = (move("wait"), *self._moves())
        self.actions: dict[str, int] = {each: action for action, each in enumerate(self.moves)}
        self.width = sum(self.table_fields.values()) + game.players * sum(self.seat_fields.values())

    @property
    @abstractmethod
    def longest(self) -> int:
        """An upper bound on the number of moves in a game, those of chance included."""

    @abstractmethod
    def _moves(self) -> list[Move]:
        """Return every move that a player can ever make, in the order of their action numbers from 1."""

    @abstractmethod
    def _table(self, view: V) -> bytes:
        """Return the observation's fields for the table, as packed float32s."""

    @abstractmethod
    def _seats(self, view: V) -> bytes:
        """Return the observation's fields for each seat from seat 0 on, as packed float32s."""

    def observation(self, view: V) -> NDArray[np.float32]:
        """Return a view as an array of numbers from 0 to 1. A spectator's seats start with seat 0."""
        return self._joined(self._table(view), self._seats(view), view.seat or 0)

    def _joined(self, table: bytes, seats: bytes, seat: int) -> NDArray[np.float32]:
        """Return the table's and the seats' packed fields as one array, with `seat` as the first seat."""
        own = len(seats) // self.game.players * seat
        return np.frombuffer(bytearray(table + seats[own:] + seats[:own]), _FLOAT)

    def observations(self, state: State) -> list[NDArray[np.float32]]:
        """Return every seat's observation. A game may have a quicker way, as they differ only in a card."""
        return [self.observation(cast(V, state.view(seat))) for seat in self.game.seats]

    def mask(self, view: View) -> NDArray[np.int8]:
        """Return an array with a 1 for each action that is legal in a view."""
        return self.mask_of(view.legal_moves)

    def mask_of(self, moves: tuple[Move, ...]) -> NDArray[np.int8]:
        """Return an array with a 1 for each of these moves' actions, or for waiting if there are none."""
        flags, actions = bytearray(len(self.moves)), self.actions
        for legal in moves:
            flags[actions[legal]] = 1
        flags[WAIT] = not moves
        return np.frombuffer(flags, _FLAG)

    def move(self, action: SupportsIndex | None) -> Move:
        """Return the move that an action number stands for, or raise `IllegalMove`."""
        try:
            if action is not None and (number := index(action)) >= 0:
                return self.moves[number]
        except (TypeError, IndexError):
            pass
        raise IllegalMove(message("research.action", value=quoted(action), last=len(self.moves) - 1))


ENCODING: games.Part[type[Encoding[Game, View]]] = games.Part("env", "ENCODING")


@lru_cache(maxsize=64)
def of(game: Game) -> Encoding[Game, View]:
    """Return the encoding of a game's moves and views as numbers."""
    return ENCODING.of(game.name)(game)


def configurations() -> dict[str, tuple[str, Mapping[str, object]]]:
    """Return the game and the house rules behind each name such as `all-in-small-v0`."""
    return {
        f"{game}-{size}-v{VERSION}": (game, rules)
        for game in ENCODING.games()
        for size, rules in ENCODING.of(game).sizes.items()
    }


def load(name: str, players: int | None = None, **rules: object) -> Game:
    """Return a game as `bluffhouse.load` does, but also by the name of a configuration."""
    known = configurations()
    if name not in known and any(str(name).startswith(f"{game}-") for game in ENCODING.games()):
        raise unknown("game", name, known)
    game, preset = known.get(name, (name, {}))
    return games.configure(game, players, {**preset, **rules})


def packed(*numbers: float) -> bytes:
    """Return numbers as the bytes of float32s, which are far quicker to join than arrays."""
    return struct.pack("f" * len(numbers), *numbers)


def one_hot(size: int) -> dict[int | None, bytes]:
    """Return the packed one-hot row of this size for each place from 0, and rows of zeros for -1 and None."""
    return {at: packed(*[at == each for each in range(size)]) for at in (None, *range(-1, size))}
