"""Other people's bots, each in a process of its own, which can crash or hang without harm to the run.

The process is sent views and nothing else. It is no sandbox: it has all the rights of its user.
"""

import atexit
import json
import os
import pickle
import queue
import random
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from bluffhouse.bots.guest import Guest
from bluffhouse.bots.lookup import digest
from bluffhouse.core import Message, Move, Refusal, View, message
from bluffhouse.core.errors import printable
from bluffhouse.lab import model_files
from bluffhouse.lab.executors import deaf_children

SECONDS_TO_LOAD = 60.0  # Or a move's time, if that is longer. Importing a framework is slow.


class Forfeit(Refusal):
    """A player crashed, hung or broke the rules."""


class GuestProcess:
    """A `module:Class` bot, looked for in `folder` too. Its process starts whenever it is needed."""

    def __init__(self, name: str, folder: str, seconds: float) -> None:
        self.name, self.folder, self.seconds = name, folder, seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._seed: int | None = None
        self.digest = self.run = ""  # The latter is for whoever keeps the process from one run to the next.
        self.files: dict[str, str | None] = {}  # The digest of each that it has read.

    def start(self) -> None:
        if self._process:
            return
        # A plain subprocess, since a Dask worker may not have children through multiprocessing.
        with deaf_children():
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", f"import {__name__} as guests; guests.serve()", self.name],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                cwd=self.folder if Path(self.folder).is_dir() else None,
                env={"PYTHONHASHSEED": "0"} | dict(os.environ),
            )
        atexit.register(self.stop)
        self.files = {}
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=_relay, args=(self._process.stdout, self._answers), daemon=True).start()
        try:
            self.digest = self._answer(max(self.seconds, SECONDS_TO_LOAD))
        except Forfeit as failure:
            self.stop()
            raise Refusal(failure.reason) from None

    def begin_game(self, seed: int) -> None:
        self.start()
        self._seed = seed

    def __call__(self, view: View) -> dict[Move, float]:
        assert self._process and self._process.stdin
        request, self._seed = pickle.dumps((self._seed, view)), None
        with suppress(OSError):  # If it has died, the answer says so.
            self._process.stdin.write(request)
            self._process.stdin.flush()
        odds = self._answer(self.seconds)
        return {move: odds[move] for move in view.legal_moves if move in odds}

    def stop(self) -> int | None:
        process, self._process = self._process, None
        if not process:
            return None
        atexit.unregister(self.stop)
        process.kill()
        with suppress(OSError):
            assert process.stdin
            process.stdin.close()
        return process.wait()

    def _answer(self, seconds: float) -> Any:
        name = printable(self.name)
        try:
            line = self._answers.get(timeout=seconds)
        except queue.Empty:
            self.stop()
            raise Forfeit(message("guest.hang", bot=name, seconds=f"{seconds:g}")) from None
        if not line.endswith(b"\n"):
            with suppress(subprocess.TimeoutExpired):
                assert self._process
                self._process.wait(1)
            raise Forfeit(message("guest.exit", bot=name, status=self.stop()))
        code, answer, files = json.loads(line)
        self.files |= files
        if code:
            raise Forfeit(Message(code, answer))
        return answer


def _relay(pipe: IO[bytes], answers: "queue.SimpleQueue[bytes]") -> None:
    """A thread can wait with a time limit on every system, which a pipe cannot."""
    with pipe:
        for line in pipe:
            answers.put(line)
    answers.put(b"")


def serve() -> None:
    """The guest's side. What the bot prints goes to standard error, and so cannot be taken for an answer."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    requests: queue.SimpleQueue[tuple[int | None, View]] = queue.SimpleQueue()

    watch = model_files.Watch()

    def listen() -> None:
        """End with the parent, even in the middle of a hang."""
        try:
            while True:
                requests.put(pickle.load(incoming))
        finally:
            os._exit(0)

    def reply(code: str | None, answer: object) -> None:
        with suppress(OSError):  # The parent has gone, which `listen` is about to notice.
            print(json.dumps([code, answer, watch.news()]), file=outgoing)

    threading.Thread(target=listen, daemon=True).start()
    try:
        guest = Guest(sys.argv[1], seed=0)
    except Refusal as error:
        reply(error.reason.code, error.reason.params)
        os._exit(1)
    watch.add_named(guest.source)
    reply(None, digest(guest.source))
    while True:
        seed, view = requests.get()
        try:
            if seed is not None:
                random.seed(seed)  # For a bot that draws from the global source.
                guest.restart(seed)
            reply(None, guest.odds(view))
        except Refusal as error:
            reply(error.reason.code, error.reason.params)
