"""What bots are called at a table, and how a record tells them from people: `Fox (casual)`."""

import re

from bluffhouse import bots

NICKNAMES = ("Fox", "Owl", "Crow", "Otter")


def label(name: str, bot: str | None) -> str:
    """A person is never written down as if they were a bot."""
    return f"{name} ({bot})" if bot else f"{name}." if split(name)[1] else name


def split(label: str) -> tuple[str, str | None]:
    match = re.fullmatch(r"(.*) \((\w+)\)", label)
    return (match[1], match[2]) if match and match[2] in bots.names() else (label, None)
