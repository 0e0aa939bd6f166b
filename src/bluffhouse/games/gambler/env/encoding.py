"""Gambler's actions and observation. This is the definition, to which `kernel` is held."""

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
_OF_PHASES, _OF_FATES = one_hot(len(_PHASES)), one_hot(len(FATES))


@lru_cache(4096)
def _belongings(held: Numbers, lucky: Numbers, fates: Numbers, copies: Numbers) -> bytes:
    return packed(
        *(held.count(gambler) / count for gambler, count in zip(GAMBLERS, copies, strict=True)),
        *(gambler in lucky for gambler in GAMBLERS),
        *(fate in fates for fate in FATES[2:]),
    )


class GamblerEncoding(Encoding[Gambler, GamblerView]):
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
        return int(2 * self.game.players + self.game.rules.max_rounds * (self.game.players + 2) - 1)

    def _moves(self) -> list[Move]:
        deals = (*moves("buy", tuple(GAMBLERS)), *moves("flip", tuple(GAMBLERS)))
        return [*moves("draft", DRAFTED), *moves("fate", FATES), *NUDGES, *deals, PASS]

    def observations(self, state: State) -> list[NDArray[np.float32]]:
        view = (state := cast(GamblerState, state)).view(None)
        table, public = self._table(view), self._public(view)
        return [
            self._joined(table, _with_cards(public, put(view.cards, seat, card)), seat)
            for seat, card in enumerate(state.cards)
        ]

    def _table(self, view: GamblerView) -> bytes:
        phase = _OF_PHASES[None if view.is_over else _PHASES[view.phase]]
        return phase + packed(view.round / self.game.rules.max_rounds, view.pot / self.game.players)

    def _seats(self, view: GamblerView) -> bytes:
        return _with_cards(self._public(view), view.cards)

    def _public(self, view: GamblerView) -> list[bytes]:
        belongings = view.points, view.gamblers, view.lucky, view.fates
        return _of_seats(view.leader, *belongings, self.game.rules.goal, self.copies)


def _with_cards(public: list[bytes], cards: tuple[int | None, ...]) -> bytes:
    return b"".join([fields + _OF_FATES[card] for fields, card in zip(public, cards, strict=True)])


@lru_cache(8)  # All seats see the same here, and it stands still for most of a round.
def _of_seats(
    leader: Seat,
    coins: Numbers,
    gamblers: tuple[Numbers, ...],
    lucky: tuple[Numbers, ...],
    fates: tuple[Numbers, ...],
    goal: int,
    copies: Numbers,
) -> list[bytes]:
    return [
        packed(seat == leader, min(coins[seat] / goal, 1))
        + _belongings(held, lucky[seat], fates[seat], copies)
        for seat, held in enumerate(gamblers)
    ]
