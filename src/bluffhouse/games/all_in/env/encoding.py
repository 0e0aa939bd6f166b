"""All In's actions and observation. This is the definition, to which the compiled `batch` is held."""

from functools import cache, lru_cache
from types import MappingProxyType
from typing import cast

import numpy as np
from numpy.typing import NDArray

from bluffhouse.adapters.encoding import Encoding, Numbers, one_hot, packed
from bluffhouse.core import Move, Seat, State, move
from bluffhouse.core.moves import moves
from bluffhouse.games.all_in.rules import AllIn, AllInState, AllInView
from bluffhouse.games.all_in.rules.pieces import CARDS, HIGHEST_CARD, rolls

_ONE_OF_THREE, _ONE_OF_CARDS = one_hot(3), one_hot(len(CARDS))
_PHASES = {"dice": 0, "card": 1, "bet": 2}


@cache
def _card_flags(cards: Numbers | range) -> bytes:
    """Return a packed row with a 1 for each card from 1 to 13 that is among these."""
    return packed(*[card in cards for card in CARDS])


@cache
def _own_card(card: int | None, total: int) -> bytes:
    """Return the packed fields of the observer's card: which it is, and whether it fits the total."""
    return _ONE_OF_CARDS[card and card - 1] + packed(card is not None and card <= total)


class AllInEncoding(Encoding[AllIn, AllInView]):
    """All In's moves as action numbers, and its views as arrays."""

    sizes = MappingProxyType({"small": {"rounds": 1}, "medium": {"rounds": 3, "points": 8}, "full": {}})
    table_fields = MappingProxyType(
        {"phase": 3, "dice": 3, "reached": 13, "card": 13}
        | dict.fromkeys(("fits", "round", "pot", "level", "cap", "raising_open"), 1)
    )
    seat_fields = MappingProxyType(
        dict.fromkeys(("living", "leader", "folded", "acted", "points", "stake"), 1) | {"hand": 13}
    )
    outcomes = tuple([roll for dice in HIGHEST_CARD for roll in rolls(dice)])

    def __init__(self, game: AllIn) -> None:
        self.chips, self.highest_cap = game.players * game.rules.points, game.players * game.rules.rounds
        super().__init__(game)

    @property
    def longest(self) -> int:
        """An upper bound on a game's moves: every other seat answers each bet at most once."""
        players, rounds = self.game.players, range(1, self.game.rules.rounds + 1)
        return sum(2 + 2 * players + (players - 1) * min(players * each, self.chips) + 1 for each in rounds)

    def _moves(self) -> list[Move]:
        """Return every move that a player can ever make, in the order of their action numbers."""
        return [
            *moves("dice", tuple(HIGHEST_CARD)),
            *moves("card", CARDS),
            *map(move, ("fold", "call", "all-in", "check")),
            *moves("bet", range(1, min(self.highest_cap, self.chips) + 1)),
        ]

    def observations(self, state: State) -> list[NDArray[np.float32]]:
        """Return every seat's observation, packing only once what they all share."""
        state = cast(AllInState, state)
        view = state.view(None)
        (before, after), seats, total = self._around_the_card(view), self._seats(view), sum(view.roll)
        return [
            self._joined(before + _own_card(card, total) + after, seats, seat)
            for seat, card in enumerate(state.cards)
        ]

    def _table(self, view: AllInView) -> bytes:
        """Return the table's packed fields, with the observer's own card among them."""
        return _own_card(view.card, sum(view.roll)).join(self._around_the_card(view))

    def _around_the_card(self, view: AllInView) -> tuple[bytes, bytes]:
        """Return the table's packed fields that come before the observer's card, and after it."""
        stage = (
            _ONE_OF_THREE[None if view.is_over else _PHASES.get(view.phase)] + _ONE_OF_THREE[view.dice - 1]
        )
        shares = view.pot / self.chips, view.level / self.highest_cap, view.cap / self.highest_cap
        figures = packed(view.round / self.game.rules.rounds, *shares, view.raising_open)
        return stage + _card_flags(range(sum(view.roll) + 1)), figures

    def _seats(self, view: AllInView) -> bytes:
        """Return each seat's packed fields, from seat 0 on."""
        roles = view.living, view.leader, view.folded, view.acted
        return _seat_fields(*roles, view.points, view.stakes, view.hands, self.chips, self.highest_cap)


@lru_cache(8)  # All seats see the same here, and a parallel step asks for each in turn.
def _seat_fields(
    living: Numbers,
    leader: Seat,
    folded: Numbers,
    acted: Numbers,
    points: Numbers,
    stakes: Numbers,
    hands: tuple[Numbers, ...],
    chips: int,
    highest_cap: int,
) -> bytes:
    """Return the packed fields of all seats: each one's roles, points, stake and unspent cards."""
    fields = b""
    for seat, hand in enumerate(hands):
        roles = seat in living, seat == leader, seat in folded, seat in acted
        fields += packed(*roles, points[seat] / chips, stakes[seat] / highest_cap) + _card_flags(hand)
    return fields
