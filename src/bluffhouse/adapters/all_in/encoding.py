"""All In's actions and observation. This is the definition, to which `kernel` is held."""

from functools import cache
from types import MappingProxyType

from bluffhouse.adapters.encoding import Encoding, one_hot
from bluffhouse.core import Game, Move, Seat, move
from bluffhouse.core.moves import moves
from bluffhouse.games.all_in import AllInState, AllInView
from bluffhouse.games.all_in.pieces import CARDS, HIGHEST_CARD, rolls

_OF_THREE, _OF_CARDS = one_hot(3), one_hot(len(CARDS))
_PHASES = {"dice": 0, "card": 1, "bet": 2}


@cache
def _flags(cards: tuple[int, ...] | range) -> tuple[float, ...]:
    return tuple([float(card in cards) for card in CARDS])


class AllInEncoding(Encoding):
    sizes = MappingProxyType({"small": {"rounds": 1}, "medium": {"rounds": 3, "points": 8}, "full": {}})
    table_fields = MappingProxyType(
        {"phase": 3, "dice": 3, "reached": 13, "card": 13}
        | dict.fromkeys(("fits", "round", "pot", "level", "cap", "raising_open"), 1)
    )
    seat_fields = MappingProxyType(
        dict.fromkeys(("living", "leader", "folded", "acted", "points", "stake"), 1) | {"hand": 13}
    )
    outcomes = tuple([roll for dice in HIGHEST_CARD for roll in rolls(dice)])

    def __init__(self, game: Game) -> None:
        self.chips, self.highest_cap = game.players * game.rules.points, game.players * game.rules.rounds
        super().__init__(game)

    @property
    def longest(self) -> int:
        """Each bet, check and all-in is followed by at most one move of every other seat."""
        players, rounds = self.game.players, range(1, self.game.rules.rounds + 1)
        return sum(2 + 2 * players + (players - 1) * min(players * each, self.chips) + 1 for each in rounds)

    def _moves(self) -> list[Move]:
        return [
            *moves("dice", tuple(HIGHEST_CARD)),
            *moves("card", CARDS),
            *map(move, ("fold", "call", "all-in", "check")),
            *moves("bet", range(1, min(self.highest_cap, self.chips) + 1)),
        ]

    def _numbers(
        self, table: AllInState | AllInView, observer: Seat | None, seats: tuple[Seat, ...]
    ) -> list[float]:
        own = table.card if isinstance(table, AllInView) else table.cards[seats[0]]
        total, card, chips, highest = sum(table.roll), own or 0, self.chips, self.highest_cap
        numbers = [
            *_OF_THREE[None if table.is_over else _PHASES.get(table.phase)],
            *_OF_THREE[table.dice - 1],
            *_flags(range(total + 1)),
            *_OF_CARDS[card - 1],
            0 < card <= total,
            table.round / table.game.rules.rounds,
            table.pot / chips,
            table.level / highest,
            table.cap / highest,
            table.raising_open,
        ]
        for seat in seats:
            numbers += (
                seat in table.living,
                seat == table.leader,
                seat in table.folded,
                seat in table.acted,
                table.points[seat] / chips,
                table.stakes[seat] / highest,
            )
            numbers += _flags(table.hands[seat])
        return numbers
