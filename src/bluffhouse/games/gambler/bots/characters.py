"""The table talk by which the characters betray their habits in Gambler × Gamble!"""

from bluffhouse.bots.rivals import richest_rival
from bluffhouse.games.gambler.rules import GamblerView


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


TALK = {"bluff": lie, "persist": confess, "hunt": taunt}


def _face_down(view: GamblerView) -> int | None:
    if view.seat is None or view.seat == view.leader or view.phase not in ("follow", "nudge"):
        return None
    return view.cards[view.seat]
