"""The JSON form of a type, as `core.plain` writes it, for OpenAPI."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints, is_typeddict

from pydantic import ConfigDict, create_model

from bluffhouse.core import Game, Message, Move, Played, Result, View
from bluffhouse.core.events import Event

# What the JSON has besides the fields, or in their place.
ADDED: dict[type, dict[str, object]] = {
    Game: {"name": str, "rules": dict[str, object]},
    View: {"game": Game, "last_round": Result | None, "forecast": object},
    Result: {"story": list[Message]},
    Event: {"kind": str},
}


@cache
def schema(kind: Any, **replaced: object) -> Any:
    """Give the Pydantic model that describes a type's JSON.

    `replaced` has other types for some of its keys.
    """
    origin, args = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return reduce(or_, map(schema, args))
    if origin in (list, tuple, dict, Mapping):
        return origin[tuple(map(schema, args))]
    if not isinstance(kind, type) or not (is_dataclass(kind) or is_typeddict(kind)):
        return {Move: str, Played: tuple[int, str], object: Any}.get(kind, kind)
    hints = get_type_hints(kind)
    if is_dataclass(kind):
        hints = {field.name: hints[field.name] for field in fields(kind)}
    for base in reversed(kind.__mro__):
        hints |= ADDED.get(base, {})
    keys: dict[str, Any] = {key: (schema(hint), ...) for key, hint in (hints | replaced).items()}
    # Each game adds keys of its own to these.
    return create_model(
        kind.__name__, __config__=ConfigDict(extra="allow" if kind in ADDED else None), **keys
    )
