"""What is in the box, and the house rules."""

from dataclasses import dataclass, replace
from functools import cache

from bluffhouse.core import Game, Refusal, Seat, message, unknown
from bluffhouse.core.settings import checked, number, table

STARTING_COINS = (1, 1, 2, 2)
STARTING_FATES = (0, 1)
DRAFTED = (1, 2, 3)
JACKPOT, FLIPPED_JACKPOT = 4, 8
NUDGE_COST = 1
NUDGED = 100  # Added to the number that came, this names a round's kind of ending after a nudge.


@dataclass(frozen=True)
class Card:
    """The values that are printed on one kind of gambler card, and how many copies the box has."""

    cost: int = number(0, 0, 50)
    pays: int = number(0, 0, 50)
    lucky: int = number(0, 0, 50)
    grants: int = number(0, 0, 3)  # A fate card, or 0 for none.
    copies: int = number(0, 0, 50)


# Several payouts are our reconstruction: `docs/play/gambler.md` says which.
GAMBLERS = {
    1: Card(cost=1, pays=3, lucky=5, copies=5),
    2: Card(cost=1, pays=2, lucky=4, copies=5),
    3: Card(cost=1, pays=3, lucky=5, copies=5),
    4: Card(cost=10, grants=2, copies=1),
    5: Card(cost=3, pays=3, lucky=5, grants=2, copies=2),
    6: Card(cost=3, pays=4, lucky=7, grants=2, copies=2),
    7: Card(cost=3, pays=5, lucky=8, grants=2, copies=2),
    9: Card(cost=3, pays=7, lucky=10, grants=3, copies=2),
}
PLACES = {gambler: place for place, gambler in enumerate(GAMBLERS)}


@dataclass(frozen=True)
class GamblerRules:
    """The house rules of Gambler, with their defaults and limits."""

    goal: int = number(15, 5, 50)
    max_rounds: int = number(60, 1, 500)
    share_at_equal: bool = False
    cards: tuple[tuple[int, Card], ...] = tuple(GAMBLERS.items())  # Pairs, so that rules can be hashed.

    def card(self, gambler: int) -> Card:
        """Return the values of the gambler with this number, under these rules."""
        return self.cards[PLACES[gambler]][1]


GamblerSetup = Game[GamblerRules]
"""A game of Gambler as its states and views know it: the number of players, and the house rules."""


def changeable(gambler: int, card: Card) -> dict[str, int]:
    """Return the values of a card that house rules may set. The jackpot wins, and so has no payouts."""
    return {key: n for key, n in vars(card).items() if gambler != JACKPOT or key not in ("pays", "lucky")}


def changed_cards(changes: object, players: int) -> tuple[tuple[int, Card], ...]:
    """Return every gambler with its values, after checking and applying the house rule `cards`."""
    cards, by_name, seen = dict(GAMBLERS), {str(gambler): gambler for gambler in GAMBLERS}, set()
    for name, values in table("cards", changes).items():
        gambler = by_name.get(str(name))
        if gambler is None:
            raise unknown("gambler", name, by_name)
        key = f"cards.{gambler}"
        if gambler in seen:
            raise Refusal(message("error.twice", key=key))
        seen.add(gambler)
        if table(key, values).get("grants", 0) not in (0, 2, 3):
            raise Refusal(message("gambler.error.grants", key=f"{key}.grants", gambler=gambler))
        card = cards[gambler] = replace(cards[gambler], **checked(Card, values, f"{key}."))
        if gambler in DRAFTED and card.copies < players:
            counts = {"gambler": gambler, "n": card.copies, "players": players}
            raise Refusal(message("gambler.error.copies", key=f"{key}.copies", **counts))
        if gambler == JACKPOT and (card.copies > 1 or values.keys() - changeable(gambler, card)):
            raise Refusal(message("gambler.error.jackpot", key=key))
    return tuple(cards.items())


@cache
def draft_order(players: int) -> tuple[Seat, ...]:
    """Return the seats in the order of their picks in the draft: once round the table, and then back."""
    return (*range(players), *reversed(range(players)))


def showing(gambler: int, lucky: tuple[int, ...]) -> int:
    """Return the number that a gambler shows, given its holder's flipped gamblers: a flipped 4 shows 8."""
    return FLIPPED_JACKPOT if gambler == JACKPOT and gambler in lucky else gambler


def holds(gamblers: tuple[int, ...], lucky: tuple[int, ...], number: int) -> bool:
    """Whether one of a player's gamblers shows the number."""
    gambler = JACKPOT if number == FLIPPED_JACKPOT else number
    return gambler in gamblers and showing(gambler, lucky) == number


def fumble_loss(coins: int) -> int:
    """Return what a fumble takes from one of the richest seats: half of its coins, rounded down."""
    return coins // 2


def payout(rules: GamblerRules, gamblers: tuple[int, ...], lucky: tuple[int, ...], number: int) -> int:
    """Return what the bank pays one player for a number: its payout, once for each copy that they hold."""
    if number not in gamblers:
        return 0
    card = rules.card(number)
    return gamblers.count(number) * (card.lucky if number in lucky else card.pays)
