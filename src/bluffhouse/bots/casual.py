"""A fair first opponent: a few rules of thumb for each game, and the odd bluff."""

from collections.abc import Callable, Mapping
from typing import Any

from bluffhouse.bots.base import Bot
from bluffhouse.bots.casual import all_in, gambler
from bluffhouse.core import Move, View, draw
from bluffhouse.games.all_in import AllInView
from bluffhouse.games.gambler import GamblerView

RULES_OF_THUMB: dict[type[View], Callable[[Any], Mapping[Move, float]]] = {
    AllInView: all_in.weights,
    GamblerView: gambler.weights,
}
TABLE_TALK: dict[type[View], Callable[[Any], Mapping[str, float]]] = {
    AllInView: all_in.claims,
    GamblerView: gambler.claims,
}
CHATTINESS = 0.25


class CasualBot(Bot):
    """At a game for which it has no rules of thumb, it plays at random."""

    def policy(self, view: View) -> dict[Move, float]:
        weigh = RULES_OF_THUMB.get(type(view))
        weights = weigh(view) if weigh and len(view.legal_moves) > 1 else dict.fromkeys(view.legal_moves, 1.0)
        total = sum(weights.values())
        return {move: weight / total for move, weight in weights.items() if weight > 0}

    def claim(self, view: View) -> str | None:
        talk = TABLE_TALK.get(type(view))
        claims = talk(view) if talk else {}
        return draw(claims, self.random) if claims and self.random.random() < CHATTINESS else None
