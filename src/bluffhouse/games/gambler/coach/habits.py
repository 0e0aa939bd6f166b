"""What a face-down fate card gives away about its player."""

from collections.abc import Callable
from itertools import product

from bluffhouse.coach.teacher import advise, seat_of
from bluffhouse.core import Move
from bluffhouse.games.gambler.rules import GamblerResult, GamblerView
from bluffhouse.games.gambler.rules.pieces import payout


def best_by_counting(view: GamblerView, liking: Callable[[int], float]) -> list[Move]:
    """The face-down cards that make liked sums in the most ways, without reading anyone."""
    others = [fates for seat, fates in enumerate(view.fates) if seat not in (view.seat, view.leader)]
    sums = [(view.cards[view.leader] or 0) + sum(cards) for cards in product(*others)]
    scores = {move: sum(liking(total + move.number) for total in sums) for move in view.legal_moves}
    return [move for move, score in scores.items() if score == max(scores.values())]


def leanings(view: GamblerView) -> dict[str, list[Move]]:
    if view.phase != "follow":
        return {}
    held, lucky = view.gamblers[seat_of(view)], view.lucky[seat_of(view)]
    return {"greed": best_by_counting(view, lambda number: payout(view.game.rules, held, lucky, number))}


def is_bluff(view: GamblerView, move: Move, result: GamblerResult) -> bool:
    """A face-down card that the table had little reason to expect, and that paid."""
    is_surprise = view.phase == "follow" and advise(view).mix.get(move, 0) < 1 / 3
    return is_surprise and seat_of(view) in result.holders
