"""What counts as a bluff in All In."""

from bluffhouse.core import Move
from bluffhouse.games.all_in.rules import AllInResult, AllInView


def is_bluff(view: AllInView, move: Move, result: AllInResult) -> bool:
    """Whether a move was a bet in a round where all folded to this seat, though its card would have lost."""
    return move.verb == "bet" and result.how == "bluff" and result.winners == (view.seat,)
