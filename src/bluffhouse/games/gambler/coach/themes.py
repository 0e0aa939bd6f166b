"""The drills of Gambler, each with its rule of thumb."""

from collections.abc import Callable
from itertools import product

from bluffhouse.coach.teacher import Theme, seat_of
from bluffhouse.core import Move, Seat
from bluffhouse.games.gambler.rules import GamblerView
from bluffhouse.games.gambler.rules.pieces import JACKPOT, showing


def best_by_counting(view: GamblerView, liking: Callable[[int], float]) -> list[Move]:
    """Return the face-down cards that make sums which `liking` scores best, if rivals lay at random."""
    others = [fates for seat, fates in enumerate(view.fates) if seat not in (view.seat, view.leader)]
    sums = [(view.cards[view.leader] or 0) + sum(cards) for cards in product(*others)]
    scores = {move: sum(liking(total + move.number) for total in sums) for move in view.legal_moves}
    return [move for move, score in scores.items() if score == max(scores.values())]


def _numbers(view: GamblerView, seat: Seat) -> set[int]:
    """Return the numbers that a seat's gamblers show."""
    return {showing(gambler, view.lucky[seat]) for gambler in view.gamblers[seat]}


def _rival_jackpot(view: GamblerView) -> int | None:
    """Return the number, 4 or 8, on which a rival would win by the jackpot, if one holds it."""
    holders = [seat for seat in view.game.seats if seat != view.seat and JACKPOT in view.gamblers[seat]]
    return showing(JACKPOT, view.lucky[holders[0]]) if holders else None


def new_fates(view: GamblerView) -> list[Move]:
    """Return the legal purchases that would bring the seat a fate card that it lacks."""
    buys = [move for move in view.legal_moves if move.verb == "buy" and move.number != JACKPOT]
    return [
        move for move in buys if view.game.rules.card(move.number).grants not in view.fates[seat_of(view)]
    ]


def buy_the_highest_fate(view: GamblerView) -> list[Move]:
    """Return the moves that this rule of thumb recommends to a player.

    Buy a fate card above any at the table, or else flip, or else pass.
    """
    highest = max(map(max, view.fates))
    buys = [move for move in new_fates(view) if view.game.rules.card(move.number).grants > highest]
    return buys or [move for move in view.legal_moves if move.verb == "flip"] or [view.legal_moves[-1]]


def _can_fumble_a_rival(view: GamblerView) -> bool:
    """Whether the seat is to lay a face-down card while a rival is far ahead, and near the goal."""
    is_far_ahead = max(view.points) >= max(view.game.rules.goal * 2 / 3, view.points[seat_of(view)] + 3)
    return view.phase == "follow" and is_far_ahead


def _aim_at_nobody(view: GamblerView) -> list[Move]:
    """Return the moves that this rule of thumb recommends to a player.

    Lay the card that most often makes a number that nobody holds.
    """
    held = set().union(*(_numbers(view, seat) for seat in view.game.seats))
    return best_by_counting(view, lambda number: number not in held)


def _keep_away(view: GamblerView) -> list[Move]:
    """Return the moves that this rule of thumb recommends to a player.

    Lay the card that least often makes the number of a rival's jackpot.
    """
    jackpot = _rival_jackpot(view)
    return best_by_counting(view, lambda number: number != jackpot)


THEMES: dict[str, Theme[GamblerView]] = {
    "dodging": Theme(
        lambda view: view.phase == "follow" and _rival_jackpot(view) is not None, _keep_away, 4, urge="buy 4"
    ),
    "fumbling": Theme(_can_fumble_a_rival, _aim_at_nobody, players=3),
    "buying-fates": Theme(lambda view: bool(new_fates(view)), buy_the_highest_fate, players=4),
}
