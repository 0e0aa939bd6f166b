"""Thousands of games stepped at once, by compiled code on all cores."""

import math
import os
import secrets
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bluffhouse.adapters import encoding
from bluffhouse.adapters import opponents as rivals
from bluffhouse.core import Game, IllegalMove, Refusal, State, message
from bluffhouse.core.games import Part
from bluffhouse.core.moves import summary
from bluffhouse.core.settings import whole_number
from bluffhouse.solver.jit import Ints, Structs, compiled

MIN_GAMES_PER_THREAD = 4096  # With fewer, waking a thread costs more than it saves.
RECORD: Part[Callable[[State], Structs]] = Part("env.batch", "record")
"""A state as the kernels keep it, in an array of one."""
PREPARE: Part[Callable[[Game], object]] = Part("env.batch", "prepare")
"""Gives whatever the game's kernels need of the house rules."""
STEP: Part[Callable[..., None]] = Part("env.batch", "step")


class Step(NamedTuple):
    """What a batch shows after a step: read-only arrays with a row for each game.

    The next step overwrites them.
    """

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
    """Many games that are stepped together, each waiting for one seat. Simultaneous moves come in seat order.

    With `opponents`, each game waits only for one learner, who has `seat` or else a seat by the game's index.
    """

    def __init__(
        self,
        name: str,
        size: int,
        players: int | None = None,
        *,
        threads: int | None = None,
        opponents: str | None = None,
        seat: int | None = None,
        **rules: object,
    ) -> None:
        self.game = encoding.load(name, players, **rules)
        self.size = size = whole_number("size", size, 1, 1 << 26)
        usual = min(_cores(), math.ceil(size / MIN_GAMES_PER_THREAD))
        self.threads = usual if threads is None else min(size, whole_number("threads", threads, 1, 1024))
        codes = encoding.of(self.game)
        self.moves = codes.moves
        self._record, last = RECORD.of(self.game.name), self.game.players - 1
        self._start, self._settings = self._record(self.game.start()), PREPARE.of(self.game.name)(self.game)
        self._opponent = None if opponents is None else rivals.load(opponents, self.game, self._settings)
        if seat is not None and opponents is None:
            raise Refusal(message("research.seat"))
        seats = range(last + 1) if seat is None else [whole_number("seat", seat, 0, last)]
        self._seating = np.resize(np.array(seats, np.int8), size)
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
        self._states[:], self._learners = self._start, self._seating.copy()
        source = self._seeded or np.random.default_rng()
        self._streams[:] = source.integers(1 << 64, size=self.size, dtype=np.uint64)
        return self._refresh()

    def set(self, games: ArrayLike, states: State | Sequence[State]) -> Step:
        """Put games into states of the plain rules: one for all of them, or one for each."""
        given, rows = [states] if isinstance(states, State) else list(states), self._rows(games)
        for state in given:
            if not isinstance(state, State) or state.game != self.game or state.is_over:
                raise Refusal(message("research.state"))
        self._check_count(rows, len(given))
        self._states[rows] = np.concatenate([self._start[:0], *map(self._record, given)])
        return self._refresh()

    def copy(self, games: ArrayLike, sources: ArrayLike, origin: "Batch | None" = None) -> Step:
        """Make games into copies of others, of this batch or of `origin`. Each copy rolls its own dice."""
        origin = origin or self
        if origin.game != self.game:
            raise Refusal(message("research.state"))
        rows, copied = self._rows(games), origin._rows(sources)
        self._check_count(rows, len(copied))
        self._states[rows] = origin._states[copied]
        self._learners[rows] = origin._results.seats[copied]
        return self._refresh()

    def step(self, actions: ArrayLike) -> Step:
        """Make one move in each game. If one is illegal, no game changes."""
        given, masks = np.asarray(actions), self._results.masks
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise Refusal(message("research.batch", size=self.size, shape=str(given.shape), type=given.dtype))
        chosen = np.ascontiguousarray(given, np.int64)
        game = _first_illegal(chosen, masks)
        if game >= 0:
            action = int(given[game])
            named = f"{action} ({self.moves[action]})" if 0 <= action < len(self.moves) else action
            legal = summary([self.moves[each] for each in np.flatnonzero(masks[game])])
            raise IllegalMove(message("research.illegal", game=game, action=named, legal=legal))
        return self._advance(chosen)

    def _advance(self, actions: Ints) -> Step:
        """Make one legal action in each game, split among the threads, and then let any opponents move."""
        if not self._seeded:  # Every stream jumps, so that a copy or a fork does not roll the same dice.
            self._streams += np.uint64(secrets.randbits(64))
        step, arrays = STEP.of(self.game.name), (self._states, self._streams, actions, *self._results)

        def run(first: int, last: int) -> None:
            """Step the games from index `first` up to `last`."""
            step(self._start, self._settings, *[array[first:last] for array in arrays])

        own, *others = pairwise([self.size * part // self.threads for part in range(self.threads + 1)])
        helpers = [_thread_pool(os.getpid()).submit(run, *part) for part in others]
        run(*own)
        for helper in helpers:
            helper.result()
        if self._opponent:
            self._let_others_move(self._opponent)
        return Step(*map(_read_only, self._results))

    def _let_others_move(self, opponent: rivals.Opponent) -> None:
        """Make the opponents' moves, pass after pass, until every game waits for its learner."""
        shown, source = self._results, self._seeded or np.random.default_rng()
        rows = np.flatnonzero(shown.seats != self._learners)
        while len(rows):
            states, streams = self._states.take(rows), self._streams[rows]
            part = Step._make(array.take(rows, 0) for array in shown)
            actions = rivals.draw(opponent(states, part.seats, part.observations, part.masks), source)
            STEP.of(self.game.name)(self._start, self._settings, states, streams, actions, *part)
            part.rewards[:] += shown.rewards[rows]
            part.ended[:] |= shown.ended[rows]
            np.copyto(part.rolls, shown.rolls[rows], where=part.rolls == 0)
            self._states[rows], self._streams[rows] = states, streams
            for whole, changed in zip(shown, part, strict=True):
                cast(Any, whole)[rows] = changed
            rows = rows[part.seats != self._learners[rows]]

    def _refresh(self) -> Step:
        """Work out each game's observation and mask again, without a move by a learner."""
        return self._advance(np.full(self.size, encoding.WAIT, np.int64))

    def _rows(self, games: ArrayLike) -> Ints:
        """Return one index of a game, or several, as an array, and refuse any that is not in the batch."""
        rows = np.atleast_1d(games)
        if rows.ndim > 1 or (
            rows.size and (rows.dtype.kind not in "iu" or not 0 <= rows.min() <= rows.max() < self.size)
        ):
            raise Refusal(message("research.games", last=self.size - 1))
        return rows.astype(np.intp)

    @staticmethod
    def _check_count(rows: Ints, count: int) -> None:
        """Refuse a number of states or sources that is neither one nor one for each game."""
        if count not in (1, len(rows)):
            raise Refusal(message("research.count", wanted=len(rows), found=count))


@compiled
def _first_illegal(actions: Ints, masks: Ints) -> int:
    """Return the index of the first game whose action its mask forbids, or -1 if there is none."""
    for game in range(len(actions)):
        if not (0 <= actions[game] < masks.shape[1] and masks[game, actions[game]]):
            return game
    return -1


def _read_only(array: Any) -> Any:
    """Return a view of an array that cannot be written to, since the kernels trust what the masks allow."""
    view = array.view()
    view.setflags(write=False)
    return view


def _cores() -> int:
    """Return the number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _thread_pool(process: int) -> ThreadPoolExecutor:
    """Return the threads that step batches in the process with this id. Threads do not survive a fork."""
    return ThreadPoolExecutor(_cores(), "batch")
