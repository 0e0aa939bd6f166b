"""Moves and their notation."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple, Self, TypeVar

from bluffhouse.locales import Message, message

if TYPE_CHECKING:
    from random import Random

Option = TypeVar("Option")

Seat = int
CHANCE: Seat = -1


class Move(str):
    """A move is its notation, such as `bet 4`, with the parts ready to hand."""

    verb: str
    numbers: tuple[int, ...]
    number: int  # The first of them, or 0.

    def __new__(cls, notation: str) -> Self:
        self = super().__new__(cls, notation)
        self.verb, *numbers = notation.split()
        self.numbers = tuple(int(number) for number in numbers if number != "?")
        self.number = self.numbers[0] if self.numbers else 0
        return self

    def masked(self) -> "Move":
        """Return what the others see of this move when it is made face down, such as `card ?`."""
        return move(f"{self.verb} ?")


@cache
def move(verb: str, *numbers: int) -> Move:
    """Return the move with this verb and these numbers. Equal moves are one shared object."""
    return Move(" ".join([verb, *map(str, numbers)]))


@cache
def moves(verb: str, numbers: Sequence[int]) -> tuple[Move, ...]:
    """Return a move with this verb for each number in a tuple or a range."""
    return tuple([move(verb, number) for number in numbers])


class Played(NamedTuple):
    """One entry of a game's history: a move, and the seat that made it."""

    seat: Seat
    move: Move

    def __str__(self) -> str:
        """Return the move as a record has it, such as `p1 bet 4`."""
        return str(self.move) if self.seat == CHANCE else f"p{self.seat + 1} {self.move}"


def draw(odds: Mapping[Option, float], source: "Random") -> Option:
    """Draw one option at random, such as a move of a policy, each as likely as its weight."""
    return source.choices(list(odds), list(odds.values()))[0]


def tidy(typed: str) -> str:
    """Return typed text in lower case, with plain spaces and dashes, and without full-width forms."""
    text = unicodedata.normalize("NFKC", typed).lower()
    return " ".join(re.sub("[‐-―−ー]", "-", re.sub("[\u200b\ufeff]", "", text)).split())


def understand(typed: str, verbs: Iterable[str]) -> Move | None:
    """Parse typed text as a move with one of these verbs, legal or not. Dice may be in any order."""
    match = re.fullmatch(r"([a-z]+(?:[ _-][a-z]+)?)((?:[ ,]*[+-]?[0-9]{1,4}(?![0-9])){0,9})", tidy(typed))
    if not match:
        return None
    letters = re.sub("[ _-]", "", match[1])
    numbers = sorted(map(int, re.findall(r"[+-]?\d+", match[2])))
    verb = next((verb for verb in verbs if verb.replace("-", "") == letters), None)
    return Move(" ".join([verb, *map(str, numbers)])) if verb else None


def summary(legal: Iterable[Move]) -> list[str | Message]:
    """Return a list of moves for a person to read, with long runs shortened: `fold, call, bet 4 to 6`."""

    def run_of(indexed: tuple[int, Move]) -> tuple[str, int]:
        """Return a key that neighbours share if they have one verb and their numbers count up."""
        index, item = indexed
        return item.verb, (index - item.number if len(item.numbers) == 1 else 0)

    words: list[str | Message] = []
    for _, run in groupby(enumerate(legal), run_of):
        items = [item for _, item in run]
        if len(items) > 3:
            words.append(message("list.range", first=items[0], last=items[-1].partition(" ")[2]))
        else:
            words += items
    return words
