"""Positions to practise on, found in the solver's games against itself."""

import random
from collections.abc import Iterator
from itertools import count

from bluffhouse import bots
from bluffhouse.coach.grades import GRADES, is_contested, weigh
from bluffhouse.coach.teacher import TEACHER, Theme, advise
from bluffhouse.core import CHANCE, Move, Seat, State, View, draw, games
from bluffhouse.core.playout import play_out, roll

EARLIEST = 3  # Late in a long game, the table is too crowded to learn one thing from.
THEMES = {name: game for game in TEACHER.games() for name in TEACHER.of(game).themes}


def positions(name: str, seed: int) -> Iterator[tuple[State, Seat]]:
    """One from each game that has any: on the theme, and where a mistake is possible."""
    theme = TEACHER.of(THEMES[name]).themes[name]
    start = games.load(THEMES[name], theme.players).start()
    for number in count():
        source = random.Random(f"{name} {seed} {number}")
        if found := _earliest(theme, start, source):
            yield source.choice(found)


def _earliest(theme: Theme[View], start: State, source: random.Random) -> list[tuple[State, Seat]]:
    expert = bots.load("expert")
    found: list[tuple[State, Seat]] = []

    def decide(state: State) -> dict[Seat, Move]:
        if (seat := source.choice(state.to_move)) == CHANCE:
            return {seat: roll(state, source)}
        view = state.view(seat)
        if theme.fits(view) and is_contested(view) and _has_a_mistake(view):
            found.append((state, seat))
        urged = next((move for move in view.legal_moves if move == theme.urge), None)
        return {seat: urged or draw(expert.policy(view), source)}

    for _ in play_out(start, decide):
        if len(found) == EARLIEST:
            break
    return found


def _has_a_mistake(view: View) -> bool:
    guesses = advise(view).values
    worst = min(guesses, key=guesses.__getitem__)
    return all(weigh(view, worst, is_quick).loss >= GRADES["mistake"] for is_quick in (True, False))


def position(name: str, seed: int) -> tuple[State, Seat]:
    return next(positions(name, seed))
