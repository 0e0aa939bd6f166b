"""Our objects as JSON values. Whatever is printed or sent as JSON takes its form from here.

Like the rules, it needs only the standard library. The server's quicker `live.encoding` builds on it.
"""

from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Any

from bluffhouse.core.events import Event
from bluffhouse.core.game import Game, Result, State, View
from bluffhouse.core.moves import Played
from bluffhouse.locales import Message


def plain(value: object) -> dict[str, object]:
    """Return the public fields of an event, game, result, view or message. Anything else is a TypeError."""
    if isinstance(value, Event):
        return {"kind": value.kind, **vars(value)}
    if isinstance(value, Game):
        return {"name": value.name, "players": value.players, "rules": value.spell_out()}
    if isinstance(value, Result):
        return {**vars(value), "story": value.story()}
    if isinstance(value, View):
        return {**vars(value), "forecast": value.game.forecast(value)}
    if isinstance(value, Message):
        return vars(value)
    raise TypeError(f"{type(value).__name__} has no public form")


def json_value(value: object) -> Any:
    """Return a value as nested dicts and lists, ready for `json.dumps`.

    A dataclass or a named tuple becomes a dict of its fields, but an entry of a history is `[seat, move]`.
    A state is a TypeError, because it holds secrets.
    """
    if isinstance(value, Event | Game | Result | View | Message | State):
        return json_value(plain(value))
    if is_dataclass(value):
        return json_value(vars(value))
    if isinstance(value, Mapping):
        return {key: json_value(item) for key, item in value.items()}
    if isinstance(value, tuple) and hasattr(value, "_asdict") and not isinstance(value, Played):
        return json_value(value._asdict())
    if isinstance(value, list | tuple):
        return [json_value(item) for item in value]
    return value
