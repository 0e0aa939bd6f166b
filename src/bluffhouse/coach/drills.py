"""Positions to practise on, found in the solver's games against itself."""

import random
from collections.abc import Iterator
from itertools import count

from bluffhouse import bots
from bluffhouse.coach.judgement import GRADES, is_contested, loss_of
from bluffhouse.coach.teacher import TEACHER, advise
from bluffhouse.core import CHANCE, Seat, State, View, draw, games

EARLIEST = 3  # Late in a long game, the table is too crowded to learn one thing from.
THEMES = {name: game for game in TEACHER.games() for name in TEACHER.of(game).themes}


def positions(name: str, seed: int) -> Iterator[tuple[State, Seat]]:
    """One from each game that has any: on the theme, and where a mistake is possible."""
    theme, expert = TEACHER.of(THEMES[name]).themes[name], bots.load("expert")
    for number in count():
        source = random.Random(f"{name} {seed} {number}")
        found: list[tuple[State, Seat]] = []
        state = games.load(THEMES[name], theme.players).start()
        while not state.is_over and len(found) < EARLIEST:
            if (seat := source.choice(state.to_move)) == CHANCE:
                state = state.play(seat, draw(dict(state.chance_outcomes()), source))
                continue
            view = state.view(seat)
            if theme.fits(view) and is_contested(view) and _worst_loss(view) >= GRADES["mistake"]:
                found.append((state, seat))
            urged = theme.urge if theme.urge in view.legal_moves else None
            state = state.play(seat, urged or draw(expert.policy(view), source))
        if found:
            yield source.choice(found)


def _worst_loss(view: View) -> float:
    return max(loss_of(view, move) for move in advise(view).values)


def position(name: str, seed: int) -> tuple[State, Seat]:
    return next(positions(name, seed))
