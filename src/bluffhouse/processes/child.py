"""The program that a worker process runs: it calls the functions that its parent sends, one at a time.

Calls arrive on what was its standard input, and answers leave on what was its standard output. Each is
pickled twice. The outer pickle only marks where a message ends, so a call or an answer that cannot be
unpickled spoils nothing after it.
"""

import os
import pickle
import queue
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from typing import IO

HEARTBEAT = b""  # The message that only says that the process still runs.
SECONDS_BETWEEN_HEARTBEATS = 0.25


def main(niceness: int) -> None:
    """Answer the parent's calls for as long as the parent lives, at a priority lowered by `niceness`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # What Ctrl-C means is for the parent to decide.
    if niceness and sys.platform != "win32":
        os.nice(niceness)
    from_parent, to_parent = _take_over_standard_streams()
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    one_sender = threading.Lock()

    def send(message: bytes) -> None:
        """Write one whole message to the parent, from any thread."""
        with one_sender, suppress(OSError):  # The parent has gone, which `receive` is about to notice.
            pickle.dump(message, to_parent)
            to_parent.flush()

    def receive() -> None:
        """Queue each call. The pipe closes when the parent ends, and this process then ends too."""
        try:
            while True:
                calls.put(pickle.load(from_parent))
        finally:
            os._exit(0)

    def send_heartbeats() -> None:
        """Tell the parent, again and again, that this process still runs."""
        while True:
            send(HEARTBEAT)
            time.sleep(SECONDS_BETWEEN_HEARTBEATS)

    threading.Thread(target=receive, daemon=True).start()
    threading.Thread(target=send_heartbeats, daemon=True).start()
    while True:
        send(_answer(calls.get()))


def _take_over_standard_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Return the pipes from and to the parent, and put them out of reach of `input` and `print`."""
    from_parent, to_parent = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return from_parent, to_parent


def _answer(call: bytes) -> bytes:
    """Make a pickled call, and return the pickled pair of its result and its error, if it raised one."""
    try:
        function, arguments = pickle.loads(call)
        return pickle.dumps((function(*arguments), None))
    except SystemExit as ending:  # An ordinary exit would wait for the thread that reads the pipe.
        os._exit(ending.code if isinstance(ending.code, int) else 1)
    except Exception as error:
        frames = "".join(traceback.format_tb(error.__traceback__))
        error.add_note(f"In a worker process:\n{frames}")  # A traceback is not pickled, but a note is.
        return pickle.dumps((None, _picklable(error)))


def _picklable(error: Exception) -> Exception:
    """Return the error itself if it survives pickling, and otherwise a RuntimeError that tells of it."""
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        return RuntimeError("".join(traceback.format_exception_only(error)))
    return error
