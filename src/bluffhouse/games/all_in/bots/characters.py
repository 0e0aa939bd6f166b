"""The table talk by which the characters betray their habits in All In."""

from dataclasses import replace

from bluffhouse.bots.rivals import richest_rival
from bluffhouse.core import Seat
from bluffhouse.games.all_in.rules import AllInView
from bluffhouse.games.all_in.rules.pieces import playable


def boast(view: AllInView) -> str | None:
    """Claim the best card that it could have, but only when it is bluffing."""
    if not (_has_just("bet", view) and _is_over_the_total(view)):
        return None
    assert view.seat is not None
    good = [card for card in playable(view.hands[view.seat], view.dice) if card <= sum(view.roll)]
    return f"played {good[-1]}" if good else "trust"


def confess(view: AllInView) -> str | None:
    return f"played {view.card}" if _has_just("bet", view) and view.level > view.cap / 2 else None


def taunt(view: AllInView) -> str | None:
    return f"stop {seat}" if _has_just("bet", view) and (seat := _target(view)) is not None else None


TALK = {"bluff": boast, "persist": confess, "hunt": taunt}


def _is_over_the_total(view: AllInView) -> bool:
    return view.phase == "bet" and view.card is not None and view.card > sum(view.roll)


def _has_just(verb: str, view: AllInView) -> bool:
    return view.phase == "bet" and view.history[-1].seat == view.seat and view.history[-1].move.verb == verb


def _target(view: AllInView) -> Seat | None:
    """By what each had before the betting, so that the target does not change as stakes go in."""
    seat = richest_rival(replace(view, points=tuple(map(sum, zip(view.points, view.stakes, strict=True)))))
    return None if seat in view.folded else seat
