"""How rounds go, and how games end."""

from collections.abc import Iterator

from bluffhouse.games.all_in.rules import AllInState


def after_round(state: AllInState) -> Iterator[tuple[str, str | int]]:
    """Yield what the balance report counts after a round: how it was decided, and how the game ended."""
    result = state.last_round
    assert result
    yield "rounds", "showdown" if result.how == "best" else result.how
    if len(state.winners) > 1:
        yield "endings", "shared"
    elif state.is_over:
        survivors = sum(points > 0 for points in state.points)
        yield "endings", "last-round" if survivors > 1 else "knock-out"
