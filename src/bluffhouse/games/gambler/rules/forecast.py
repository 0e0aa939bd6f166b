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
    number: int
    kind: str  # possible, nudged (only with a nudge) or beyond
    pays: list[int | None]  # By seat, for those who hold the number.
    wins: list[Seat]  # However the number comes.
    may_win: list[Seat]  # It depends on whether the leader pays for a nudge.


class Forecast(TypedDict):
    line: list[Column]
    sums: list[int]  # Those that everyone can see are possible.
    is_jackpot_live: bool
    match_point: list[Seat]  # Those who would win on a number that everyone can see may come.


class Position(NamedTuple):
    """All that decides what a number brings."""

    game: GamblerSetup
    round: int
    leader: Seat
    points: tuple[int, ...]
    pot: int
    gamblers: BySeat
    lucky: BySeat


def forecast(view: GamblerView) -> Forecast:
    """Once the cards are shown, it stays as it stood just before."""
    points, pot, lucky = view.points, view.pot, view.lucky
    if view.phase == "action" and (last := view.last_round):
        points = last.points_before
        points = put(points, view.leader, points[view.leader] + NUDGE_COST * abs(last.nudge))
        pot += last.share * len(points) + sum(last.changes) * (last.outcome == "fumble")
        lucky = tuple(
            tuple(sorted((*own, last.number))) if seat in last.lucky else own
            for seat, own in enumerate(lucky)
        )

    def choices(*seen: Seat | None) -> BySeat:
        cards = enumerate(view.cards)
        return tuple(view.fates[seat] if n is None or seat not in seen else (n,) for seat, n in cards)

    position = Position(view.game, view.round, view.leader, points, pot, view.gamblers, lucky)
    sums, open_sums = _sums(choices(view.leader, view.seat)), _sums(choices(view.leader))
    return _forecast(position, sums, open_sums, view.phase not in ("draft", "action"))


@lru_cache(4096)
def _sums(choices: BySeat) -> frozenset[int]:
    return frozenset(map(sum, product(*choices)))


@lru_cache(4096)
def _forecast(position: Position, sums: frozenset[int], open_sums: frozenset[int], is_open: bool) -> Forecast:
    outcomes = _outcomes(position)
    open_ways = _ways(open_sums, outcomes.shifts)
    coming = [
        outcomes.column(n, ways) for n, ways in zip(NUMBERS, open_ways, strict=True) if ways and is_open
    ]
    return {
        "line": [*map(outcomes.column, NUMBERS, _ways(sums, outcomes.shifts))],
        "sums": sorted(open_sums),
        "is_jackpot_live": any(open_ways[NUMBERS.index(n)] for n in outcomes.jackpots),
        "match_point": sorted({seat for column in coming for seat in column["wins"] + column["may_win"]}),
    }


@lru_cache(1024)
def _ways(sums: frozenset[int], shifts: tuple[int, ...]) -> list[frozenset[bool]]:
    """For each number, whether it can come without a nudge, and whether with one."""
    found = [(min(total + shift, NUMBERS[-1]), shift != 0) for total in sums for shift in shifts]
    return [frozenset(is_nudged for came, is_nudged in found if came == number) for number in NUMBERS]


class Outcomes:
    """They hold for a whole round and every seat. Each is worked out when it is first needed."""

    def __init__(self, position: Position) -> None:
        leader = position.leader
        self._state = GamblerState(
            **position._asdict(), phase="nudge", to_move=(leader,), fates=(), supply=(), cards=()
        )
        self._nudges = self._state.legal_moves(leader)
        self._results: dict[tuple[int, bool], GamblerResult] = {}
        self._columns: dict[tuple[int, frozenset[bool]], Column] = {}
        self._held = {
            showing(n, own) for held, own in zip(position.gamblers, position.lucky, strict=True) for n in held
        }
        self.shifts = tuple(nudge.number for nudge in self._nudges)
        self.jackpots = [number for number in self._held if self._result(number, False).outcome == "jackpot"]

    def column(self, number: int, ways: frozenset[bool]) -> Column:
        if (number, ways) not in self._columns:
            results = [self._result(number, is_nudged) for is_nudged in ways or [False]]
            one, other = results[0], results[-1]
            self._columns[number, ways] = {
                "number": number,
                "kind": "possible" if False in ways else "nudged" if ways else "beyond",
                "pays": [n if seat in one.holders else None for seat, n in enumerate(one.changes)],
                "wins": [seat for seat in one.winners if seat in other.winners],
                "may_win": sorted({*one.winners} ^ {*other.winners}),
            }
        return self._columns[number, ways]

    def _result(self, number: int, is_nudged: bool) -> GamblerResult:
        number = number if number in self._held else NUMBERS[0]  # All others are the same fumble.
        if (number, is_nudged) not in self._results:
            nudge = next(nudge for nudge in self._nudges if bool(nudge.number) == is_nudged)
            shown = (
                self._state._but(cards=(number - nudge.number,))._after(self._state.leader, nudge).last_round
            )
            assert isinstance(shown, GamblerResult)
            self._results[number, is_nudged] = shown
        return self._results[number, is_nudged]


_outcomes = lru_cache(2048)(Outcomes)
