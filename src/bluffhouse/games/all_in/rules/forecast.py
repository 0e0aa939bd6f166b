"""Who has the game in hand, or would have with this pot."""

from functools import lru_cache
from typing import TypedDict

from bluffhouse.core import Seat
from bluffhouse.games.all_in.rules.pieces import ANTE
from bluffhouse.games.all_in.rules.view import AllInView


class Race(TypedDict):
    """The seats that have already won the game in effect, and those that would with this pot."""

    clinched: list[Seat]  # It wins by giving up every round from now on, whatever the others do.
    match_point: list[Seat]  # It would win, or have clinched, if it took the pot as it stands.


def race(view: AllInView) -> Race:
    """Return which seats have clinched the game, and which are at match point, from what everyone can see."""
    rules, contenders = view.game.rules, () if view.is_over else view.living
    least_opening = 0 if rules.may_check else 1
    return _race(
        view.points, view.pot, contenders, view.folded, view.leader, rules.rounds - view.round, least_opening
    )


@lru_cache(256)
def _race(
    points: tuple[int, ...],
    pot: int,
    living: tuple[Seat, ...],
    folded: tuple[Seat, ...],
    leader: Seat,
    rounds_left: int,
    least_opening: int,
) -> Race:
    """Work out `race` from the few values that decide it, so that all views of a moment share one answer."""

    def is_safe(seat: Seat, held: int) -> bool:
        """Whether a seat with `held` points keeps over half of all, though it gives up every later round.

        It then pays each ante, and the least opening bet in every other round.
        """
        leads = (rounds_left + (seat != leader)) // 2
        return 2 * (held - ANTE * rounds_left - least_opening * leads) > sum(points) + pot

    def would_win(seat: Seat) -> bool:
        """Whether taking the pot as it stands would win or clinch the game for a seat."""
        held = points[seat] + pot
        others = points[:seat] + points[seat + 1 :]
        return is_safe(seat, held) if rounds_left else held > max(others)

    clinched = [seat for seat in living if is_safe(seat, points[seat] - least_opening * (seat == leader))]
    at_match_point = [seat for seat in living if not clinched and seat not in folded and would_win(seat)]
    return {"clinched": clinched, "match_point": at_match_point}
