"""Names as people read them: each one shows, and no two look alike."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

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
    """Someone's text as one line, which is empty if nothing of it would show."""
    text = " ".join(printable(text).split())
    return text if any(unicodedata.category(sign)[0] not in "MZ" for sign in _look(text)) else ""


def unlike(name: str, others: Iterable[str]) -> str:
    """No name is ever refused as taken: a second North is North 2."""
    taken = set(map(_look, others))
    numbered = (f"{name[: LONGEST - len(f' {n}')].rstrip()} {n}" if n > 1 else name for n in count(1))
    return next(each for each in numbered if _look(each) not in taken)


def distinct(wishes: Iterable[str]) -> tuple[str, ...]:
    """A name that would not show becomes empty, for the reader to call it by its seat."""
    names: list[str] = []
    for wish in map(line, wishes):
        names.append(wish and unlike(wish, names))
    return tuple(names)


def isolated(text: str) -> str:
    """For a web page: text that runs right to left is kept from turning its line round."""
    is_reversed = any(unicodedata.bidirectional(sign) in ("R", "AL") for sign in text)
    return f"\u2068{text}\u2069" if is_reversed else text


def _look(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKD", INVISIBLE.sub("", name)).translate(LOOKALIKES).split())
