"""The traits that players of Gambler may have, as the moves that each would make."""

from collections.abc import Callable, Mapping
from functools import cache, partial

from bluffhouse.core import Move, Seat
from bluffhouse.games.gambler.rules import GamblerView
from bluffhouse.games.gambler.rules.pieces import FLIPPED_JACKPOT, JACKPOT, NUDGE_COST, holds, payout
from bluffhouse.solver.opponent import ERRATIC, SOLVER, Mix

_AIMS = ("persist", "count", "hunt")
_CARD_TRAITS = (*_AIMS, "bluff", "repeat", "switch", "low", "high")
TRAITS = {
    "draft": (),
    "lead": _CARD_TRAITS,
    "follow": (*_CARD_TRAITS, "copy"),
    "nudge": (*_AIMS, "thrift"),
    "action": (),
}

HiddenCards = Callable[[int], Mapping[Seat, Mapping[int, float]]]
"""Returns the chance that each other follower lays each card, after an open card."""


def policies(view: GamblerView, usual: Mix, expected: HiddenCards) -> dict[str, Mix]:
    """Return each trait's mix in a view, given the solver's mix and the cards that it expects."""
    wanted = {ERRATIC: list(view.legal_moves)}
    if TRAITS[view.phase] and view.seat is not None:
        wanted |= _moves_by_aim(view, view.seat, expected) | _moves_by_routine(view, view.seat, usual)
    mixes = {trait: dict.fromkeys(moves, 1 / len(moves)) for trait, moves in wanted.items()}
    return dict.fromkeys((SOLVER, *TRAITS[view.phase]), usual) | mixes


def _moves_by_aim(view: GamblerView, seat: Seat, expected: HiddenCards) -> dict[str, list[Move]]:
    """Return the moves of the traits that have an aim: their payout, a lead, or harm to the richest."""
    gains = cache(partial(_gains, view))
    goal = view.game.rules.goal

    def at_random(opened: int) -> dict[Seat, dict[int, float]]:
        """Return even chances for each other follower's cards, whatever the open card."""
        return {
            other: dict.fromkeys(view.fates[other], 1 / len(view.fates[other])) for other in expected(opened)
        }

    @cache
    def advantage(number: int) -> float:
        """Return what a number pays the seat, less the others' mean. Nothing matters more than who wins."""
        after = [coins + gain for coins, gain in zip(view.points, gains(number), strict=True)]
        if max(after) >= goal:
            return goal if after[seat] == max(after) else -goal
        return gains(number)[seat] - (sum(gains(number)) - gains(number)[seat]) / (len(after) - 1)

    moves = {
        "persist": _best_moves(view, expected, lambda number: gains(number)[seat])[:1],
        "count": _best_moves(view, at_random, advantage),
    }
    richest = view.points.index(max(view.points))
    if view.points[richest] > view.points[seat]:
        moves["hunt"] = _best_moves(view, expected, lambda number: -gains(number)[richest])[:1]
    return moves


def _moves_by_routine(view: GamblerView, seat: Seat, usual: Mix) -> dict[str, list[Move]]:
    """Return the moves of the traits that follow a routine, such as the lowest card or the last one again."""
    legal = view.legal_moves
    if view.phase == "nudge":
        return {"thrift": [move for move in legal if not move.number]}
    moves = {
        "low": [legal[0]],
        "high": [legal[-1]],
        "bluff": [min(legal, key=lambda move: usual.get(move, 0))],
    }
    opened = view.cards[view.leader]
    if opened is not None:
        moves["copy"] = [min(legal, key=lambda move: abs(move.number - opened))]
    if view.last_round:
        moves["repeat"] = [move for move in legal if move.number == view.last_round.cards[seat]]
        moves["switch"] = [move for move in legal if move not in moves["repeat"]]
    return moves


def _best_moves(view: GamblerView, hidden: HiddenCards, worth: Callable[[int], float]) -> list[Move]:
    """Return the cards or nudges that do best on average, given each number's worth and what is hidden."""
    hidden_sums = cache(lambda opened: _sum_chances(hidden(opened)))
    opened = view.cards[view.leader]
    scores = {}
    for move in view.legal_moves:
        known = move.number + (opened or 0)
        sums = hidden_sums(move.number if opened is None else opened)
        cost = NUDGE_COST * abs(move.number) if move.verb == "nudge" else 0
        scores[move] = sum([chance * worth(known + more) for more, chance in sums]) - cost
    return [move for move in scores if scores[move] == max(scores.values())]


def _sum_chances(cards: Mapping[Seat, Mapping[int, float]]) -> list[tuple[int, float]]:
    """Return the sum and the chance of each combination of cards, given each seat's chance of each card."""
    sums = [(0, 1.0)]
    for chances in cards.values():
        sums = [(total + card, before * chance) for total, before in sums for card, chance in chances.items()]
    return sums


def _gains(view: GamblerView, number: int) -> list[int]:
    """Return the coins that each seat gains or loses if a number comes. A jackpot counts as the goal."""
    rules, hands = view.game.rules, [*zip(view.gamblers, view.lucky, strict=True)]
    holders = [holds(*hand, number) for hand in hands]
    if not any(holders):
        return [-(coins // 2) if coins == max(view.points) else 0 for coins in view.points]
    if number in (JACKPOT, FLIPPED_JACKPOT):
        return [rules.goal if is_holder else 0 for is_holder in holders]
    return [payout(rules, *hand, number) for hand in hands]
