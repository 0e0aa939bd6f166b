"""What counts as a bluff in All In."""

from bluffhouse.core import Move
from bluffhouse.games.all_in.rules import AllInResult, AllInView
from bluffhouse.games.all_in.rules.pieces import showdown_winners


def bold_bets(view: AllInView) -> list[Move]:
    """The bets that are more than the rules force."""
    return [move for move in view.legal_moves[1:] if move.verb == "bet"]


def is_too_high(view: AllInView) -> bool:
    return view.phase == "bet" and (view.card or 0) > sum(view.roll)


def is_bluff(view: AllInView, move: Move, result: AllInResult) -> bool:
    cards = {seat: card for seat, card in enumerate(result.cards) if card}
    is_alone = result.winners == (view.seat,) and len(cards) - len(result.folded) == 1
    return move.verb == "bet" and is_alone and view.seat not in showdown_winners(cards, sum(result.roll))
