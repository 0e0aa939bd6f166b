"""The rules of thumb from which Gambler's cheat sheets are chosen."""

from functools import partial

from bluffhouse import solver
from bluffhouse.coach.teacher import Rule, seat_of
from bluffhouse.core import Move
from bluffhouse.games.gambler.coach.themes import buy_the_highest_fate, new_fates
from bluffhouse.games.gambler.rules import GamblerView


def _when(phase: str, rule: Rule[GamblerView]) -> Rule[GamblerView]:
    return lambda view: rule(view) if view.phase == phase else []


def _trait(trait: str, view: GamblerView) -> list[Move]:
    return [*solver.load(view.game).urges(view).mixes[trait]]


def _draft(order: tuple[int, ...], view: GamblerView) -> list[Move]:
    return [min(view.legal_moves, key=lambda move: order.index(move.number))]


def _flip(view: GamblerView) -> list[Move]:
    return [move for move in view.legal_moves if move.verb == "flip"] or [view.legal_moves[-1]]


def _first_fate(view: GamblerView) -> list[Move]:
    return (new_fates(view)[:1] if len(view.fates[seat_of(view)]) == 2 else []) or _flip(view)


def _traits(phase: str, *names: str) -> dict[str, Rule[GamblerView]]:
    return {name: _when(phase, partial(_trait, name)) for name in names}


RULES: dict[str, dict[str, Rule[GamblerView]]] = {
    "draft": {
        "".join(map(str, order)): _when("draft", partial(_draft, order))
        for order in ((1, 2, 3), (1, 3, 2), (3, 2, 1), (3, 1, 2))
    },
    "lead": _traits("lead", "count", "low", "high"),
    "follow": _traits("follow", "count", "low", "high"),
    "nudge": _traits("nudge", "count", "thrift"),
    "action": {
        "flip": _when("action", _flip),
        "first": _when("action", _first_fate),
        "highest": _when("action", buy_the_highest_fate),
    },
}
