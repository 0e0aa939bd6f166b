"""Players with simple fixed habits, for the reader to be measured against. None of them uses the solver."""

from bluffhouse import bots
from bluffhouse.core import Move, View

CASUAL = bots.load("casual").policy


def _only(move: Move) -> dict[Move, float]:
    return {move: 1.0}


def meek(view: View) -> dict[Move, float]:
    """Folds to every bet, or lays its lowest fate card."""
    return _only(view.legal_moves[0]) if view.phase in ("bet", "lead", "follow") else CASUAL(view)


def wild(view: View) -> dict[Move, float]:
    """Bets the most that it may, or lays its highest fate card."""
    return _only(view.legal_moves[-1]) if view.phase in ("bet", "lead", "follow") else CASUAL(view)


TUNED_ON = {"meek": meek, "wild": wild}
HELD_OUT = {}
