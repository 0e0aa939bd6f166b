"""What each game's designer wants counted, beside its moves: how rounds go and how games end."""

from collections.abc import Callable, Iterator
from typing import Any

from bluffhouse.core import State
from bluffhouse.games.all_in import AllInState
from bluffhouse.games.all_in.pieces import showdown_winners
from bluffhouse.games.gambler import GamblerState

Fact = tuple[str, str | int]
"""A topic, and a number or the key of a text."""


def after_round(state: State) -> Iterator[Fact]:
    """For the state in which a round's result has just been shown."""
    return _FACTS[type(state)](state)


def _of_all_in(state: AllInState) -> Iterator[Fact]:
    result: Any = state.last_round
    cards = {seat: card for seat, card in enumerate(result.cards) if card}
    if len(cards) - len(result.folded) > 1:
        yield "rounds", ("all-over", "showdown", "split")[min(len(result.winners), 2)]
    else:
        yield (
            "rounds",
            "unopposed" if result.winners[0] in showdown_winners(cards, sum(result.roll)) else "bluff",
        )
    if state.is_over:
        survivors = sum(points > 0 for points in state.points)
        yield "endings", "shared" if state.winners[1:] else "last-round" if survivors > 1 else "knock-out"


def _of_gambler(state: GamblerState) -> Iterator[Fact]:
    result: Any = state.last_round
    yield "rounds", result.outcome
    yield "numbers", result.number
    if state.is_over:
        how = "last-round" if result.out_of_rounds else "jackpot" if result.outcome == "jackpot" else "goal"
        yield "endings", "shared" if state.winners[1:] else how


_FACTS: dict[type[State], Callable[[Any], Iterator[Fact]]] = {
    AllInState: _of_all_in,
    GamblerState: _of_gambler,
}
