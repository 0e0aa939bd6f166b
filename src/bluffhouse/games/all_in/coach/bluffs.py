"""What counts as a bluff in All In."""

from bluffhouse.core import Move
from bluffhouse.games.all_in.rules import AllInResult, AllInView


def bold_bets(view: AllInView) -> list[Move]:
    """Return the legal bets and raises, without the least opening bet where the rules force one."""
    return [move for move in view.legal_moves[1:] if move.verb == "bet"]


def is_too_high(view: AllInView) -> bool:
    """Whether the seat is betting with a card above the roll's total, which cannot win a showdown."""
    return view.phase == "bet" and (view.card or 0) > sum(view.roll)


def is_bluff(view: AllInView, move: Move, result: AllInResult) -> bool:
    """Whether a move was a bet in a round where all folded to this seat, though its card would have lost."""
    return move.verb == "bet" and result.how == "bluff" and result.winners == (view.seat,)
