"""The casual bot's rules of thumb for Gambler × Gamble!"""

import math
from collections import defaultdict
from collections.abc import Mapping

from bluffhouse.core import Move, Seat
from bluffhouse.games.gambler.rules import GamblerView
from bluffhouse.games.gambler.rules.pieces import (
    FLIPPED_JACKPOT,
    JACKPOT,
    NUDGE_COST,
    fumble_loss,
    holds,
    payout,
)

WIN_IN_COINS = 20.0  # What the game is worth, in coins.
TEMPERATURE = 0.5  # A move that looks this many coins worse is played about a third as often.
HORIZON = 6  # The rounds over which a new gambler is expected to pay.


def weights(view: GamblerView) -> Mapping[Move, float]:
    """Return the casual bot's weight for each legal move: a softmax of what each seems worth in coins."""
    seat = view.seat
    assert seat is not None
    scores = {move: _score(view, seat, move) for move in view.legal_moves}
    best = max(scores.values())
    return {move: math.exp((score - best) / TEMPERATURE) for move, score in scores.items()}


def claims(view: GamblerView) -> Mapping[str, float]:
    """Return the casual bot's weight for each claim about its card. The truth is a little likelier."""
    if view.seat is None or view.seat == view.leader or view.phase not in ("follow", "nudge"):
        return {}
    return {f"played {fate}": 1.0 + (fate == view.cards[view.seat]) for fate in view.fates[view.seat]}


def _score(view: GamblerView, seat: Seat, move: Move) -> float:
    """Return what a move seems worth in coins, supposing that the others lay any of their fate cards."""
    rules, cards = view.game.rules, dict(enumerate(view.cards))
    match move.verb:
        case "fate":
            return _expected_worth(view, seat, _sum_chances(view, cards | {seat: move.number}), 0)
        case "nudge":
            return _expected_worth(view, seat, _sum_chances(view, cards), move.number) - NUDGE_COST * abs(
                move.number
            )
        case "pass":
            return 0.0
    odds, number = _sum_chances(view, {}), move.number
    card = rules.card(number)
    if move.verb == "flip" and number == JACKPOT:
        return WIN_IN_COINS * (odds[FLIPPED_JACKPOT] - odds[JACKPOT]) - 2
    if move.verb == "flip":
        return (card.lucky - card.pays) * view.gamblers[seat].count(number) * min(1, 2 * odds[number])
    if number == JACKPOT:
        return WIN_IN_COINS * min(1, 2 * odds[JACKPOT]) - card.cost
    income = HORIZON * odds[number] * card.pays * max(0.2, 1 - max(view.points) / rules.goal)
    reach = 2.5 * (card.grants not in view.fates[seat])  # A new fate card is a say in the sum.
    return income / 4 if move.verb == "draft" else income + reach - card.cost


def _sum_chances(view: GamblerView, known: Mapping[Seat, int | None]) -> dict[int, float]:
    """Return the chance of each sum of fate cards, if each card that is not known is laid at random."""
    odds: dict[int, float] = {0: 1.0}
    for seat, fates in enumerate(view.fates):
        cards = fates if (card := known.get(seat)) is None else (card,)
        before, odds = odds, defaultdict(float)
        for total, chance in before.items():
            for fate in cards:
                odds[total + fate] += chance / len(cards)
    return odds


def _expected_worth(view: GamblerView, seat: Seat, sums: Mapping[int, float], nudge: int) -> float:
    """Return a seat's mean gain in coins, over the chances of each sum of the cards, after a nudge."""
    return sum(chance * _worth(view, seat, total + nudge) for total, chance in sums.items())


def _worth(view: GamblerView, seat: Seat, number: int) -> float:
    """Return a seat's gain in coins from a number, less the others' average. Who wins matters above all."""
    rules, hands = view.game.rules, list(zip(view.gamblers, view.lucky, strict=True))
    is_holder = [holds(held, lucky, number) for held, lucky in hands]
    if not any(is_holder):
        gains = [-fumble_loss(coins) * (coins == max(view.points)) for coins in view.points]
    elif number in (JACKPOT, FLIPPED_JACKPOT):
        return WIN_IN_COINS if is_holder[seat] else -WIN_IN_COINS
    else:
        gains = [payout(rules, held, lucky, number) for held, lucky in hands]
    after = [coins + gain for coins, gain in zip(view.points, gains, strict=True)]
    if max(after) >= rules.goal:
        return WIN_IN_COINS if after[seat] == max(after) else -WIN_IN_COINS
    return gains[seat] - (sum(gains) - gains[seat]) / (len(gains) - 1)
