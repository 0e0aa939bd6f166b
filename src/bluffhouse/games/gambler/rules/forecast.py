"""What each number would bring in this round. It is found by playing it, so it holds no rule of its own."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypedDict

from bluffhouse.core import Seat
from bluffhouse.core.game import put
from bluffhouse.games.gambler.rules.pieces import NUDGE_COST, GamblerSetup, showing
from bluffhouse.games.gambler.rules.state import GamblerState
from bluffhouse.games.gambler.rules.view import GamblerResult, GamblerView

NUMBERS = range(-1, 11)  # Nobody can hold the last or more, so it stands for all of those.
BySeat = tuple[tuple[int, ...], ...]


class Column(TypedDict):
    """One number on the number line: whether it can come, what it would pay, and who would win by it."""

    number: int
    kind: str  # possible, nudged (only with a nudge) or beyond
    pays: list[int | None]  # By seat, for those who hold the number.
    wins: list[Seat]  # However the number comes.
    may_win: list[Seat]  # It depends on whether the leader pays for a nudge.


class Forecast(TypedDict):
    """What may come of this round, as far as one view can tell."""

    line: list[Column]
    sums: list[int]  # Those that everyone can see are possible.
    is_jackpot_live: bool
    match_point: list[Seat]  # Those who would win on a number that everyone can see may come.


class RoundSetup(NamedTuple):
    """All that decides what a number brings."""

    game: GamblerSetup
    round: int
    leader: Seat
    points: tuple[int, ...]
    pot: int
    gamblers: BySeat
    lucky: BySeat


def forecast(view: GamblerView) -> Forecast:
    """Return what each number would bring in a view's round, as it stood before any cards were shown."""
    points, pot, lucky = view.points, view.pot, view.lucky
    last = view.last_round
    if view.phase == "action" and last:
        points = last.points_before
        points = put(points, view.leader, points[view.leader] + NUDGE_COST * abs(last.nudge))
        pot += last.share * len(points)
        if last.outcome == "fumble":
            pot += sum(last.changes)
        lucky = tuple(
            tuple(sorted((*own, last.number))) if seat in last.lucky else own
            for seat, own in enumerate(lucky)
        )

    def choices(*seen: Seat | None) -> BySeat:
        """Return the fate cards that each seat may have laid, for someone who sees these seats' cards."""
        cards = enumerate(view.cards)
        return tuple(view.fates[seat] if n is None or seat not in seen else (n,) for seat, n in cards)

    setup = RoundSetup(view.game, view.round, view.leader, points, pot, view.gamblers, lucky)
    sums, public_sums = _sums(choices(view.leader, view.seat)), _sums(choices(view.leader))
    return _forecast(setup, sums, public_sums, view.phase not in ("draft", "action"))


@lru_cache(4096)
def _sums(choices: BySeat) -> frozenset[int]:
    """Return every sum that one card of each seat's choices can make."""
    return frozenset(map(sum, product(*choices)))


@lru_cache(4096)
def _forecast(
    setup: RoundSetup, sums: frozenset[int], public_sums: frozenset[int], is_open: bool
) -> Forecast:
    """Build the forecast from the sums that the viewer, and that everyone, can see are possible.

    `is_open` says whether the round's number is still to come.
    """
    outcomes = _outcomes(setup)
    public_routes = _routes(public_sums, outcomes.nudges)
    coming = [
        outcomes.column(n, routes)
        for n, routes in zip(NUMBERS, public_routes, strict=True)
        if routes and is_open
    ]
    return {
        "line": [*map(outcomes.column, NUMBERS, _routes(sums, outcomes.nudges))],
        "sums": sorted(public_sums),
        "is_jackpot_live": any(public_routes[NUMBERS.index(n)] for n in outcomes.jackpots),
        "match_point": sorted({seat for column in coming for seat in column["wins"] + column["may_win"]}),
    }


@lru_cache(1024)
def _routes(sums: frozenset[int], nudges: tuple[int, ...]) -> list[frozenset[bool]]:
    """Return, for each number, a set with False if it can come without a nudge, and True if with one."""
    found = [(min(total + shift, NUMBERS[-1]), shift != 0) for total in sums for shift in nudges]
    return [frozenset(is_nudged for came, is_nudged in found if came == number) for number in NUMBERS]


class Outcomes:
    """What each number would bring in one round, for every seat. Each is played out when first needed."""

    def __init__(self, setup: RoundSetup) -> None:
        leader = setup.leader
        self._state = GamblerState(
            **setup._asdict(), phase="nudge", to_move=(leader,), fates=(), supply=(), cards=()
        )
        self._nudge_moves = self._state.legal_moves(leader)
        self._results: dict[tuple[int, bool], GamblerResult] = {}
        self._columns: dict[tuple[int, frozenset[bool]], Column] = {}
        self._held = {
            showing(n, own) for held, own in zip(setup.gamblers, setup.lucky, strict=True) for n in held
        }
        self.nudges = tuple(nudge.number for nudge in self._nudge_moves)
        self.jackpots = [number for number in self._held if self.result(number, False).outcome == "jackpot"]

    def column(self, number: int, routes: frozenset[bool]) -> Column:
        """Return a number's column of the number line, given how it can come, as `_routes` says."""
        if (number, routes) not in self._columns:
            results = [self.result(number, is_nudged) for is_nudged in routes or [False]]
            one, other = results[0], results[-1]
            kind = "nudged" if routes else "beyond"
            self._columns[number, routes] = {
                "number": number,
                "kind": "possible" if False in routes else kind,
                "pays": [n if seat in one.holders else None for seat, n in enumerate(one.changes)],
                "wins": [seat for seat in one.winners if seat in other.winners],
                "may_win": sorted({*one.winners} ^ {*other.winners}),
            }
        return self._columns[number, routes]

    def result(self, number: int, is_nudged: bool) -> GamblerResult:
        """Return the round's result if this number came, with the leader paying for a nudge or not."""
        number = number if number in self._held else NUMBERS[0]  # All others are the same fumble.
        if (number, is_nudged) not in self._results:
            nudge = next(nudge for nudge in self._nudge_moves if bool(nudge.number) == is_nudged)
            shown = (
                self._state._but(cards=(number - nudge.number,))._after(self._state.leader, nudge).last_round
            )
            assert isinstance(shown, GamblerResult)
            self._results[number, is_nudged] = shown
        return self._results[number, is_nudged]


_outcomes = lru_cache(2048)(Outcomes)


def outcomes_of(view: GamblerView) -> Outcomes:
    """Return what each number would bring in a view's round. Its cards must not have been shown yet."""
    return _outcomes(
        RoundSetup(view.game, view.round, view.leader, view.points, view.pot, view.gamblers, view.lucky)
    )
