"""The table talk by which the characters betray their habits in Gambler × Gamble!"""

from bluffhouse.bots.rivals import richest_rival
from bluffhouse.games.gambler.rules import GamblerView


def lie(view: GamblerView) -> str | None:
    """Return the bluffer's table talk: it always names a card that it did not lay."""
    card = _face_down_card(view)
    if card is None:
        return None
    assert view.seat is not None
    return f"played {next(fate for fate in view.fates[view.seat] if fate != card)}"


def confess(view: GamblerView) -> str | None:
    """Return the mule's table talk: it names the card that it really laid face down."""
    card = _face_down_card(view)
    return None if card is None else f"played {card}"


def taunt(view: GamblerView) -> str | None:
    """Return the hunter's table talk: once it has laid a card face down, it names the richest rival."""
    target = None if _face_down_card(view) is None else richest_rival(view)
    return None if target is None else f"stop {target}"


TALK = {"bluff": lie, "persist": confess, "hunt": taunt}


def _face_down_card(view: GamblerView) -> int | None:
    """Return the fate card that the view's seat has lying face down, or None."""
    if view.seat is None or view.seat == view.leader or view.phase not in ("follow", "nudge"):
        return None
    return view.cards[view.seat]
