"""The casual bot's rules of thumb for All In."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from bluffhouse.core import Move, Seat
from bluffhouse.games.all_in.rules import AllInView
from bluffhouse.games.all_in.rules.pieces import playable, rolls

BLUFFS = 0.15  # How often a poor card is bet like a good one.


def weights(view: AllInView) -> Mapping[Move, float]:
    """Return the casual bot's weight for each legal move. It plays them in proportion to these."""
    seat = view.seat
    assert seat is not None
    match view.phase:
        case "dice":  # Choose dice that suit the best card left.
            return {move: max(liking(view.hands[seat], move.number).values()) for move in view.legal_moves}
        case "card":
            return {move: liking(view.hands[seat], view.dice)[move.number] for move in view.legal_moves}
        case _:
            return _betting_weights(view, seat)


def claims(view: AllInView) -> Mapping[str, float]:
    """Return what the casual bot may say after its bet: a card that could win, whether or not it laid it."""
    if view.seat is None or view.card is None or view.history[-1].move.verb != "bet":
        return {}
    live = [card for card in playable(view.hands[view.seat], view.dice) if card <= sum(view.roll)]
    return {f"played {card}": 1.0 for card in live[-2:]}


@cache
def liking(hand: tuple[int, ...], dice: int) -> dict[int, float]:
    """Return the casual bot's weight for laying each card. It likes one that is high, but likely to count."""
    cards = playable(hand, dice)
    safe = {card: sum(p for roll, p in rolls(dice).items() if sum(roll.numbers) >= card) for card in cards}
    return {card: 0.001 + (safe[card] * card / (3.5 * dice)) ** 3 for card in cards}


def _chance_to_win(view: AllInView, seat: Seat) -> float:
    """Return the casual bot's guess at the chance that its card wins a showdown.

    It supposes that the others lay cards as it does, and that those who stake much have a card that counts.
    """
    total, mine = sum(view.roll), view.card
    if mine is None or mine > total:
        return 0.0
    chance = 1.0
    for other in set(view.living) - set(view.folded) - {seat}:
        dead_card_discount = 1 / (1 + view.stakes[other] / 2)
        weights = {
            card: weight * (dead_card_discount if card > total else 1)
            for card, weight in liking(view.hands[other], view.dice).items()
        }
        beaten = {card: weight for card, weight in weights.items() if not mine < card <= total}
        share = sum(weight / 2 if card == mine else weight for card, weight in beaten.items())
        chance *= share / sum(weights.values())
    return chance


def _betting_weights(view: AllInView, seat: Seat) -> Mapping[Move, float]:
    """Return the casual bot's weight for each betting move, from its card's strength and the pot odds."""
    bets = [move for move in view.legal_moves if move.verb == "bet"]
    chance = _chance_to_win(view, seat)
    mix: dict[Move, float] = defaultdict(float)

    def bet(share_of_pot: float, weight: float) -> None:
        """Add weight to the legal bet that comes closest to raising by a share of the pot."""
        if bets:
            mix[min(bets, key=lambda move: abs(move.number - view.level - share_of_pot * view.pot))] += weight

    if view.level == 0:  # Bet more with a better card. The first legal move is the cheapest.
        strong = min(1.0, BLUFFS + chance**2)
        mix[view.legal_moves[0]] += 1 - strong
        bet(0.5, strong * 0.6)
        bet(1.0, strong * 0.4)
        return mix
    fold, stay = view.legal_moves[:2]
    price = min(view.level - view.stakes[seat], view.points[seat])
    edge = chance - price / (view.pot + price)  # Stay in when the pot pays for the risk.
    mix[stay] = min(1.0, max(0.0, 0.4 + 3 * edge)) if 0 < chance < 1 else chance
    mix[fold] = 1 - mix[stay]
    if chance > 0.75:
        bet(0.6, 2 * chance**3)
    elif chance < 0.2 and not view.stakes[seat]:
        bet(0.7, BLUFFS * 0.7)
    return mix
