"""Who has the game in hand, or would have with this pot."""

from functools import lru_cache
from typing import TypedDict

from bluffhouse.core import Seat
from bluffhouse.games.all_in.rules.pieces import ANTE
from bluffhouse.games.all_in.rules.view import AllInView


class Race(TypedDict):
    clinched: list[Seat]  # It wins by giving up every round from now on, whatever the others do.
    match_point: list[Seat]  # It would win, or have clinched, if it took the pot as it stands.


def race(view: AllInView) -> Race:
    rules, contenders = view.game.rules, () if view.is_over else view.living
    opening = 0 if rules.may_check else 1
    return _race(
        view.points, view.pot, contenders, view.folded, view.leader, rules.rounds - view.round, opening
    )


@lru_cache(256)
def _race(
    points: tuple[int, ...],
    pot: int,
    living: tuple[Seat, ...],
    folded: tuple[Seat, ...],
    leader: Seat,
    rounds_left: int,
    opening: int,
) -> Race:
    def is_safe(seat: Seat, held: int) -> bool:
        """It keeps over half of all points, though it pays each ante and leads every other round."""
        leads = (rounds_left + (seat != leader)) // 2
        return 2 * (held - ANTE * rounds_left - opening * leads) > sum(points) + pot

    def would_win(seat: Seat) -> bool:
        held = points[seat] + pot
        others = points[:seat] + points[seat + 1 :]
        return is_safe(seat, held) if rounds_left else held > max(others)

    clinched = [seat for seat in living if is_safe(seat, points[seat] - opening * (seat == leader))]
    hopeful = [seat for seat in living if not clinched and seat not in folded and would_win(seat)]
    return {"clinched": clinched, "match_point": hopeful}
