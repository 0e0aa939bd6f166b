"""The table at the start of a round as one line of text, such as `all-in r3 p1 pot0 18:4,7 22:1,9`.

`docs/records.md` has the notation. Each game says what its pieces are, and which positions are possible.
"""

import re
from typing import NamedTuple

from bluffhouse.core.errors import Refusal, quoted
from bluffhouse.core.moves import Seat, tidy
from bluffhouse.locales import message

NUMBER = "([0-9]{1,4})"
LONGEST = 2000


class Holding(NamedTuple):
    points: int
    pieces: tuple[int, ...]
    starred: tuple[int, ...] = ()

    def __str__(self) -> str:
        pieces = ",".join(f"{piece}{'*' * (piece in self.starred)}" for piece in self.pieces)
        return f"{self.points}:{pieces}".rstrip(":")


class Position(NamedTuple):
    game: str
    round: int
    leader: Seat | None  # Left out where the round decides it.
    pot: int
    seats: tuple[Holding, ...]

    def __str__(self) -> str:
        leader = "" if self.leader is None else f" p{self.leader + 1}"
        return f"{self.game} r{self.round}{leader} pot{self.pot} {' '.join(map(str, self.seats))}"


def parse(text: object) -> Position:
    """Its form alone is checked."""
    typed = tidy(text[: LONGEST + 1]).replace("★", "*").replace("、", ",") if isinstance(text, str) else ""
    head = re.fullmatch(rf"([a-z][\w-]*) r ?{NUMBER}(?: p ?{NUMBER})?(?: pot ?{NUMBER})? (.+)", typed)
    if not head or len(str(text)) > LONGEST:
        raise Refusal(message("position.form", typed=quoted(text)))
    seats = re.sub(" ?([:,]) ?", r"\1", head[5]).split()
    leader = None if head[3] is None else int(head[3]) - 1
    if leader is not None and leader not in range(len(seats)):
        raise Refusal(message("record.seat", number=leader + 1, players=len(seats)))
    return Position(head[1], int(head[2]), leader, int(head[4] or 0), tuple(map(_holding, seats)))


def _holding(text: str) -> Holding:
    if not re.fullmatch(rf"{NUMBER}(:{NUMBER}\*?(,{NUMBER}\*?)*)?", text):
        raise Refusal(message("position.seat", typed=quoted(text)))
    points, *pieces = map(int, re.findall(NUMBER, text))
    starred = {*map(int, re.findall(rf"{NUMBER}\*", text))}
    return Holding(points, tuple(sorted(pieces)), tuple(sorted(starred)))
