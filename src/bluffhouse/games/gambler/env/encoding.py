"""Gambler's actions and observation. This is the definition, to which the compiled `batch` is held."""

from functools import lru_cache
from types import MappingProxyType
from typing import cast

import numpy as np
from numpy.typing import NDArray

from bluffhouse.adapters.encoding import Encoding, Numbers, one_hot, packed
from bluffhouse.core import Move, Seat, State
from bluffhouse.core.game import put
from bluffhouse.core.moves import moves
from bluffhouse.games.gambler.rules import Gambler, GamblerState, GamblerView
from bluffhouse.games.gambler.rules.pieces import DRAFTED, GAMBLERS
from bluffhouse.games.gambler.rules.state import NUDGES, PASS

FATES = range(4)
_PHASES = {phase: place for place, phase in enumerate(("draft", "lead", "follow", "nudge", "action"))}
_ONE_OF_PHASES, _ONE_OF_FATES = one_hot(len(_PHASES)), one_hot(len(FATES))


@lru_cache(4096)
def _belongings(held: Numbers, lucky: Numbers, fates: Numbers, copies: Numbers) -> bytes:
    """Return one seat's packed fields for its gamblers, which are lucky, and its higher fate cards."""
    return packed(
        *(held.count(gambler) / count for gambler, count in zip(GAMBLERS, copies, strict=True)),
        *(gambler in lucky for gambler in GAMBLERS),
        *(fate in fates for fate in FATES[2:]),
    )


class GamblerEncoding(Encoding[Gambler, GamblerView]):
    """Gambler's moves as action numbers, and its views as arrays."""

    sizes = MappingProxyType(
        {"small": {"goal": 5, "max_rounds": 1}, "medium": {"goal": 8, "max_rounds": 6}, "full": {}}
    )
    table_fields = MappingProxyType({"phase": 5, "round": 1, "pot": 1})
    seat_fields = MappingProxyType({"leader": 1, "coins": 1, "held": 8, "lucky": 8, "fates": 2, "card": 4})

    def __init__(self, game: Gambler) -> None:
        self.copies = tuple([max(card.copies, 1) for _, card in game.rules.cards])
        super().__init__(game)

    @property
    def longest(self) -> int:
        """The most moves that a game can have: the draft, and every round to the last."""
        return int(2 * self.game.players + self.game.rules.max_rounds * (self.game.players + 2) - 1)

    def _moves(self) -> list[Move]:
        """Return every move that a player can ever make, in the order of their action numbers."""
        deals = (*moves("buy", tuple(GAMBLERS)), *moves("flip", tuple(GAMBLERS)))
        return [*moves("draft", DRAFTED), *moves("fate", FATES), *NUDGES, *deals, PASS]

    def observations(self, state: State) -> list[NDArray[np.float32]]:
        """Return every seat's observation, packing only once what they all share."""
        state = cast(GamblerState, state)
        view = state.view(None)
        table, public = self._table(view), self._public(view)
        return [
            self._joined(table, _with_cards(public, put(view.cards, seat, card)), seat)
            for seat, card in enumerate(state.cards)
        ]

    def _table(self, view: GamblerView) -> bytes:
        """Return the table's packed fields: the phase, the round and the fumble card."""
        phase = _ONE_OF_PHASES[None if view.is_over else _PHASES[view.phase]]
        return phase + packed(view.round / self.game.rules.max_rounds, view.pot / self.game.players)

    def _seats(self, view: GamblerView) -> bytes:
        """Return each seat's packed fields from seat 0 on, with the fate cards that the view sees."""
        return _with_cards(self._public(view), view.cards)

    def _public(self, view: GamblerView) -> list[bytes]:
        """Return each seat's packed fields that everyone sees: all but this round's fate card."""
        belongings = view.points, view.gamblers, view.lucky, view.fates
        return _seat_fields(view.leader, *belongings, self.game.rules.goal, self.copies)


def _with_cards(public: list[bytes], cards: tuple[int | None, ...]) -> bytes:
    """Return all seats' public fields joined, each followed by that seat's fate card, one-hot."""
    return b"".join([fields + _ONE_OF_FATES[card] for fields, card in zip(public, cards, strict=True)])


@lru_cache(8)  # All seats see the same here, and it stands still for most of a round.
def _seat_fields(
    leader: Seat,
    coins: Numbers,
    gamblers: tuple[Numbers, ...],
    lucky: tuple[Numbers, ...],
    fates: tuple[Numbers, ...],
    goal: int,
    copies: Numbers,
) -> list[bytes]:
    """Return each seat's packed public fields: whether it leads, its coins and its belongings."""
    return [
        packed(seat == leader, min(coins[seat] / goal, 1))
        + _belongings(held, lucky[seat], fates[seat], copies)
        for seat, held in enumerate(gamblers)
    ]
