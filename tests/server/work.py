"""Work for the solver's processes. It imports little, so that they start quickly."""

import os
import time


def block(path):
    """Say which process has begun this, and never finish."""
    path.write_text(str(os.getpid()))
    time.sleep(600)


def die_and_count(path):
    with path.open("a") as tries:
        tries.write("x")
    os._exit(1)
