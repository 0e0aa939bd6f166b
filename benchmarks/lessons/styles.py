"""Rivals with ordinary ways of playing. They were written once the lessons were fixed, and only measure them.

Do not tune a lesson on these. None uses the search's vocabulary, and each slips now and then, as people do.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from bluffhouse.core import Move, View
from bluffhouse.games.all_in.rules import AllInView
from bluffhouse.games.all_in.rules.pieces import playable
from bluffhouse.games.gambler.rules import GamblerView
from bluffhouse.games.gambler.rules.pieces import FLIPPED_JACKPOT, JACKPOT, holds, payout

SLIP_CHANCE = 0.08  # Of any legal move.


def _with_slips(choose: Callable[[View], Sequence[Move]], view: View) -> dict[Move, float]:
    """Return the policy of one who mostly makes one of the moves that `choose` gives."""
    odds = dict.fromkeys(view.legal_moves, SLIP_CHANCE / len(view.legal_moves))
    chosen = choose(view) if len(odds) > 1 else view.legal_moves
    for move in chosen:
        odds[move] += (1 - SLIP_CHANCE) / len(chosen)
    return odds


def _top(moves: Sequence[Move], score: Callable[[Move], float], count: int = 1) -> list[Move]:
    """Return the few moves with the highest scores, and any that tie with them."""
    scores = {move: score(move) for move in moves}
    least = sorted(scores.values(), reverse=True)[:count][-1]
    return [move for move in moves if scores[move] >= least]


# All In.


def _chance_of_best_card(view: AllInView) -> float:
    """Return the chance that the seat's card wins, if each rival laid any card that the dice allow."""
    total = sum(view.roll)
    if view.card > total:
        return 0.0
    rivals = [seat for seat in view.living if seat != view.seat and seat not in view.folded]
    hands = [playable(view.hands[seat], view.dice) for seat in rivals]
    return math.prod(sum(not view.card < card <= total for card in hand) / len(hand) for hand in hands)


def _all_in(aim: float, dice: tuple[int, ...], bets: Callable, view: AllInView) -> list[Move]:
    """Choose among some dice, lay a card near `aim` pips a die, and stake what `bets` says."""
    if view.phase == "dice":
        return [move for move in view.legal_moves if move.number in dice]
    if view.phase == "card":
        return _top(view.legal_moves, lambda move: -abs(move.number - aim * view.dice), count=3)
    moves = []
    for stake in bets(view, _chance_of_best_card(view)):  # None is a fold.
        if stake is None:
            moves.append(view.legal_moves[0])
        else:
            staying = [move for move in view.legal_moves if move != "fold"]
            moves.append(min(staying, key=lambda move: abs(max(move.number, view.level) - stake)))
    return moves


