"""Gambler's actions and observation. This is the definition, to which `kernel` is held."""

from functools import lru_cache
from types import MappingProxyType

from bluffhouse.adapters.encoding import Encoding, one_hot
from bluffhouse.core import Game, Move, Seat
from bluffhouse.core.moves import moves
from bluffhouse.games.gambler import GamblerState, GamblerView
from bluffhouse.games.gambler.pieces import DRAFTED, GAMBLERS
from bluffhouse.games.gambler.state import NUDGES, PASS

FATES = range(4)
_PHASES = {phase: place for place, phase in enumerate(("draft", "lead", "follow", "nudge", "action"))}
_OF_PHASES, _OF_FATES = one_hot(len(_PHASES)), one_hot(len(FATES))

Numbers = tuple[int, ...]


@lru_cache(4096)
def _belongings(held: Numbers, lucky: Numbers, fates: Numbers, copies: Numbers) -> tuple[float, ...]:
    return (
        *(held.count(gambler) / count for gambler, count in zip(GAMBLERS, copies, strict=True)),
        *(float(gambler in lucky) for gambler in GAMBLERS),
        *(float(fate in fates) for fate in FATES[2:]),
    )


class GamblerEncoding(Encoding):
    sizes = MappingProxyType(
        {"small": {"goal": 5, "max_rounds": 1}, "medium": {"goal": 8, "max_rounds": 6}, "full": {}}
    )
    table_fields = MappingProxyType({"phase": 5, "round": 1, "pot": 1})
    seat_fields = MappingProxyType({"leader": 1, "coins": 1, "held": 8, "lucky": 8, "fates": 2, "card": 4})

    def __init__(self, game: Game) -> None:
        self.copies = tuple([max(card.copies, 1) for _, card in game.rules.cards])
        super().__init__(game)

    @property
    def longest(self) -> int:
        return int(2 * self.game.players + self.game.rules.max_rounds * (self.game.players + 2) - 1)

    def _moves(self) -> list[Move]:
        deals = (*moves("buy", tuple(GAMBLERS)), *moves("flip", tuple(GAMBLERS)))
        return [*moves("draft", DRAFTED), *moves("fate", FATES), *NUDGES, *deals, PASS]

    def _numbers(
        self, table: GamblerState | GamblerView, observer: Seat | None, seats: tuple[Seat, ...]
    ) -> list[float]:
        rules = table.game.rules
        numbers = [
            *_OF_PHASES[None if table.is_over else _PHASES[table.phase]],
            table.round / rules.max_rounds,
            table.pot / len(seats),
        ]
        for seat in seats:
            numbers += (seat == table.leader, min(table.points[seat] / rules.goal, 1.0))
            numbers += _belongings(table.gamblers[seat], table.lucky[seat], table.fates[seat], self.copies)
            is_seen = seat in (observer, table.leader) or table.phase == "action"
            numbers += _OF_FATES[table.cards[seat] if is_seen else None]
        return numbers
