"""Packages that a player does not need, and so may be missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from bluffhouse.core import Refusal, message


class MissingExtra(Refusal, ImportError):
    """A command prints it as one line, and a program catches it as any failed import."""


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Around imports: says which extra has what is missing."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(message("research.extra", module=error.name, extra=name)) from None
