"""Errors that a person can act on, in their own language."""

import re
from collections.abc import Iterable

from bluffhouse.locales import Message, message


class Refusal(ValueError):
    """Bad input. `str()` gives the reason in English."""

    def __init__(self, reason: Message) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return self.reason.text()


class IllegalMove(Refusal):
    """A move that the rules forbid."""


def printable(text: str) -> str:
    """Someone's text without what a terminal would obey, or what would turn the rest of a line round."""
    return re.sub("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", " ", text)


def quoted(value: object) -> str:
    """Someone's input, fit to repeat in an error."""
    try:
        text = str(value)
    except ValueError:  # Python refuses to print a number of thousands of digits.
        text = "…"
    return printable(text if len(text) <= 40 else text[:39] + "…")


def unknown(kind: str, name: object, known: Iterable[str]) -> Refusal:
    """The refusal of an unknown key, game, bot or the like, which suggests the nearest one."""
    from difflib import get_close_matches

    known, name = list(known), quoted(name)
    if nearest := get_close_matches(name.lower(), known, n=1):
        return Refusal(message("error.misspelt", kind=kind, name=name, nearest=nearest[0], known=known))
    return Refusal(message("error.unknown", kind=kind, name=name, known=known))
