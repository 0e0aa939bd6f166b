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
        reason = message("research.extra", module=error.name, extra=name, packages=_packages(name))
        raise MissingExtra(reason) from None


def _packages(name: str) -> str:
    """For whoever installed from a wheel or a git URL, and has no folder to install from again."""
    from importlib.metadata import requires

    needs = (line.partition(";") for line in requires("bluffhouse") or ())
    return " ".join(f'"{package.strip()}"' for package, _, marker in needs if name in marker)
