"""Positions to train on, from games that the search plays against itself."""

import numpy as np

from bluffhouse.games.gambler.kernel import OVER
from bluffhouse.games.gambler.solver.search import Search
from bluffhouse.solver.jit import Floats, Structs

GAMES_AT_ONCE, SHORTEST = 96, 60  # Steps, or no game would get near its end.
STRAYING = (0.05, 0.15, 0.4)  # How often a game leaves the solution, to learn what lies there.
HINDSIGHT = 0.4  # The λ of TD(λ).


def play(
    search: Search, level: int, starts: Structs, count: int, source: np.random.Generator
) -> tuple[Structs, Floats]:
    """`count` states, and [state, seat] what each is worth.

    That is what its own step makes of it, and a share of each later step's surprise. The draws add no
    noise, since a surprise compares two values of one position.
    """
    games = np.arange(min(GAMES_AT_ONCE, 1 + count // SHORTEST))
    states, straying, seen = source.choice(starts, len(games)), source.choice(STRAYING, (len(games), 1)), []
    for _ in range(0, count, len(games)):
        steps, ends = search.solve(states, level)
        going = (np.arange(ends.shape[1]) < steps["count"][:, None]) & (ends["phase"] != OVER)
        odds = steps["odds"] * (np.arange(ends.shape[1]) < steps["count"][:, None])
        tried = odds * (1 - straying) + straying * going / np.maximum(going.sum(1, keepdims=True), 1)
        tried /= tried.sum(1, keepdims=True)
        drawn = games, (tried.cumsum(1) > source.random((len(games), 1))).argmax(1)
        trust = HINDSIGHT * np.minimum(odds[drawn] / tried[drawn], 1) * going[drawn]
        seen.append((states, steps["wins"], steps["wins_at"][drawn], trust[:, None]))
        states = np.where(going[drawn], ends[drawn], source.choice(starts, len(games)))
    met, worth, expected, trust = map(np.array, zip(*seen, strict=True))
    for step in reversed(range(len(met) - 1)):
        worth[step] += trust[step] * (worth[step + 1] - expected[step])
    return met.ravel()[:count], worth.reshape(met.size, -1)[:count]
