"""Whom the hunter is after."""

from bluffhouse.core import Seat, View


def richest_rival(view: View) -> Seat | None:
    """The richest rival, if that rival has more than the viewer."""
    richest = max(view.game.seats, key=view.points.__getitem__)
    return richest if view.seat is not None and view.points[richest] > view.points[view.seat] else None
