"""The table talk by which the characters betray their habits in All In."""

from dataclasses import replace

from bluffhouse.bots.rivals import richest_rival
from bluffhouse.core import Seat
from bluffhouse.games.all_in.rules import AllInView
from bluffhouse.games.all_in.rules.pieces import playable


def boast(view: AllInView) -> str | None:
    """Return the bluffer's table talk: it claims the best card that it could have, but only when bluffing."""
    if not (_has_just("bet", view) and _is_over_the_total(view)):
        return None
    assert view.seat is not None
    good = [card for card in playable(view.hands[view.seat], view.dice) if card <= sum(view.roll)]
    return f"played {good[-1]}" if good else "trust"


def confess(view: AllInView) -> str | None:
    """Return the mule's table talk: after a large bet, it names the card that it really laid."""
    return f"played {view.card}" if _has_just("bet", view) and view.level > view.cap / 2 else None


def taunt(view: AllInView) -> str | None:
    """Return the hunter's table talk: after a bet, it names the richer rival that it is after."""
    target = _target(view) if _has_just("bet", view) else None
    return None if target is None else f"stop {target}"


TALK = {"bluff": boast, "persist": confess, "hunt": taunt}


def _is_over_the_total(view: AllInView) -> bool:
    """Whether the seat's card is above the total of the dice, and so cannot win a showdown."""
    return view.phase == "bet" and view.card is not None and view.card > sum(view.roll)


def _has_just(verb: str, view: AllInView) -> bool:
    """Whether the betting is still on, and its last move was the view's own seat's, with this verb."""
    return view.phase == "bet" and view.history[-1].seat == view.seat and view.history[-1].move.verb == verb


def _target(view: AllInView) -> Seat | None:
    """Return the seat that the hunter is after: the richest, if that is a richer rival who is still in.

    It goes by what each had before the betting, so that the target does not change as stakes go in.
    """
    before_betting = tuple(points + stake for points, stake in zip(view.points, view.stakes, strict=True))
    seat = richest_rival(replace(view, points=before_betting))
    return None if seat in view.folded else seat
