"""The drills of All In, each with its rule of thumb."""

from statistics import fmean

from bluffhouse.coach.teacher import Theme
from bluffhouse.core import Move
from bluffhouse.games.all_in.coach.bluffs import bold_bets, is_too_high
from bluffhouse.games.all_in.rules import AllInView
from bluffhouse.games.all_in.rules.pieces import playable


def _rival_cards(view: AllInView) -> list[int]:
    """Return every card that the rivals who are still in could have laid, with repeats."""
    rivals = [seat for seat in view.living if seat != view.seat and seat not in view.folded]
    return [card for seat in rivals for card in playable(view.hands[seat], view.dice)]


def _bluff_if_they_missed(view: AllInView) -> list[Move]:
    """Return the moves that this rule of thumb recommends to a player.

    Raise modestly if over a quarter of the rivals' cards are too high.
    """
    modest = [move for move in bold_bets(view) if move.number <= view.level + view.pot]
    fitting = fmean(card <= sum(view.roll) for card in _rival_cards(view))
    return modest if view.level and fitting < 3 / 4 and modest else [view.legal_moves[0]]


def better_cards(view: AllInView) -> int:
    """Return how many of the cards that the rivals could have laid would beat the seat's own."""
    return sum((view.card or 0) < card <= sum(view.roll) for card in _rival_cards(view))


def _call_if_few_beat_it(view: AllInView) -> list[Move]:
    """Return the moves that this rule of thumb recommends to a player.

    Call if at most two of the rivals' cards beat yours, and else fold.
    """
    return [view.legal_moves[1 if better_cards(view) <= 2 else 0]]


def _spend_high_cards(view: AllInView) -> list[Move]:
    """Return the moves that this rule of thumb recommends to a player.

    With three dice, lay a card near 9, and save the low ones for fewer dice.
    """
    high = [move for move in view.legal_moves if move.number > 6]
    return sorted(high, key=lambda move: abs(move.number - 9))[:3] or list(view.legal_moves)


THEMES: dict[str, Theme[AllInView]] = {
    "saving-cards": Theme(lambda view: view.phase == "card" and view.dice == 3, _spend_high_cards, players=2),
    "bluffing": Theme(is_too_high, _bluff_if_they_missed, players=2),
    "calling": Theme(lambda view: view.level > 0 and not is_too_high(view), _call_if_few_beat_it, players=2),
}
