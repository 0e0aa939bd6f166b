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
    """Note each Ctrl-C from now on, so that `stoppable` knows of it whatever becomes of the exception.

    Compiled libraries turn a KeyboardInterrupt into other errors, and their callbacks swallow it.
    """

    def on_sigint(number: int, _: object) -> None:
        """Note the Ctrl-C, and raise KeyboardInterrupt as Python does."""
        _presses.append(number)
        raise KeyboardInterrupt

    def on_unraisable(error: "sys.UnraisableHookArgs") -> None:
        """Exit if a callback has swallowed a KeyboardInterrupt. Report any other error as usual."""
        if error.exc_type is KeyboardInterrupt:
            _exit_now(STOPPED)
        sys.__unraisablehook__(error)

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # A background job ignores SIGINT.
        signal.signal(signal.SIGINT, on_sigint)
        sys.unraisablehook = on_unraisable


@contextmanager
def stoppable(last_words: Message = STOPPED) -> Iterator[None]:
    """If Ctrl-C ends the block, print `last_words` and exit at once.

    What is inside may tidy up, or deal with Ctrl-C itself. What is outside is not waited for.
    """
    try:
        yield
    except SystemExit as ending:
        if ending.code == INTERRUPTED and ending.__context__:  # Typer has caught it, and says nothing.
            _exit_now(last_words)
        raise
    except (Exception, KeyboardInterrupt):
        if _presses:
            _exit_now(last_words)
        raise


def _exit_now(last_words: Message) -> NoReturn:
    """Kill the workers, print one line, and exit with the status for Ctrl-C.

    An ordinary exit would wait for the work in hand, which may be a minute of compiling.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    from bluffhouse.cli import terminal
    from bluffhouse.processes import kill_all_workers

    kill_all_workers()
    with suppress(OSError):  # Ctrl-C also ends the program that reads a pipe.
        terminal.errors.show_cursor()
        terminal.complain(last_words)
        sys.stdout.flush()
    os._exit(INTERRUPTED)
