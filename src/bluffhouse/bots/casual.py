"""A fair first opponent: a few rules of thumb for each game, and the odd bluff."""

from bluffhouse.bots.base import Bot
from bluffhouse.bots.style import STYLE
from bluffhouse.core import Move, View, draw

CHATTINESS = 0.25


class CasualBot(Bot):
    """At a game for which it has no rules of thumb, it plays at random."""

    def policy(self, view: View) -> dict[Move, float]:
        style, moves = STYLE.get(view.game.name), view.legal_moves
        weights = style.rules_of_thumb(view) if style and len(moves) > 1 else dict.fromkeys(moves, 1.0)
        total = sum(weights.values())
        return {move: weight / total for move, weight in weights.items() if weight > 0}

    def claim(self, view: View) -> str | None:
        claims = style.claims(view) if (style := STYLE.get(view.game.name)) else {}
        return draw(claims, self.random) if claims and self.random.random() < CHATTINESS else None
