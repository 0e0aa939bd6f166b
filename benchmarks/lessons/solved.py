"""Decisions with the solver's value of each move, to which the first rules are fitted."""

import pickle
import random
import time
from pathlib import Path

from bluffhouse import bots, solver
from bluffhouse.core import CHANCE, Game, Move, View, games
from bluffhouse.core.playout import in_seat_order, play_out

Solved = list[tuple[View, dict[Move, float]]]


def solved_game(game: Game, seed: int) -> Solved:
    """Return each decision of one game with the solver's values. Sharp bots play, so that slips occur."""
    players, model = [bots.load("sharp").policy] * game.players, solver.load(game)
    decisions = []
    for state in play_out(game.start(), in_seat_order(players, random.Random(f"solved {seed}"))):
        if not state.is_over and CHANCE not in state.to_move:
            view = state.view(state.to_move[0])
            if len(view.legal_moves) > 1:
                decisions.append((view, model.advise(view).values))
    return decisions


def load(file: Path) -> list[Solved]:
    """Return the solved games that `collect` has kept in a file."""
    return pickle.loads(file.read_bytes()) if file.exists() else []


def collect(name: str, file: Path, seconds: float) -> None:
    """Add solved games to a file for so many seconds, at each table size in turn."""
    found, sizes, deadline = load(file), games.find(name).player_counts, time.monotonic() + seconds
    while time.monotonic() < deadline:
        found.append(solved_game(games.load(name, sizes[len(found) % len(sizes)]), len(found)))
    file.write_bytes(pickle.dumps(found))
    print(len(found), "games,", sum(map(len, found)), "decisions")
