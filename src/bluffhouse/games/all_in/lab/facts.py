"""How rounds go, and how games end."""

from collections.abc import Iterator

from bluffhouse.games.all_in.rules import AllInState
from bluffhouse.games.all_in.rules.pieces import showdown_winners


def after_round(state: AllInState) -> Iterator[tuple[str, str | int]]:
    result = state.last_round
    assert result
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
