"""House rules: how they are declared, checked and compared."""

from collections.abc import Iterator, Mapping
from dataclasses import field, fields
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeGuard

from bluffhouse.core.errors import Refusal, quoted, unknown
from bluffhouse.locales import message

if TYPE_CHECKING:
    from _typeshed import DataclassInstance


def number(default: int, low: int, high: int) -> int:
    """Declare a dataclass field for a house rule that is a whole number from `low` to `high`."""
    return field(default=default, metadata={"range": (low, high)})


def ranges(rules: "DataclassInstance | type[DataclassInstance]") -> dict[str, tuple[int, int]]:
    """Return the lowest and highest value of each numeric house rule in a dataclass of rules."""
    return {item.name: item.metadata["range"] for item in fields(rules) if "range" in item.metadata}


def is_whole(value: object) -> TypeGuard[SupportsIndex]:
    """Whether a value is a whole number. NumPy's integers are, but true and false are not."""
    return hasattr(value, "__index__") and not isinstance(value, bool)


def whole_number(key: str, value: object, low: int, high: int) -> int:
    """Return the value of the setting `key` as an int, and refuse it unless it is whole and in range."""
    if not is_whole(value) or not low <= int(value) <= high:
        if low == high:
            raise Refusal(message("error.only", key=key, value=shown(value), only=low))
        raise Refusal(message("error.range", key=key, value=shown(value), low=low, high=high))
    return int(value)


def table(key: str, value: object) -> Mapping[Any, Any]:
    """Return the value of the setting `key` if it is a TOML table (a mapping), and refuse it otherwise."""
    if not isinstance(value, Mapping):
        raise Refusal(message("error.table", key=key, value=shown(value)))
    return value


def shown(value: object) -> str:
    """Return a value as it would be typed in TOML, for an error, so that `"3"` does not look like `3`."""
    if isinstance(value, bool):
        return str(value).lower()
    return f'"{quoted(value)}"' if isinstance(value, str) else quoted(value)


def checked(
    rules: "type[DataclassInstance]", changes: Mapping[str, object], prefix: str = ""
) -> dict[str, Any]:
    """Return changes to a dataclass of rules, after refusing unknown keys and bad numbers or switches.

    Fields of other kinds are for the caller to check. In an error, `prefix` stands before each key.
    """
    defaults, limits = {item.name: item.default for item in fields(rules)}, ranges(rules)
    values = dict(changes)
    for key, value in changes.items():
        if key not in defaults:
            raise unknown("rule", f"{prefix}{key}", [prefix + name for name in defaults])
        if key in limits:
            values[key] = whole_number(prefix + key, value, *limits[key])
        elif isinstance(defaults[key], bool) and not isinstance(value, bool):
            raise Refusal(message("error.switch", key=prefix + key, value=shown(value)))
    return values


def assignments(rules: Mapping[str, object], prefix: str = "") -> Iterator[str]:
    """Yield house rules as lines of TOML, such as `cards.5.cost = 4`."""
    for key, value in rules.items():
        if isinstance(value, dict):
            yield from assignments(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key} = {shown(value)}"


def difference(values: Mapping[str, object], defaults: Mapping[str, object]) -> dict[str, object]:
    """Return the rules whose values differ from their defaults, also within nested tables."""
    return {
        key: difference(value, table(key, defaults[key])) if isinstance(value, dict) else value
        for key, value in values.items()
        if value != defaults[key]
    }
