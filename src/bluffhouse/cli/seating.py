"""Who sits where. A record keeps it, so that a game resumes as it was."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from typing import Self

from bluffhouse import bots
from bluffhouse.bots import NICKNAMES, lookup
from bluffhouse.cli.terminal import words
from bluffhouse.core import Refusal, Seat, message
from bluffhouse.core.names import line
from bluffhouse.core.settings import whole_number
from bluffhouse.records import Record
from bluffhouse.records.record import Identity

DEFAULT_BOT = "casual"


@dataclass(frozen=True)
class Seating:
    """The seats of a game in the terminal: the person's, everyone's names, and the bot in each other seat."""

    seat: Seat  # The person's.
    names: tuple[str, ...]
    bots: dict[Seat, str]

    @classmethod
    def arrange(cls, record: Record, name: str | None, number: int | None, kinds: Sequence[str]) -> Self:
        """Seat the person and the bots as the options ask, or else as the record has it, or by default."""
        players, known = record.game.players, record.players
        if number is None:
            seat = next((seat for seat, (_, kind) in enumerate(known) if kind is None), 0)
        else:
            seat = whole_number("--seat", number, 1, players) - 1
        others = [other for other in range(players) if other != seat]
        if len(kinds) not in (0, 1, len(others)):
            raise Refusal(
                message("terminal.error.bots", players=players, opponents=len(others), found=len(kinds))
            )
        guests = set(filter(lookup.is_guest, kinds))  # Only an option may name code to run, never a record.
        kinds = kinds or [known[other][1] or DEFAULT_BOT for other in others]
        for kind in kinds:
            if kind not in guests:
                bots.versioned(kind)
        names = [line(name) for name, _ in known]
        names[seat] = line(name or "") or names[seat] or words(message("terminal.you"))
        nicknames = [words(message(f"nickname.{key}")) for key in NICKNAMES]
        spare = cycle(nickname for nickname in nicknames if nickname not in names)
        return cls(seat, tuple(name or next(spare) for name in names), dict(zip(others, cycle(kinds))))

    @property
    def players(self) -> list[Identity]:
        """Each seat's name, with its bot if it has one, as a record keeps them."""
        return [Identity(name, self.bots.get(seat)) for seat, name in enumerate(self.names)]
