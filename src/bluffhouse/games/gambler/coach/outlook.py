"""How a round of Gambler may end after a move, if everyone goes on like the solver."""

import math
from collections import defaultdict
from collections.abc import Callable
from itertools import product

from bluffhouse.coach.teacher import advise, imagine, seat_of
from bluffhouse.core import Move
from bluffhouse.games.gambler.rules import GamblerResult, GamblerState, GamblerView

Outcomes = list[tuple[float, GamblerResult]]


def outcomes_of(view: GamblerView, move: Move) -> Outcomes:
    """Of this round, or of the next one after an action."""
    seat = seat_of(view)
    hidden = {other: odds for other, odds in advise(view).beliefs.items() if view.laid[other]}
    outcomes = []
    for laid in product(*(odds.items() for odds in hidden.values())):
        if chance := math.prod(chance for _, chance in laid):
            cards = {other: card for other, (card, _) in zip(hidden, laid, strict=True)}
            state = imagine(view, cards)
            assert isinstance(state, GamblerState)
            outcomes += _played_out(state.play(seat, move), state.last_round, chance)
    return outcomes


def _played_out(state: GamblerState, known: GamblerResult | None, chance: float) -> Outcomes:
    if state.last_round and state.last_round is not known:
        return [(chance, state.last_round)]
    seat = state.to_move[0]
    mix = advise(state.view(seat)).mix
    return [end for move, p in mix.items() for end in _played_out(state.play(seat, move), known, chance * p)]


def number_odds(outcomes: Outcomes) -> dict[int, float]:
    odds: dict[int, float] = defaultdict(float)
    for chance, result in outcomes:
        odds[result.number] += chance
    return dict(sorted(odds.items()))


def mean(outcomes: Outcomes, measure: Callable[[GamblerResult], float]) -> float:
    return sum(chance * measure(result) for chance, result in outcomes)
