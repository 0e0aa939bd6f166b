"""What all games share. Nothing here knows a game by name."""

from bluffhouse.core.errors import IllegalMove, Refusal, unknown
from bluffhouse.core.game import Game, Result, Sheet, State, View
from bluffhouse.core.moves import CHANCE, Move, Played, Seat, draw, move
from bluffhouse.locales import Message, message

__all__ = [
    "CHANCE",
    "Game",
    "IllegalMove",
    "Message",
    "Move",
    "Played",
    "Refusal",
    "Result",
    "Seat",
    "Sheet",
    "State",
    "View",
    "draw",
    "message",
    "move",
    "unknown",
]
