"""`bluffhouse serve`, as a host runs it."""

import os
import re
import subprocess
import sys
import threading

from tests.live import Client, eventually

COMMAND = [sys.executable, "-m", "bluffhouse"]


def environment(**settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("BLUFFHOUSE_")}
    quiet = {"BLUFFHOUSE_LANG": "en", "BLUFFHOUSE_NO_BROWSER": "1", "BLUFFHOUSE_NO_WARM_UP": "1"}
    return inherited | quiet | {f"BLUFFHOUSE_{name.upper()}": str(value) for name, value in settings.items()}


def run(*words, **settings):
    command = [*COMMAND, *map(str, words)]
    return subprocess.run(command, env=environment(**settings), capture_output=True, text=True, timeout=120)


class Process(Client):
    def __init__(self, db, *flags, command=(*COMMAND, "serve"), wait=True, **settings):
        self.db, self.command, self.settings, self.port = str(db), [*command, *flags], settings, 0
        self.start(wait)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self, wait=True):
        env = environment(db=self.db, port=self.port, **self.settings)
        self.child = subprocess.Popen(self.command, env=env, stdout=-1, stderr=-1, text=True)
        self.said, self.logged = [], []
        self._readers = [
            threading.Thread(target=lines.extend, args=[stream], daemon=True)
            for lines, stream in ((self.said, self.child.stdout), (self.logged, self.child.stderr))
        ]
        for reader in self._readers:
            reader.start()
        if wait:
            self.wait()

    def wait(self):
        eventually(lambda: self.said or self.child.poll() is not None, 120)
        assert self.said, self.logged
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.said[0])[1])
        self.dial()

    def stop(self, signal):
        self.child.send_signal(signal)
        status = self.child.wait(60)
        for reader in self._readers:
            reader.join(30)
        return status

    def kill(self):
        self.child.kill()
        self.child.wait()
