"""The traits that players of Gambler may have, as the move that each urges."""

from collections.abc import Callable, Mapping
from functools import cache, partial

from bluffhouse.core import Move, Seat
from bluffhouse.games.gambler.rules import GamblerView
from bluffhouse.games.gambler.rules.pieces import FLIPPED_JACKPOT, JACKPOT, NUDGE_COST, holds, payout
from bluffhouse.solver.opponent import ERRATIC, SOLVER, Mix

_AIMS = ("persist", "count", "hunt")
_CARDS = (*_AIMS, "bluff", "repeat", "switch", "low", "high")
TRAITS = {"draft": (), "lead": _CARDS, "follow": (*_CARDS, "copy"), "nudge": (*_AIMS, "thrift"), "action": ()}

Hidden = Callable[[int], Mapping[Seat, Mapping[int, float]]]
"""After an open card: the chance of each card of the other followers."""


def urges(view: GamblerView, usual: Mix, expected: Hidden) -> dict[str, Mix]:
    moves, seat = view.legal_moves, view.seat
    wishes = {ERRATIC: list(moves)}
    if TRAITS[view.phase] and seat is not None:
        gains, richest = cache(partial(_gains, view)), view.points.index(max(view.points))

        def anything(opened: int) -> dict[Seat, dict[int, float]]:
            return {
                other: dict.fromkeys(view.fates[other], 1 / len(view.fates[other]))
                for other in expected(opened)
            }

        @cache
        def lead(number: int) -> float:
            """Over the others' mean. Nothing matters more than who wins."""
            after = [coins + gain for coins, gain in zip(view.points, gains(number), strict=True)]
            if max(after) >= view.game.rules.goal:
                return view.game.rules.goal * (1 if after[seat] == max(after) else -1)
            return gains(number)[seat] - (sum(gains(number)) - gains(number)[seat]) / (len(after) - 1)

        wishes["persist"] = _best(view, expected, lambda number: gains(number)[seat])[:1]
        wishes["count"] = _best(view, anything, lead)
        if view.points[richest] > view.points[seat]:
            wishes["hunt"] = _best(view, expected, lambda number: -gains(number)[richest])[:1]
        if view.phase == "nudge":
            wishes["thrift"] = [move for move in moves if not move.number]
        else:
            wishes |= {"low": [moves[0]], "high": [moves[-1]]}
            wishes["bluff"] = [min(moves, key=lambda move: usual.get(move, 0))]
            if (opened := view.cards[view.leader]) is not None:
                wishes["copy"] = [min(moves, key=lambda move: abs(move.number - opened))]
            if view.last_round:
                wishes["repeat"] = [move for move in moves if move.number == view.last_round.cards[seat]]
                wishes["switch"] = [move for move in moves if move not in wishes["repeat"]]
    mixes = {trait: dict.fromkeys(wanted, 1 / len(wanted)) for trait, wanted in wishes.items()}
    return dict.fromkeys((SOLVER, *TRAITS[view.phase]), usual) | mixes


def _best(view: GamblerView, hidden: Hidden, liking: Callable[[int], float]) -> list[Move]:
    """The cards or nudges that make the most liked number."""

    scores, sums = {}, cache(lambda opened: _sums(hidden(opened)))
    for move in view.legal_moves:
        opened = view.cards[view.leader]
        total, others = move.number + (opened or 0), sums(move.number if opened is None else opened)
        cost = NUDGE_COST * abs(move.number) * (move.verb == "nudge")
        scores[move] = sum([chance * liking(total + more) for more, chance in others]) - cost
    return [move for move in scores if scores[move] == max(scores.values())]


def _sums(cards: Mapping[Seat, Mapping[int, float]]) -> list[tuple[int, float]]:
    sums = [(0, 1.0)]
    for odds in cards.values():
        sums = [(total + card, before * chance) for total, before in sums for card, chance in odds.items()]
    return sums


def _gains(view: GamblerView, number: int) -> list[int]:
    """What a number pays each seat. A jackpot counts as the goal."""
    rules, hands = view.game.rules, [*zip(view.gamblers, view.lucky, strict=True)]
    if not any(holders := [holds(*hand, number) for hand in hands]):
        return [-(coins // 2) * (coins == max(view.points)) for coins in view.points]
    if number in (JACKPOT, FLIPPED_JACKPOT):
        return [rules.goal * is_holder for is_holder in holders]
    return [payout(rules, *hand, number) for hand in hands]
