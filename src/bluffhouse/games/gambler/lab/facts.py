"""How rounds go, and how games end."""

from collections.abc import Iterator

from bluffhouse.games.gambler.rules import GamblerState


def after_round(state: GamblerState) -> Iterator[tuple[str, str | int]]:
    """Yield what the balance report counts after a round: its outcome and number, and how the game ended."""
    result = state.last_round
    assert result
    yield "rounds", result.outcome
    yield "numbers", result.number
    if len(state.winners) > 1:
        yield "endings", "shared"
    elif result.out_of_rounds:
        yield "endings", "last-round"
    elif state.is_over:
        yield "endings", "jackpot" if result.outcome == "jackpot" else "goal"
