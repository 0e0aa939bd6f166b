"""Thousands of games stepped at once, by compiled code on all cores."""

import os
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bluffhouse.adapters import encoding
from bluffhouse.core import Game, IllegalMove, Refusal, message
from bluffhouse.core.games import Part
from bluffhouse.core.moves import summary
from bluffhouse.core.settings import whole_number
from bluffhouse.solver.jit import Ints, Structs, compiled

GAMES_A_THREAD = 2048  # With fewer, waking a thread costs more than it saves.
PREPARE: Part[Callable[[Game], tuple[Structs, object]]] = Part("env.batch", "prepare")
"""Gives the first state, and whatever the game's `step` needs of the house rules."""
STEP: Part[Callable[..., None]] = Part("env.batch", "step")


class Step(NamedTuple):
    """Read-only arrays with a row for each game. The next step overwrites them."""

    observations: NDArray[np.float32]
    masks: NDArray[np.int8]
    seats: NDArray[np.int8]
    """Whose observation and mask these are, and so who moves next."""
    rewards: NDArray[np.float32]
    """[game, seat]: the shares of the win, where a game has just ended."""
    ended: NDArray[np.bool_]
    """Where it is true, the row already shows the start of the next game."""
    rolls: NDArray[np.int8]
    """The total of the dice, where the step rolled them."""


class Batch:
    """`size` games, each waiting for one seat. Simultaneous moves are asked for in seat order."""

    def __init__(
        self, name: str, size: int, players: int | None = None, *, threads: int | None = None, **rules: object
    ) -> None:
        self.game = encoding.load(name, players, **rules)
        self.size = size = whole_number("size", size, 1, 1 << 26)
        usual = min(_cores(), -(-size // GAMES_A_THREAD))
        self.threads = usual if threads is None else min(size, whole_number("threads", threads, 1, 1024))
        self.moves = (codes := encoding.of(self.game)).moves
        self._start, self._settings = PREPARE.of(self.game.name)(self.game)
        self._states, self._streams = np.repeat(self._start, size), np.zeros(size, np.uint64)
        self._results = Step(
            np.zeros((size, codes.width), np.float32),
            np.zeros((size, len(codes.moves)), np.int8),
            np.zeros(size, np.int8),
            np.zeros((size, self.game.players), np.float32),
            np.zeros(size, np.bool_),
            np.zeros(size, np.int8),
        )
        self._seeded: np.random.Generator | None = None
        self.reset()

    def reset(self, seed: int | None = None) -> Step:
        """Start every game again. A seed repeats the dice, whatever the number of threads."""
        if seed is not None:
            self._seeded = np.random.default_rng(seed)
        self._states[:] = self._start
        source = self._seeded or np.random.default_rng()
        self._streams[:] = source.integers(1 << 64, size=self.size, dtype=np.uint64)
        return self._advance(np.full(self.size, encoding.WAIT, np.int64))

    def step(self, actions: ArrayLike) -> Step:
        """Make one move in each game. If one is illegal, no game changes."""
        given, masks = np.asarray(actions), self._results.masks
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise Refusal(message("research.batch", size=self.size, shape=str(given.shape), type=given.dtype))
        chosen = np.ascontiguousarray(given, np.int64)
        if (game := _first_illegal(chosen, masks)) >= 0:
            action = int(given[game])
            named = f"{action} ({self.moves[action]})" if 0 <= action < len(self.moves) else action
            legal = summary([self.moves[each] for each in np.flatnonzero(masks[game])])
            raise IllegalMove(message("research.illegal", game=game, action=named, legal=legal))
        return self._advance(chosen)

    def _advance(self, actions: Ints) -> Step:
        if not self._seeded:  # Every stream jumps, so that a copy or a fork does not roll the same dice.
            self._streams += np.uint64(secrets.randbits(64))
        step, arrays = STEP.of(self.game.name), (self._states, self._streams, actions, *self._results)

        def run(first: int, last: int) -> None:
            step(self._start, self._settings, *[array[first:last] for array in arrays])

        own, *others = pairwise([self.size * part // self.threads for part in range(self.threads + 1)])
        helpers = [_pool(os.getpid()).submit(run, *part) for part in others]
        run(*own)
        for helper in helpers:
            helper.result()
        return Step(*map(_read_only, self._results))


@compiled
def _first_illegal(actions: Ints, masks: Ints) -> int:
    for game in range(len(actions)):
        if not (0 <= actions[game] < masks.shape[1] and masks[game, actions[game]]):
            return game
    return -1


def _read_only(array: Any) -> Any:
    """The kernels trust what the masks allow."""
    view = array.view()
    view.setflags(write=False)
    return view


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, since threads do not survive a fork."""
    return ThreadPoolExecutor(_cores(), "batch")
