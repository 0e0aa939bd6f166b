"""Players' names as people read them: each one shows, and no two look alike."""

import re
import unicodedata
from collections.abc import Iterable

from bluffhouse.core.errors import printable

LONGEST = 40
# Unicode's default-ignorable code points, which draw nothing, and the blank of Braille.
INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\u2800\u3164"
    "\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffc\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
LOOKALIKES = str.maketrans(
    "АВЕКМНОРСТХУІЈЅаеорсхуіјѕһԁ" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧον" + "I",  # Cyrillic, Greek and Latin.
    "ABEKMHOPCTXYlJSaeopcxyijshd" + "ABEZHlKMNOPTYXov" + "l",
)


def line(text: str) -> str:
    """Return someone's text as one printable line, which is empty if nothing of it would show."""
    text = " ".join(printable(text).split())
    is_visible = any(unicodedata.category(character)[0] not in "MZ" for character in _skeleton(text))
    return text if is_visible else ""


def unlike(name: str, others: Iterable[str]) -> str:
    """Return a name that looks like none of the others, by numbering it if need be: North becomes North 2."""
    taken = set(map(_skeleton, others))
    candidate, number = name, 1
    while _skeleton(candidate) in taken:
        number += 1
        suffix = f" {number}"
        candidate = name[: LONGEST - len(suffix)].rstrip() + suffix
    return candidate


def look_alike(one: str, other: str) -> bool:
    """Return whether two names look the same, however they were typed."""
    return _skeleton(one) == _skeleton(other)


def distinct(wishes: Iterable[str]) -> tuple[str, ...]:
    """Return a table's names, numbered where two look alike. One that would not show becomes empty."""
    names: list[str] = []
    for wish in map(line, wishes):
        names.append(wish and unlike(wish, names))
    return tuple(names)


def isolated(text: str) -> str:
    """Return text for a web page, in Unicode isolates if it runs right to left and could reorder its line."""
    is_reversed = any(unicodedata.bidirectional(character) in ("R", "AL") for character in text)
    return f"\u2068{text}\u2069" if is_reversed else text


def _skeleton(name: str) -> str:
    """Return a form of a name that is the same for all names that look alike, as in Unicode's UTS #39."""
    return " ".join(unicodedata.normalize("NFKD", INVISIBLE.sub("", name)).translate(LOOKALIKES).split())
