"""How a round of Gambler may end after a move, if everyone goes on like the expert."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING

from bluffhouse import solver
from bluffhouse.analysis.findings import Analysis, Depth
from bluffhouse.coach.teacher import advise, favourite, seat_of
from bluffhouse.core import Move
from bluffhouse.core.determinization import determinize
from bluffhouse.games.gambler.rules import GamblerResult, GamblerState, GamblerView

if TYPE_CHECKING:
    from bluffhouse.solver.rollouts import Way

Outcomes = list[tuple[float, GamblerState]]  # Just after the cards are shown.
ROUNDS_TOLD = 3


def outcomes_of(view: GamblerView, move: Move) -> Outcomes:
    """Of this round, or of the next one after an action."""
    return _outcomes(view, move, solver.load(view.game))


@lru_cache(maxsize=8)
def _outcomes(view: GamblerView, move: Move, weights: object) -> Outcomes:
    hidden = {other: odds for other, odds in advise(view).beliefs.items() if view.laid[other]}
    outcomes = []
    for laid in product(*(odds.items() for odds in hidden.values())):
        if chance := math.prod(chance for _, chance in laid):
            state = determinize(view, {other: card for other, (card, _) in zip(hidden, laid, strict=True)})
            assert isinstance(state, GamblerState)
            outcomes += _played_out(state.play(seat_of(view), move), state.last_round, chance)
    return outcomes


def _played_out(state: GamblerState, known: GamblerResult | None, chance: float) -> Outcomes:
    if state.last_round is not known:
        return [(chance, state)]
    seat = state.to_move[0]
    mix = advise(state.view(seat)).mix
    return [end for move, p in mix.items() for end in _played_out(state.play(seat, move), known, chance * p)]


def all_outcomes(view: GamblerView, move: Move) -> Outcomes:
    """Rivals who are not the expert may do anything."""
    hidden = [other for other in advise(view).beliefs if view.laid[other]]
    deals = (
        dict(zip(hidden, cards, strict=True)) for cards in product(*(view.fates[other] for other in hidden))
    )
    states, shown = [determinize(view, deal).play(seat_of(view), move) for deal in deals], []
    while states:
        state = states.pop()
        assert isinstance(state, GamblerState)
        if state.last_round != view.last_round:
            shown.append((1.0, state))
        else:
            states += [state.play(state.to_move[0], each) for each in state.legal_moves(state.to_move[0])]
    return shown


def result_of(state: GamblerState) -> GamblerResult:
    assert state.last_round
    return state.last_round


def likeliest(outcomes: Outcomes, kind: int) -> GamblerState | None:
    """Of those with this number, or with a fumble if it is 0."""
    fitting = [end for end in outcomes if result_of(end[1]).number * bool(result_of(end[1]).holders) == kind]
    return max(fitting, key=lambda end: end[0])[1] if fitting else None


def line(view: GamblerView, move: Move, ways: Sequence["Way"], sign: int) -> Iterator[GamblerState]:
    """The likely line that shows best why a move is good (+1) or bad (-1): after each reveal and action."""
    seat, outcomes = seat_of(view), outcomes_of(view, move)
    for left in reversed(range(ROUNDS_TOLD)):
        telling = max(ways, key=lambda way: way.chance * (way.wins[seat] if sign > 0 else 1 - way.wins[seat]))
        if (state := likeliest(outcomes, telling.kind)) is None:
            return
        yield state
        if state.is_over or not left:
            return
        yield (state := state.play(state.leader, favourite(state.view(state.leader))))
        ways, outcomes = (
            Analysis(state.view(None), Depth.QUICK).ways(),
            _played_out(state, state.last_round, 1),
        )
