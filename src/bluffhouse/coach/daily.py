"""The daily puzzle: a position with one clear answer, which follows from the date and the weights alone."""

import random
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import count

from bluffhouse import bots
from bluffhouse.analysis.findings import Analysis, Depth
from bluffhouse.coach.grades import IN_THE_MIX, is_contested
from bluffhouse.coach.teacher import advise, favourite
from bluffhouse.core import CHANCE, Game, Seat, State, View, draw, games
from bluffhouse.core.playout import roll

GAP, ERRORS = 0.06, 3  # The answer beats every other move by so much, and by so many times the error.
FEWEST_MOVES, OBVIOUS = 3, 0.7
PATIENCE = 20  # Rounds to try before a round's first move will do, which would else come up most days.


@lru_cache(maxsize=16)
def puzzle(name: str, day: date) -> tuple[State, Seat]:
    sizes = games.load(name).player_counts
    game = games.load(name, sizes[day.toordinal() % len(sizes)])
    return next(
        (state, seat)
        for attempt in count()
        for state, seat in _decisions(game, random.Random(f"{name} {day} {attempt}"))
        if (state.history or attempt >= PATIENCE) and _is_clear(state.view(seat))
    )


def _decisions(game: Game, source: random.Random) -> Iterator[tuple[State, Seat]]:
    """Casual bots get to a late round. Experts play it, so that their moves mean what the solver thinks."""
    positions = [state.position for state, _ in _played(game.start(), "casual", source) if state.position]
    start = game.start_at(source.choice(positions[len(positions) // 2 :]))
    for state, seat in _played(start, "expert", source):
        if state.round != start.round:
            return
        if seat != CHANCE:
            yield state, seat


def _played(state: State, bot: str, source: random.Random) -> Iterator[tuple[State, Seat]]:
    policy = bots.load(bot).policy
    while not state.is_over:
        yield state, (seat := state.to_move[0])
        move = roll(state, source) if seat == CHANCE else draw(policy(state.view(seat)), source)
        state = state.play(seat, move)


def _is_clear(view: View) -> bool:
    """Nor may it be obvious: the casual bot often makes another move."""
    if len(view.legal_moves) < FEWEST_MOVES or not is_contested(view):
        return False
    advice, answer, habit = advise(view), favourite(view), bots.load("casual").policy(view)
    others = sorted(set(view.legal_moves) - {answer}, key=lambda move: (-advice.values.get(move, 0), move))
    if advice.mix[answer] < 1 - IN_THE_MIX or habit.get(answer, 0) > OBVIOUS:
        return False
    return advice.values[answer] - advice.values.get(others[0], 0) >= GAP and all(
        found.value_of(answer) - found.value_of(move) >= max(GAP, ERRORS * found.error_of(answer, move))
        for found in (Analysis(view), Analysis(view, Depth.CHECKING))
        for move in others
    )
