"""The bot that shows what the lessons are worth."""

from bluffhouse.bots import lessons
from bluffhouse.bots.base import Bot
from bluffhouse.core import Move, View


class StudentBot(Bot):
    """The bot that plays by a game's lessons alone, and at random where none applies."""

    def policy(self, view: View) -> dict[Move, float]:
        """Return the same probability for each move that follows all the lessons."""
        moves = lessons.advised_moves(view)
        return {move: 1 / len(moves) for move in moves}
