"""The rules of thumb from which All In's cheat sheets are chosen."""

from functools import partial

from bluffhouse.coach.teacher import Rule
from bluffhouse.core import Move
from bluffhouse.games.all_in.coach.bluffs import bold_bets, is_too_high
from bluffhouse.games.all_in.coach.themes import better_cards
from bluffhouse.games.all_in.rules import AllInView


def _dice(count: int, view: AllInView) -> list[Move]:
    return [view.legal_moves[count - 1]] if view.phase == "dice" else []


def _card(aims: tuple[int, int, int], view: AllInView) -> list[Move]:
    if view.phase != "card":
        return []
    return sorted(view.legal_moves, key=lambda move: abs(move.number - aims[view.dice - 1]))[:2]


def _bet(share_of_pot: float, view: AllInView) -> list[Move]:
    return sorted(bold_bets(view), key=lambda move: abs(move.number - view.level - share_of_pot * view.pot))[
        :1
    ]


def _open(share_of_pot: float, view: AllInView) -> list[Move]:
    if view.phase != "bet" or view.level:
        return []
    is_best = not is_too_high(view) and not better_cards(view)
    return (_bet(share_of_pot, view) if is_best and share_of_pot else []) or [view.legal_moves[0]]


def _dead(level: int, view: AllInView) -> list[Move]:
    if not (view.level and is_too_high(view)):
        return []
    return (_bet(1, view) if view.level <= level else []) or [view.legal_moves[0]]


def _beatable(most: int, cheap: int, view: AllInView) -> list[Move]:
    if not view.level or is_too_high(view) or not (better := better_cards(view)):
        return []
    return [view.legal_moves[better <= most or view.level <= cheap]]


def _unbeatable(share_of_pot: float, view: AllInView) -> list[Move]:
    if not view.level or is_too_high(view) or better_cards(view):
        return []
    return (_bet(share_of_pot, view) if share_of_pot else []) or [view.legal_moves[1]]


RULES: dict[str, dict[str, Rule[AllInView]]] = {
    "dice": {"one": partial(_dice, 1), "two": partial(_dice, 2), "three": partial(_dice, 3)},
    "card": {
        "low": partial(_card, (2, 5, 8)),
        "middle": partial(_card, (3, 6, 9)),
        "high": partial(_card, (4, 7, 11)),
    },
    "open": {"least": partial(_open, 0), "half": partial(_open, 0.5), "pot": partial(_open, 1)},
    "dead": {"fold": partial(_dead, 0), "steal": partial(_dead, 1)},
    "beatable": {
        "two": partial(_beatable, 2, 0),
        "four": partial(_beatable, 4, 0),
        "cheap": partial(_beatable, 2, 1),
    },
    "unbeatable": {
        "call": partial(_unbeatable, 0),
        "half": partial(_unbeatable, 0.5),
        "pot": partial(_unbeatable, 1),
    },
}
