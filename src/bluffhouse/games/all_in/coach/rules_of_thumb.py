"""The rules of thumb from which All In's cheat sheets are chosen.

Each returns the moves that follow it, or none where it does not apply. The first legal betting move is the
most timid: a fold, a check or the least opening bet. Against a bet, the second is the call.
"""

from functools import partial

from bluffhouse.coach.teacher import Rule
from bluffhouse.core import Move
from bluffhouse.games.all_in.coach.bluffs import bold_bets, is_too_high
from bluffhouse.games.all_in.coach.themes import better_cards
from bluffhouse.games.all_in.rules import AllInView


def _always_dice(count: int, view: AllInView) -> list[Move]:
    """Return the moves that this rule of thumb recommends to a player.

    Always choose this number of dice.
    """
    return [view.legal_moves[count - 1]] if view.phase == "dice" else []


def _card_near(aims: tuple[int, int, int], view: AllInView) -> list[Move]:
    """Return the moves that this rule of thumb recommends to a player.

    Lay one of the two cards nearest to the aim for one, two or three dice.
    """
    if view.phase != "card":
        return []
    return sorted(view.legal_moves, key=lambda move: abs(move.number - aims[view.dice - 1]))[:2]


def _bet_of(share_of_pot: float, view: AllInView) -> list[Move]:
    """Return the one bet that raises by nearest to this share of the pot, or none if no raise is legal."""
    aim = view.level + share_of_pot * view.pot
    return sorted(bold_bets(view), key=lambda move: abs(move.number - aim))[:1]


def _open_with_best_card(share_of_pot: float, view: AllInView) -> list[Move]:
    """Return the moves that this rule of thumb recommends to a player.

    Open for a share of the pot if no card beats yours, and else for the least.
    """
    if view.phase != "bet" or view.level:
        return []
    is_best = not is_too_high(view) and not better_cards(view)
    return (_bet_of(share_of_pot, view) if is_best and share_of_pot else []) or [view.legal_moves[0]]


def _answer_with_dead_card(level: int, view: AllInView) -> list[Move]:
    """Return the moves that this rule of thumb recommends to a player.

    With a card above the total, raise a bet of at most `level`, and else fold.
    """
    if not (view.level and is_too_high(view)):
        return []
    return (_bet_of(1, view) if view.level <= level else []) or [view.legal_moves[0]]


def _answer_with_beatable_card(most_better: int, cheap_level: int, view: AllInView) -> list[Move]:
    """Return the moves that this rule of thumb recommends to a player.

    Call if few of the rivals' cards beat yours or if the bet is cheap, and else fold.
    """
    if not view.level or is_too_high(view) or not better_cards(view):
        return []
    calls = better_cards(view) <= most_better or view.level <= cheap_level
    return [view.legal_moves[1 if calls else 0]]


def _answer_with_best_card(share_of_pot: float, view: AllInView) -> list[Move]:
    """Return the moves that this rule of thumb recommends to a player.

    If no card beats yours, raise a bet by a share of the pot, or call it for 0.
    """
    if not view.level or is_too_high(view) or better_cards(view):
        return []
    return (_bet_of(share_of_pot, view) if share_of_pot else []) or [view.legal_moves[1]]


RULES: dict[str, dict[str, Rule[AllInView]]] = {
    "dice": {
        "one": partial(_always_dice, 1),
        "two": partial(_always_dice, 2),
        "three": partial(_always_dice, 3),
    },
    "card": {
        "low": partial(_card_near, (2, 5, 8)),
        "middle": partial(_card_near, (3, 6, 9)),
        "high": partial(_card_near, (4, 7, 11)),
    },
    "open": {
        "least": partial(_open_with_best_card, 0),
        "half": partial(_open_with_best_card, 0.5),
        "pot": partial(_open_with_best_card, 1),
    },
    "dead": {"fold": partial(_answer_with_dead_card, 0), "steal": partial(_answer_with_dead_card, 1)},
    "beatable": {
        "two": partial(_answer_with_beatable_card, 2, 0),
        "four": partial(_answer_with_beatable_card, 4, 0),
        "cheap": partial(_answer_with_beatable_card, 2, 1),
    },
    "unbeatable": {
        "call": partial(_answer_with_best_card, 0),
        "half": partial(_answer_with_best_card, 0.5),
        "pot": partial(_answer_with_best_card, 1),
    },
}
