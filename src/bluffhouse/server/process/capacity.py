"""Setting the interpreter up for thousands of sockets. It holds for the whole process."""

import gc
import sys
from contextlib import suppress


def tune_interpreter() -> None:
    """Make thread switches and garbage collections short, and allow as many open files as the system does."""
    sys.setswitchinterval(0.001)  # The writer may wait this long for the GIL, at each statement.
    gc.freeze()
    # A collection stalls every game. Young ones stay short by being frequent, and full ones are rare.
    gc.set_threshold(5000, 5, 100)
    allow_many_files()


def allow_many_files() -> None:
    """Raise this process's limit on open files as far as it may, since each socket is one."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65536 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
