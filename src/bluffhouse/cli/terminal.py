"""Writing to the terminal, in the reader's language. Users' text is never read as markup."""

from collections.abc import Sequence

from rich.console import Console

from bluffhouse.core import Message
from bluffhouse.locales import system_language

console = Console(markup=False, highlight=False, emoji=False)
errors = Console(markup=False, highlight=False, emoji=False, stderr=True)


def words(what: Message | str, names: Sequence[str] = ()) -> str:
    return what if isinstance(what, str) else what.text(system_language(), names)


def say(what: Message | str, names: Sequence[str] = (), style: str | None = None) -> None:
    console.print(words(what, names), style=style, soft_wrap=True)


def complain(what: Message, names: Sequence[str] = ()) -> None:
    errors.print(words(what, names), style="red", soft_wrap=True)
