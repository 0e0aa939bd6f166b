"""Replacing a file in one step, so that a failure or an interruption leaves the old one whole."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A new file to write, which takes the place of `path` if all goes well."""
    target = Path(os.path.realpath(path))  # A link stays a link.
    draft = target.parent / f".{target.name[:40]}.{os.urandom(4).hex()}"
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield draft
        patiently(lambda: draft.replace(target))
    finally:
        with suppress(OSError):
            draft.unlink()


def patiently(change: Callable[[], object]) -> None:
    """Windows neither replaces nor deletes a file while a virus scanner or a sync client has it open."""
    for pause in PAUSES:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()
