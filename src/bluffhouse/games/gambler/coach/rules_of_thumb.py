"""The rules of thumb from which Gambler's cheat sheets are chosen."""

from functools import partial

from bluffhouse import solver
from bluffhouse.coach.teacher import Rule, seat_of
from bluffhouse.core import Move
from bluffhouse.games.gambler.coach.themes import buy_the_highest_fate, new_fates
from bluffhouse.games.gambler.rules import GamblerView


def _only_in(phase: str, rule: Rule[GamblerView]) -> Rule[GamblerView]:
    """Return a rule of thumb that applies only in one phase of a round."""
    return lambda view: rule(view) if view.phase == phase else []


def _follow_trait(trait: str, view: GamblerView) -> list[Move]:
    """Return the moves that this rule of thumb recommends to a player.

    Make the moves that a player with one of the solver's traits would make.
    """
    return [*solver.load(view.game).trait_policies(view).mixes[trait]]


def _draft_in_order(order: tuple[int, ...], view: GamblerView) -> list[Move]:
    """Return the moves that this rule of thumb recommends to a player.

    Draft the first gambler of this order that is still allowed.
    """
    return [min(view.legal_moves, key=lambda move: order.index(move.number))]


def _flip_or_pass(view: GamblerView) -> list[Move]:
    """Return the moves that this rule of thumb recommends to a player.

    Flip any gambler, or pass if none can be flipped.
    """
    return [move for move in view.legal_moves if move.verb == "flip"] or [view.legal_moves[-1]]


def _buy_one_fate(view: GamblerView) -> list[Move]:
    """Return the moves that this rule of thumb recommends to a player.

    Buy a new fate card while you have only the first two, and else flip or pass.
    """
    return (new_fates(view)[:1] if len(view.fates[seat_of(view)]) == 2 else []) or _flip_or_pass(view)


def _trait_rules(phase: str, *names: str) -> dict[str, Rule[GamblerView]]:
    """Return a rule of thumb for each of the solver's traits with these names, for one phase of a round."""
    return {name: _only_in(phase, partial(_follow_trait, name)) for name in names}


RULES: dict[str, dict[str, Rule[GamblerView]]] = {
    "draft": {
        "".join(map(str, order)): _only_in("draft", partial(_draft_in_order, order))
        for order in ((1, 2, 3), (1, 3, 2), (3, 2, 1), (3, 1, 2))
    },
    "lead": _trait_rules("lead", "count", "low", "high"),
    "follow": _trait_rules("follow", "count", "low", "high"),
    "nudge": _trait_rules("nudge", "count", "thrift"),
    "action": {
        "flip": _only_in("action", _flip_or_pass),
        "first": _only_in("action", _buy_one_fate),
        "highest": _only_in("action", buy_the_highest_fate),
    },
}
