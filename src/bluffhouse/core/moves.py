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
        """What the others see of a move made face down."""
        return move(f"{self.verb} ?")


@cache
def move(verb: str, *numbers: int) -> Move:
    return Move(" ".join([verb, *map(str, numbers)]))


@cache
def moves(verb: str, numbers: Sequence[int]) -> tuple[Move, ...]:
    """A move for each number in a tuple or a range."""
    return tuple([move(verb, number) for number in numbers])


class Played(NamedTuple):
    seat: Seat
    move: Move

    def __str__(self) -> str:
        """The move as a record has it."""
        return str(self.move) if self.seat == CHANCE else f"p{self.seat + 1} {self.move}"


def draw(odds: Mapping[Option, float], source: "Random") -> Option:
    """One move of a policy or of chance, each as likely as its weight."""
    return source.choices(list(odds), list(odds.values()))[0]


def tidy(typed: str) -> str:
    """Undo what keyboards and word processors do: capitals, full-width forms, fancy dashes, spaces."""
    text = unicodedata.normalize("NFKC", typed).lower()
    return " ".join(re.sub("[‐-―−ー]", "-", re.sub("[\u200b\ufeff]", "", text)).split())


def understand(typed: str, verbs: Iterable[str]) -> Move | None:
    """The move that someone means, legal or not. Several numbers are dice, in any order."""
    match = re.fullmatch(r"([a-z]+(?:[ _-][a-z]+)?)((?:[ ,]*[+-]?[0-9]{1,4}(?![0-9])){0,9})", tidy(typed))
    if not match:
        return None
    letters = re.sub("[ _-]", "", match[1])
    numbers = sorted(map(int, re.findall(r"[+-]?\d+", match[2])))
    verb = next((verb for verb in verbs if verb.replace("-", "") == letters), None)
    return Move(" ".join([verb, *map(str, numbers)])) if verb else None


def summary(legal: Iterable[Move]) -> list[str | Message]:
    """Moves in few words: `fold, call, bet 4 to 6`."""

    def run(indexed: tuple[int, Move]) -> tuple[str, int]:
        index, item = indexed
        return item.verb, index - item.number if len(item.numbers) == 1 else 0

    words: list[str | Message] = []
    for _, group in groupby(enumerate(legal), run):
        items = [item for _, item in group]
        if len(items) > 3:
            words.append(message("list.range", first=items[0], last=items[-1].partition(" ")[2]))
        else:
            words += items
    return words
