"""JSON for clients. Only what has a public form can be encoded, so a state cannot be sent by mistake."""

from typing import Any

import orjson

from bluffhouse.core.plain import plain

OPTIONS = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_NON_STR_KEYS


def encode(value: object) -> bytes:
    return orjson.dumps(value, _plain, OPTIONS)


def dumps(value: object) -> str:
    return encode(value).decode()


def _plain(value: object) -> Any:
    if isinstance(value, tuple):  # A named one.
        return tuple(value)
    return float(value) if isinstance(value, float) else plain(value)  # NumPy's floats are a subclass.
