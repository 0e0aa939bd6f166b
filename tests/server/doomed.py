"""`bluffhouse serve`, which kills itself near the end of a game: before, in or after the commit."""

import os
import random
import threading

from bluffhouse.cli import main
from bluffhouse.server.storage import results

add = results.add


def add_and_die(*args):
    add(*args)
    if random.random() < 0.2:
        os.kill(os.getpid(), 9)
    threading.Timer(random.random() / 100, os.kill, [os.getpid(), 9]).start()


if __name__ == "__main__":
    results.add = add_and_die
    main()
