"""Replacing a file atomically, so that a failure or an interruption leaves the old one whole."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

SECONDS_BETWEEN_TRIES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.6)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write to, which takes the place of `path` if the block ends well."""
    target = Path(os.path.realpath(path))  # A link stays a link.
    temporary = target.parent / f".{target.name[:40]}.{os.urandom(4).hex()}"
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        yield temporary
        retry_while_locked(lambda: temporary.replace(target))
    finally:
        with suppress(OSError):
            temporary.unlink()


def retry_while_locked(change: Callable[[], object]) -> None:
    """Make a change to a file, and try again for two seconds while the system forbids it.

    Windows neither replaces nor deletes a file while a virus scanner or a sync client has it open.
    """
    for pause in SECONDS_BETWEEN_TRIES:
        with suppress(PermissionError):
            change()
            return
        time.sleep(pause)
    change()
