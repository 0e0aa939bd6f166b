"""How rounds go, and how games end."""

from collections.abc import Iterator

from bluffhouse.games.gambler.rules import GamblerState


def after_round(state: GamblerState) -> Iterator[tuple[str, str | int]]:
    result = state.last_round
    assert result
    yield "rounds", result.outcome
    yield "numbers", result.number
    if state.is_over:
        how = "last-round" if result.out_of_rounds else "jackpot" if result.outcome == "jackpot" else "goal"
        yield "endings", "shared" if state.winners[1:] else how
