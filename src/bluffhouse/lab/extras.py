"""Packages that a player does not need, and so may be missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from bluffhouse.core import Refusal, message


class MissingExtra(Refusal, ImportError):
    """An optional package is not installed. A command prints one line, and a program sees an ImportError."""


@contextmanager
def extra(name: str) -> Iterator[None]:
    """Wrap the imports of an optional extra, so that a missing package's error says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        reason = message("research.extra", module=error.name, extra=name, packages=_packages(name))
        raise MissingExtra(reason) from None


def _packages(name: str) -> str:
    """Return an extra's requirements as arguments for pip, for an install that has no source folder."""
    from importlib.metadata import requires

    needs = (line.partition(";") for line in requires("bluffhouse") or ())
    return " ".join(f'"{package.strip()}"' for package, _, marker in needs if name in marker)
