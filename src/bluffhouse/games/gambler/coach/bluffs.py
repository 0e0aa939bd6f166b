"""What counts as a bluff in Gambler."""

from bluffhouse.coach.teacher import advise, seat_of
from bluffhouse.core import Move
from bluffhouse.games.gambler.rules import GamblerResult, GamblerView


def is_bluff(view: GamblerView, move: Move, result: GamblerResult) -> bool:
    """A face-down card that the table had little reason to expect, and that paid."""
    is_surprise = view.phase == "follow" and advise(view).mix.get(move, 0) < 1 / 3
    return is_surprise and seat_of(view) in result.holders
