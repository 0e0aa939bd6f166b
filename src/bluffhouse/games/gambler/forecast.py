"""What each number would bring in this round. It is found by playing it, so it holds no rule of its own."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypedDict

from bluffhouse.core import Game, Move, Seat
from bluffhouse.core.game import put
from bluffhouse.games.gambler.pieces import NUDGE_COST
from bluffhouse.games.gambler.state import GamblerState
from bluffhouse.games.gambler.view import GamblerResult, GamblerView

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


class Position(NamedTuple):
    """All that decides what a number brings."""

    game: Game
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
        points = tuple(now - change - last.share for now, change in zip(points, last.changes, strict=True))
        points = put(points, view.leader, points[view.leader] + NUDGE_COST * abs(last.nudge))
        pot += last.share * len(points) + sum(last.changes) * (last.outcome == "fumble")
        lucky = tuple((*own, last.number) if seat in last.lucky else own for seat, own in enumerate(lucky))

    def choices(*seen: Seat | None) -> BySeat:
        cards = enumerate(view.cards)
        return tuple(view.fates[seat] if n is None or seat not in seen else (n,) for seat, n in cards)

    position = Position(view.game, view.round, view.leader, points, pot, view.gamblers, lucky)
    return _forecast(position, _sums(choices(view.leader, view.seat)), _sums(choices(view.leader)))


@lru_cache(4096)
def _sums(choices: BySeat) -> frozenset[int]:
    return frozenset(map(sum, product(*choices)))


@lru_cache(4096)
def _forecast(position: Position, sums: frozenset[int], open_sums: frozenset[int]) -> Forecast:
    results = _results(position)

    def ways(totals: frozenset[int], number: int) -> list[GamblerResult]:
        return [
            result
            for shift, result in results[number].items()
            if any(min(total + shift, NUMBERS[-1]) == number for total in totals)
        ]

    def column(number: int) -> Column:
        found, plain = ways(sums, number), results[number][0]
        winners = [set(result.winners) for result in found or [plain]]
        return {
            "number": number,
            "kind": "possible" if plain in found else "nudged" if found else "beyond",
            "pays": [n if seat in plain.holders else None for seat, n in enumerate(plain.changes)],
            "wins": sorted(sure := set.intersection(*winners)),
            "may_win": sorted(set.union(*winners) - sure),
        }

    is_live = any(result.outcome == "jackpot" for number in NUMBERS for result in ways(open_sums, number))
    return {"line": [*map(column, NUMBERS)], "sums": sorted(open_sums), "is_jackpot_live": is_live}


@lru_cache(1024)
def _results(position: Position) -> dict[int, dict[int, GamblerResult]]:
    """By the number, and then by the nudge that leads to it."""
    leader = position.leader
    state = GamblerState(
        **position._asdict(), phase="nudge", to_move=(leader,), fates=(), supply=(), cards=()
    )

    def result(number: int, nudge: Move) -> GamblerResult:
        shown = state._but(cards=(number - nudge.number,)).play(leader, nudge).last_round
        assert isinstance(shown, GamblerResult)
        return shown

    nudges = state.legal_moves(leader)
    return {number: {nudge.number: result(number, nudge) for nudge in nudges} for number in NUMBERS}
