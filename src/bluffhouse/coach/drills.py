"""Positions in which to practise a lesson, found in the solver's games against itself."""

import random
from itertools import count
from statistics import fmean
from typing import NamedTuple

from bluffhouse import bots
from bluffhouse.bots import lessons
from bluffhouse.coach.grades import GRADES, grade, is_contested, weigh
from bluffhouse.coach.teacher import TEACHER, advise
from bluffhouse.core import CHANCE, Game, Move, Seat, State, View, draw, games
from bluffhouse.core.playout import play_out, roll

CANDIDATES_PER_GAME = 3  # Late in a long game, the table is too crowded to learn one thing from.
# In so many games we look for a position where it is a mistake to break the lesson. Some lessons gain a
# little at each of many decisions, so after that any loss will do.
GAMES_TO_FIND_A_MISTAKE = 3
CHANCE_TO_FOLLOW_LESSON = 0.5  # In the experts' games. Left to themselves, they always open in the same way.
GAME_OF_DRILL = {lesson.name: game for game in TEACHER.games() for lesson in lessons.LESSONS.get(game) or ()}


class _Candidate(NamedTuple):
    """A decision that a lesson settles, and the solver's guess at what breaking the lesson costs."""

    state: State
    seat: Seat
    cost: float


def position(name: str, seed: int) -> tuple[State, Seat]:
    """Return the drill on the lesson `name` that follows from a seed, as a state and the seat to move.

    The lesson applies there, and the coach grades each move that follows the lessons as fine.
    """
    game = _smallest_table(name)
    return next(
        (state, seat)
        for attempt in count()
        for state, seat, cost in _candidates(name, game, random.Random(f"{name} {seed} {attempt}"))
        if (cost >= GRADES["mistake"] or attempt >= GAMES_TO_FIND_A_MISTAKE)
        and _coach_agrees(state.view(seat))
    )


def _smallest_table(name: str) -> Game:
    """Return the game with the fewest players that a lesson is meant for."""
    kind = GAME_OF_DRILL[name]
    tables = (games.load(kind, players) for players in games.find(kind).player_counts)
    return next(game for game in tables if any(lesson.name == name for lesson in lessons.of(game)))


def _candidates(name: str, game: Game, source: random.Random) -> list[_Candidate]:
    """Play a game of experts, and return its first few decisions on a lesson, the most telling first."""
    expert = bots.load("expert")
    found: list[_Candidate] = []

    def decide(state: State) -> dict[Seat, Move]:
        """Return one seat's next move, and note its decision if that might make a drill."""
        seat = source.choice(state.to_move)
        if seat == CHANCE:
            return {seat: roll(state, source)}
        view = state.view(seat)
        said = next((said for said in lessons.guidance(view) if said.lesson.name == name), None)
        if said:
            cost = _cost_of_breaking(said)
            if cost > 0:
                found.append(_Candidate(state, seat, cost))
            if source.random() < CHANCE_TO_FOLLOW_LESSON:
                return {seat: source.choice(said.advised)}
        return {seat: draw(expert.policy(view), source)}

    for _ in play_out(game.start(), decide):
        if len(found) == CANDIDATES_PER_GAME:
            break
    return sorted(found, key=lambda candidate: -candidate.cost)


def _cost_of_breaking(said: lessons.Guidance) -> float:
    """Return what the moves that a lesson rules out seem to lose on average, or 0 if its own seem to lose."""
    if not is_contested(said.view):
        return 0.0
    values = advise(said.view).values
    losses = {move: max(values.values()) - value for move, value in values.items()}
    ruled_out = [losses[move] for move in said.ruled_out if move in losses]
    is_sound = all(grade(losses.get(move, 0)) == "fine" for move in lessons.advised_moves(said.view))
    return fmean(ruled_out) if ruled_out and is_sound else 0.0


def _coach_agrees(view: View) -> bool:
    """Whether every move that follows the lessons is graded fine, both at a glance and in full."""
    moves = lessons.advised_moves(view)
    return all(
        grade(weigh(view, move, is_quick).loss) == "fine" for is_quick in (True, False) for move in moves
    )
