"""Views, events and messages as JSON values."""

from bluffhouse.core.events import Event
from bluffhouse.core.game import Game, Result, View
from bluffhouse.locales import Message


def plain(value: object) -> dict[str, object]:
    """For `json.dumps(default=plain)`: one level of what JSON has no form for."""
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