def _by_pot_odds(view: AllInView, chance: float) -> list[int | None]:
    """Calls when a wary guess at its chance pays for the price."""
    price = view.level - view.stakes[view.seat]
    if chance > 0.85:
        return [view.level + view.pot // 2, view.level + view.pot]
    return [view.level] if chance**2 * (view.pot + price) > price else [None]


def _by_a_limit(view: AllInView, chance: float) -> list[int | None]:
    """Has a most that the card is worth, opens for half of that, and calls up to it."""
    limit = round(8 * chance**3) + (chance > 0)
    if chance == 1:
        return [view.level + 3]
    return [max(view.level, limit // 2)] if view.level <= limit else [None]


def _suspicious(view: AllInView, chance: float) -> list[int | None]:
    """Takes a small raise for a bluff, and raises back half of the time."""
    if view.level <= 2 and view.stakes[view.seat] and chance > 0:
        return [view.level, view.level + view.pot]
    return [view.level] if chance > 0.55 else [None]


def _by_the_score(view: AllInView, chance: float) -> list[int | None]:
    """Gambles when behind, and sits tight when ahead."""
    if view.points[view.seat] == max(view.points):
        return [view.level + 2] if chance > 0.9 else [None]
    return [view.level, view.level + view.round] if chance > 0.45 else [None, None, view.level + 2]


def _slow_player(view: AllInView, chance: float) -> list[int | None]:
    """Starts small with the best cards and then pounces, and starts big with the worst."""
    if view.level == 0:
        return [1, 4] if chance == 0 else [1]
    if chance > 0.9:
        return [view.cap if view.stakes[view.seat] else view.level]
    return [view.level] if chance > 0.3 + 0.06 * view.level else [None]


# Gambler.


def _pay(view: GamblerView, seat: int, number: int) -> int:
    """Return what a number pays a seat, with a large prize for winning the game."""
    if not holds(view.gamblers[seat], view.lucky[seat], number):
        return 0
    if number in (JACKPOT, FLIPPED_JACKPOT):
        return 30
    coins = payout(view.game.rules, view.gamblers[seat], view.lucky[seat], number)
    return 30 if view.points[seat] + coins >= view.game.rules.goal else coins


def _gambler(expect: Callable, like: Callable, shop: Callable, view: GamblerView) -> list[Move]:
    """Expect some cards of each rival, go for the numbers that `like` scores best, and buy by `shop`."""
    if view.phase == "draft":
        return list(view.legal_moves)
    if view.phase == "action":
        return _top(view.legal_moves, partial(shop, view))
    rivals = [seat for seat in view.game.seats if seat != view.seat]
    cards = [expect(view, seat) if view.cards[seat] is None else [view.cards[seat]] for seat in rivals]
    sums = [(view.cards[view.seat] or 0) + sum(each) for each in product(*cards)]
    likings = {n: like(view, n) for n in range(min(sums) - 1, max(sums) + 4)}

    def score(move: Move) -> float:
        cost = abs(move.number) if move.verb == "nudge" else 0
        return sum(likings[total + move.number] - cost for total in sums)

    return _top(view.legal_moves, score)


def _any_card(view: GamblerView, seat: int) -> Sequence[int]:
    return view.fates[seat]


def _extremes(view: GamblerView, seat: int) -> Sequence[int]:
    """Expects the lowest card of a rival who holds the 1, and the highest of any other."""
    return view.fates[seat][:1] if 1 in view.gamblers[seat] else view.fates[seat][-1:]


def _mostly_as_before(view: GamblerView, seat: int) -> Sequence[int]:
    """Expects any card, but the last one most."""
    return [*view.fates[seat], *([view.last_round.cards[seat]] * 2 if view.last_round else ())]


def _rivals_pay(view: GamblerView, number: int) -> dict[int, int]:
    """Return what a number pays each rival."""
    return {seat: _pay(view, seat, number) for seat in view.game.seats if seat != view.seat}


def _any_hit_will_do(view: GamblerView, number: int) -> float:
    """Likes to be paid, by any amount, and notices a rival's win."""
    return min(_pay(view, view.seat, number), 3) - 10 * (30 in _rivals_pay(view, number).values())


def _mindful_of_those_ahead(view: GamblerView, number: int) -> float:
    """Likes its own pay, and dislikes that of rivals who are not behind it."""
    ahead = [
        pay for seat, pay in _rivals_pay(view, number).items() if view.points[seat] >= view.points[view.seat]
    ]
    return _pay(view, view.seat, number) - 0.7 * max(ahead, default=0)


def _afraid_of_fumbles(view: GamblerView, number: int) -> float:
    """Plays mostly for its own pay, and dreads a fumble while it is the richest."""
    own, theirs = _pay(view, view.seat, number), max(_rivals_pay(view, number).values())
    if not own and not theirs and view.points[view.seat] == max(view.points):
        return -view.points[view.seat]
    return own - theirs / 3


def _flips(move: Move) -> bool:
    """Whether a move flips a gambler other than the jackpot."""
    return move.verb == "flip" and move.number != JACKPOT


def _buys_only_at_first(view: GamblerView, move: Move) -> float:
    """Buys anything in its first two turns, and after that flips."""
    return move.verb == "buy" if view.round <= 2 * view.game.players else _flips(move)


def _keeps_a_reserve(view: GamblerView, move: Move) -> float:
    """Buys a number up to 6 if that leaves it three coins."""
    if move.verb == "buy":
        left = view.points[view.seat] - view.game.rules.card(move.number).cost
        return 2 if 3 <= left <= 7 and move.number <= 6 else -1
    return _flips(move)


def _copies_the_richest(view: GamblerView, move: Move) -> float:
    """Buys what the richest seat has more copies of."""
    if move.verb == "buy":
        richest = view.gamblers[view.points.index(max(view.points))]
        return 2 if richest.count(move.number) > view.gamblers[view.seat].count(move.number) else -1
    return _flips(move)


def _flips_before_buying(view: GamblerView, move: Move) -> float:
    """Buys a low number only when nothing is left to flip."""
    return 2 * _flips(move) + (move.verb == "buy" and move.number <= JACKPOT)


def _likes_the_five(view: GamblerView, move: Move) -> float:
    """Buys one 5 and the 4, and otherwise flips what it has most of."""
    if move.verb == "buy":
        return 2 if move.number in (JACKPOT, 5) and move.number not in view.gamblers[view.seat] else -1
    return _flips(move) * view.gamblers[view.seat].count(move.number) / 2


_CHOOSERS = {
    "all-in": {
        "bookkeeper": partial(_all_in, 3.3, (2, 3), _by_pot_odds),
        "budgeter": partial(_all_in, 3.0, (1, 2, 3), _by_a_limit),
        "sceptic": partial(_all_in, 3.5, (2,), _suspicious),
        "chaser": partial(_all_in, 3.9, (3,), _by_the_score),
        "trapper": partial(_all_in, 3.5, (1, 2), _slow_player),
    },
    "gambler": {
        "early bird": partial(_gambler, _any_card, _mindful_of_those_ahead, _buys_only_at_first),
        "prudent": partial(_gambler, _mostly_as_before, _afraid_of_fumbles, _keeps_a_reserve),
        "imitator": partial(_gambler, _extremes, _mindful_of_those_ahead, _copies_the_richest),
        "easygoing": partial(_gambler, _any_card, _any_hit_will_do, _flips_before_buying),
        "planner": partial(_gambler, _mostly_as_before, _mindful_of_those_ahead, _likes_the_five),
    },
}
STYLES = {
    game: {name: partial(_with_slips, choose) for name, choose in choosers.items()}
    for game, choosers in _CHOOSERS.items()
}
