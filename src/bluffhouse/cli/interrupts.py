"""Ctrl-C ends any command at once, with one line and the status that a shell expects."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from bluffhouse.core import Message, message

INTERRUPTED = 130
STOPPED = message("run.stopped")

_presses: list[int] = []


def watch() -> None:
    """Compiled libraries turn a KeyboardInterrupt into other errors, and their callbacks swallow it."""

    def press(number: int, _: object) -> None:
        _presses.append(number)
        raise KeyboardInterrupt

    def swallowed(error: "sys.UnraisableHookArgs") -> None:
        if error.exc_type is KeyboardInterrupt:
            _leave(STOPPED)
        sys.__unraisablehook__(error)

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # A background job stays deaf.
        signal.signal(signal.SIGINT, press)
        sys.unraisablehook = swallowed


@contextmanager
def stoppable(last_words: Message = STOPPED) -> Iterator[None]:
    """What is inside may tidy up, or deal with Ctrl-C itself. What is outside is not waited for."""
    try:
        yield
    except SystemExit as ending:
        if ending.code == INTERRUPTED and ending.__context__:  # Typer has caught it, and says nothing.
            _leave(last_words)
        raise
    except (Exception, KeyboardInterrupt):
        if _presses:
            _leave(last_words)
        raise


def _leave(last_words: Message) -> NoReturn:
    """An ordinary exit would wait for the workers, which may have a minute of compiling before them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    from bluffhouse.cli import terminal
    from bluffhouse.processes import kill_all_workers

    kill_all_workers()
    with suppress(OSError):  # Ctrl-C also ends the program that reads a pipe.
        terminal.errors.show_cursor()
        terminal.complain(last_words)
        sys.stdout.flush()
    os._exit(INTERRUPTED)
