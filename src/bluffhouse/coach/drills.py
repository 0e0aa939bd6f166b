"""Positions to practise on, found in the solver's games against itself."""

import random
from collections.abc import Iterator
from itertools import count

from bluffhouse import bots
from bluffhouse.coach.grades import GRADES, is_contested, weigh
from bluffhouse.coach.teacher import TEACHER, Theme, advise
from bluffhouse.core import CHANCE, Move, Seat, State, View, draw, games
from bluffhouse.core.playout import play_out, roll

CANDIDATES_PER_GAME = 3  # Late in a long game, the table is too crowded to learn one thing from.
THEMES = {name: game for game in TEACHER.games() for name in TEACHER.of(game).themes}


def positions(name: str, seed: int) -> Iterator[tuple[State, Seat]]:
    """Yield drills on the theme `name` without end, as a state and a seat: at most one from a game."""
    theme = TEACHER.of(THEMES[name]).themes[name]
    start = games.load(THEMES[name], theme.players).start()
    for number in count():
        source = random.Random(f"{name} {seed} {number}")
        found = _first_candidates(theme, start, source)
        if found:
            yield source.choice(found)


def _first_candidates(theme: Theme[View], start: State, source: random.Random) -> list[tuple[State, Seat]]:
    """Play a game of experts, and return its first few decisions on a theme where one can go wrong."""
    expert = bots.load("expert")
    found: list[tuple[State, Seat]] = []

    def decide(state: State) -> dict[Seat, Move]:
        """Return one seat's next move, and note its decision if that would make a drill."""
        seat = source.choice(state.to_move)
        if seat == CHANCE:
            return {seat: roll(state, source)}
        view = state.view(seat)
        if theme.fits(view) and is_contested(view) and _has_a_mistake(view):
            found.append((state, seat))
        urged = next((move for move in view.legal_moves if move == theme.urge), None)
        return {seat: urged or draw(expert.policy(view), source)}

    for _ in play_out(start, decide):
        if len(found) == CANDIDATES_PER_GAME:
            break
    return found


def _has_a_mistake(view: View) -> bool:
    """Whether the worst move of a decision is graded a mistake, both at a glance and in full."""
    guesses = advise(view).values
    worst = min(guesses, key=guesses.__getitem__)
    return all(weigh(view, worst, is_quick).loss >= GRADES["mistake"] for is_quick in (True, False))


def position(name: str, seed: int) -> tuple[State, Seat]:
    """Return the drill on the theme `name` that follows from a seed, as a state and the seat to move."""
    return next(positions(name, seed))
