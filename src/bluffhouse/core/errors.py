"""Errors that a person can act on, in their own language."""

import re
from collections.abc import Iterable

from bluffhouse.locales import Message, message


class Refusal(ValueError):
    """An error that bad input caused. `reason` can be put into any language, and `str()` gives English."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return self.reason.text()


class IllegalMove(Refusal):
    """A move that the rules forbid."""


def printable(text: str) -> str:
    """Return someone's text with spaces in place of control codes and marks that reverse a line."""
    return re.sub("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", " ", text)


def quoted(value: object) -> str:
    """Return someone's input as a short, printable text that an error message can repeat."""
    try:
        text = str(value)
    except ValueError:  # Python refuses to print a number of thousands of digits.
        text = "…"
    return printable(text if len(text) <= 40 else text[:39] + "…")


def unknown(kind: str, name: object, known: Iterable[str]) -> Refusal:
    """Return the error for an unknown key, game, bot or the like, which suggests the nearest known name."""
    from difflib import get_close_matches

    known, name = list(known), quoted(name)
    nearest = get_close_matches(name.lower(), known, n=1)
    if nearest:
        return Refusal(message("error.misspelt", kind=kind, name=name, nearest=nearest[0], known=known))
    return Refusal(message("error.unknown", kind=kind, name=name, known=known))
