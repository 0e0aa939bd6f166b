"""The solver's processes. One that dies, or stops showing signs of life, is replaced."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection
from typing import Any, TypeVar, TypeVarTuple

from bluffhouse.server.process import logs

log = logging.getLogger(__name__)
ATTEMPTS = 3
PULSE_SECONDS = 1
MISSED_PULSES = 10  # They are counted, so that a machine that wakes from sleep does not blame its workers.
LONGEST_PULSES = 900  # Far more than any work takes, even with compiling.
T = TypeVar("T")
Args = TypeVarTuple("Args")


class Worker:
    """One process, which starts when it is first needed, and does one thing at a time."""

    def __init__(self) -> None:
        self.process: multiprocessing.process.BaseProcess | None = None
        # Work whose asker has left still runs to its end in here, so no answer goes to the wrong question.
        self._waiting = ThreadPoolExecutor(1, "solver")

    async def call(self, function: Callable[[*Args], T], *args: *Args) -> T:
        for _ in range(ATTEMPTS):
            try:
                is_done, outcome = await self._attempt((function, args))
            except (EOFError, OSError) as error:
                fate = "hung" if isinstance(error, TimeoutError) else "died"
                log.warning(f"The solver's process {fate}, and is restarted.")
                self._kill()
            else:
                if is_done:
                    return outcome  # type: ignore[no-any-return]
                raise outcome
        raise BrokenExecutor

    def close(self) -> None:
        self._waiting.shutdown(wait=False, cancel_futures=True)
        self._kill()

    def _kill(self) -> None:
        if self.process:
            self.process.kill()
        self.process = None

    async def _attempt(self, job: object) -> tuple[bool, Any]:
        if self.process is None:
            self._start()
        pipe, pulse = self._pipe, self._pulse

        def exchange() -> Any:
            pipe.send(job)
            return pipe.recv()

        answer = asyncio.get_running_loop().run_in_executor(self._waiting, exchange)
        try:
            missed, seen = 0, pulse.value
            for _ in range(LONGEST_PULSES):
                await asyncio.wait([answer], timeout=PULSE_SECONDS)
                if answer.done():
                    return answer.result()  # type: ignore[no-any-return]
                missed, seen = (missed + 1) * (pulse.value == seen), pulse.value
                if missed >= MISSED_PULSES * (1 if seen else 6):  # It has no pulse while it imports.
                    break
            raise TimeoutError
        finally:
            answer.cancel()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pulse = context.RawValue("q")
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_work, args=[theirs, self._pulse], daemon=True)
        with _sigint_blocked(), theirs:
            process.start()
        self.process = process


def _work(pipe: Connection, pulse: Any) -> None:
    def beat() -> None:
        while True:
            pulse.value += 1
            time.sleep(PULSE_SECONDS / 2)

    _follow_parent()
    threading.Thread(target=beat, daemon=True).start()
    logs.start()
    while True:
        try:
            function, args = pipe.recv()
        except EOFError:
            return
        try:
            pipe.send((True, function(*args)))
        except Exception as error:
            vars(error)["stack"] = logs.stack_of(error)  # A traceback is not pickled.
            pipe.send((False, error))


@contextmanager
def _sigint_blocked() -> Iterator[None]:
    """A process started in here does not hear Ctrl-C, even in the second that it takes to say so itself."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
