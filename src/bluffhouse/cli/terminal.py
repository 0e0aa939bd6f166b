"""Writing to the terminal, in the reader's language. Users' text is never read as markup."""

from collections.abc import Sequence

from rich.console import Console

from bluffhouse.core import Message
from bluffhouse.locales import system_language

console = Console(markup=False, highlight=False, emoji=False)
errors = Console(markup=False, highlight=False, emoji=False, stderr=True)


def words(what: Message | str, names: Sequence[str] = ()) -> str:
    """Return a message in the terminal's language, with seats called by `names`. A string stays as it is."""
    return what if isinstance(what, str) else what.text(system_language(), names)


def say(what: Message | str, names: Sequence[str] = (), style: str | None = None) -> None:
    """Print a message, or a string, as a line of standard output."""
    console.print(words(what, names), style=style, soft_wrap=True)


def complain(what: Message, names: Sequence[str] = ()) -> None:
    """Print an error as a red line of standard error."""
    errors.print(words(what, names), style="red", soft_wrap=True)
