"""Which rival the bot `hunter` is after."""

from bluffhouse.core import Seat, View


def richest_rival(view: View) -> Seat | None:
    """Return the seat with the most points, if it has more than the view's own seat."""
    richest = max(view.game.seats, key=view.points.__getitem__)
    return richest if view.seat is not None and view.points[richest] > view.points[view.seat] else None
