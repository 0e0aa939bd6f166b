"""The characters' habits in Gambler × Gamble! They show in the face-down card."""

import math
from collections.abc import Callable
from itertools import product
from typing import TYPE_CHECKING

from bluffhouse.bots.rivals import richest_rival
from bluffhouse.core import Move, Seat
from bluffhouse.games.gambler.rules import GamblerView
from bluffhouse.games.gambler.rules.pieces import FLIPPED_JACKPOT, JACKPOT, payout, showing

if TYPE_CHECKING:
    from bluffhouse.solver.model import Advice


def bluff(view: GamblerView, advice: "Advice") -> Move | None:
    """Lay the card that the table expects least."""
    return min(view.legal_moves, key=lambda move: advice.mix.get(move, 0)) if view.phase == "follow" else None


def persist(view: GamblerView, advice: "Advice") -> Move | None:
    """Play for its own payout, whoever else is paid."""
    return _playing_for(view, advice, lambda number: _income(view, view.seat, number))


def hunt(view: GamblerView, advice: "Advice") -> Move | None:
    """Play for the number that is worst for the richest rival."""
    seat = richest_rival(view)
    return None if seat is None else _playing_for(view, advice, lambda number: -_income(view, seat, number))


def lie(view: GamblerView) -> str | None:
    """Always name a card that it did not lay."""
    if (card := _face_down(view)) is None:
        return None
    assert view.seat is not None
    return f"played {next(fate for fate in view.fates[view.seat] if fate != card)}"


def confess(view: GamblerView) -> str | None:
    return None if (card := _face_down(view)) is None else f"played {card}"


def taunt(view: GamblerView) -> str | None:
    return (
        f"stop {seat}" if _face_down(view) is not None and (seat := richest_rival(view)) is not None else None
    )


URGES = {"bluff": bluff, "persist": persist, "hunt": hunt}
TALK = {"bluff": lie, "persist": confess, "hunt": taunt}


def _face_down(view: GamblerView) -> int | None:
    if view.seat is None or view.seat == view.leader or view.phase not in ("follow", "nudge"):
        return None
    return view.cards[view.seat]


def _playing_for(view: GamblerView, advice: "Advice", liking: Callable[[int], float]) -> Move | None:
    """The face-down card that makes the most liked number, given what the other followers tend to lay."""
    if view.phase != "follow":
        return None
    opened = view.cards[view.leader] or 0
    sums = [
        (opened + sum(card for card, _ in laid), math.prod(chance for _, chance in laid))
        for laid in product(*(belief.items() for belief in advice.beliefs.values()))
    ]
    return max(view.legal_moves, key=lambda move: sum(p * liking(total + move.number) for total, p in sums))


def _income(view: GamblerView, seat: Seat | None, number: int) -> float:
    assert seat is not None
    shown = [
        {showing(each, lucky) for each in held} for held, lucky in zip(view.gamblers, view.lucky, strict=True)
    ]
    if not any(number in numbers for numbers in shown):
        return -(view.points[seat] // 2) * (view.points[seat] == max(view.points))
    if number in (JACKPOT, FLIPPED_JACKPOT):
        return view.game.rules.goal * (number in shown[seat])
    return payout(view.game.rules, view.gamblers[seat], view.lucky[seat], number)
