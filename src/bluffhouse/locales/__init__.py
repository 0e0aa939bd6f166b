"""Every text that a person reads: a folder of TOML files for each language, for page and terminal alike.

A placeholder is `{param}`, or one of these. `web/ui/text.js` fills them in the same way.

    {seat:name}        the name of a seat, or of a list of seats
    {n:coin|coins}     the word that goes with the number
    {game:game.*.name} the text under that key, with the value in place of the star

Each game's folder has a `locales` like this one.
"""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pathlib import Path

LANGUAGES = ("en", "zh-Hant", "vi", "ja")
PLACEHOLDER = re.compile(r"\{(\w+)(?::([^{}]+))?\}")


@dataclass(frozen=True)
class Message:
    """Something to say, before it is put into a reader's language."""

    code: str
    params: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def text(self, language: str = "en", names: Sequence[str] = ()) -> str:
        texts = all_texts(language)

        def word(value: Any) -> str:
            if isinstance(value, Message):
                return value.text(language, names)
            if isinstance(value, list | tuple):
                return texts["list.comma"].join(map(word, value))
            return str(value)

        def name(seat: int) -> str:
            given = names[seat] if seat < len(names) else ""
            return given or message("seat", number=seat + 1).text(language)

        def fill(match: re.Match[str]) -> str:
            value, form = self.params[match[1]], str(match[2] or "")
            if not form:
                return word(value)
            if form == "name":
                *first, last = map(name, [value] if isinstance(value, int) else value)
                return texts["list.and"].join([word(first), last]) if first else last
            if "|" in form:
                return form.split("|")[0 if value == 1 else 1]
            return texts.get(form.replace("*", str(value)), str(value))

        return PLACEHOLDER.sub(fill, texts.get(self.code, self.code))


def message(code: str, /, **params: object) -> Message:
    return Message(code, params)


@cache
def catalogue(language: str) -> dict[str, str]:
    """The texts that exist in a language, by dotted key. Ours prevail over those of other packages' games."""
    from pathlib import Path  # Imported late, like those below, to keep `import bluffhouse` instant.

    from bluffhouse.core import games

    texts: dict[str, str] = {}
    folders = [games.folder(name, "locales") for name in sorted(games.names(), key=games.is_ours)]
    for folder in filter(None, [*folders, Path(__file__).parent]):
        texts |= _read(folder / language)
    return texts


@cache
def all_texts(language: str) -> dict[str, str]:
    """With English for whatever nobody has translated."""
    return catalogue("en") | catalogue(language)


def _read(folder: "Path") -> dict[str, str]:
    import tomllib

    texts: dict[str, str] = {}
    for part in folder.glob("*.toml"):
        texts |= _flat(tomllib.loads(part.read_text(encoding="utf-8")))
    return texts


def _flat(tree: Mapping[str, Any], prefix: str = "") -> dict[str, str]:
    flat: dict[str, str] = {}
    for key, value in tree.items():
        flat |= _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat


def nearest_language(tag: str) -> str | None:
    """Ours for a tag such as `zh_TW.UTF-8`, or Windows' `Vietnamese_Vietnam`."""
    spoken = re.split(r"[^a-z]", tag.lower())[0]
    spoken = {"chinese": "zh", "vietnamese": "vi", "japanese": "ja", "english": "en"}.get(spoken, spoken)
    return next((language for language in LANGUAGES if language[:2] == spoken), None)


def system_language() -> str:
    import locale

    settings = (os.environ.get(name) for name in ("BLUFFHOUSE_LANG", "LC_ALL", "LC_MESSAGES", "LANG"))
    return nearest_language(next(filter(None, settings), None) or locale.getlocale()[0] or "") or "en"
