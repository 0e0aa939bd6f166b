"""The `bluffhouse` command, with a home of its own.

`call` runs it in this process. `run` and `start` spend a second or more on a process of its own, and are for
signals, real streams, installs and whatever is read at start-up.
"""

import io
import os
import runpy
import signal
import subprocess
import sys
import tempfile
from contextlib import chdir, contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest
import typer
from platformdirs import user_data_path

from bluffhouse import cli
from bluffhouse.cli import terminal


def environment(folder, settings):
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME"), str(folder / "home"))
    inherited = {
        key: value for key, value in os.environ.items() if not key.endswith(("COLOR", "_COMPATIBLE"))
    }
    defaults = {"BLUFFHOUSE_LANG": "en", "PYTHONIOENCODING": "utf-8", "COLUMNS": "100"}
    return inherited | homes | defaults | settings


def call(folder, *arguments, typed="", **settings):
    """As `run`, but by calling `main`."""
    with (
        as_program(folder, ["bluffhouse", *arguments], settings) as changes,
        _captured("stdout", 1) as out,
        _captured("stderr", 2) as err,
    ):
        changes.setattr(sys, "stdin", io.StringIO(typed))
        # These are settled once in a process: the consoles' width and colours, and the weights' folder.
        fresh = runpy.run_path(terminal.__file__)
        for name in ("console", "errors"):
            changes.setattr(getattr(terminal, name), "__dict__", vars(fresh[name]))
        os.environ.setdefault("BLUFFHOUSE_WEIGHTS", str(user_data_path("bluffhouse") / "weights"))
        status = 0
        try:
            cli.main()
        except SystemExit as ending:
            status = ending.code or 0
    assert "Traceback" not in err.getvalue()
    return subprocess.CompletedProcess(arguments, status, out.getvalue(), err.getvalue())


@contextmanager
def as_program(folder, words, settings):
    """The folder, arguments and environment of a program. What it changes in this process is put back."""
    handler, known = signal.getsignal(signal.SIGINT), set(sys.modules)
    with (
        chdir(folder),
        patch.dict(os.environ, environment(folder, settings), clear=True),
        pytest.MonkeyPatch.context() as changes,
    ):
        changes.setattr(sys, "argv", [*map(str, words)])
        changes.setattr(sys, "path", [*sys.path])
        changes.setattr(sys, "unraisablehook", sys.unraisablehook)
        try:
            yield changes
        finally:
            signal.signal(signal.SIGINT, handler)
            for name in sys.modules.keys() - known:  # Another folder may have a bot of the same name.
                if Path(getattr(sys.modules[name], "__file__", None) or "").is_relative_to(folder):
                    del sys.modules[name]


@contextmanager
def _captured(name, descriptor):
    """By its descriptor, so that what workers and bots' processes write is there too."""
    text, before = io.StringIO(), os.dup(descriptor)
    with tempfile.TemporaryFile("w+", encoding="utf-8", buffering=1) as file, patch.object(sys, name, file):
        os.dup2(file.fileno(), descriptor)
        try:
            yield text
        finally:
            os.dup2(before, descriptor)
            os.close(before)
        file.seek(0)
        text.write(file.read())


def start(folder, *arguments, **settings):
    return subprocess.Popen(
        [sys.executable, "-m", "bluffhouse", *map(str, arguments)],
        cwd=folder,
        env=environment(folder, settings),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
    )


def run(folder, *arguments, typed="", **settings):
    with start(folder, *arguments, **settings) as process:
        out, err = process.communicate(typed)
    assert "Traceback" not in err
    return subprocess.CompletedProcess(arguments, process.returncode, out, err)


def ctrl_c(process):
    """As a terminal sends it, to the workers too. Gives the status and the lines of standard error."""
    os.killpg(process.pid, signal.SIGINT)
    lines = process.communicate(timeout=120)[1].splitlines()
    return process.returncode, lines


@cache
def tree():
    """Each command by name, as Typer has built it. The bare `bluffhouse` is ""."""
    group = typer.main.get_group(cli.application())
    return {"": group, **group.commands}


def parse(arguments):
    """The command that a line names. Raises if it has a flag or a kind of value that would be refused."""
    commands = tree()
    at = next((at for at, word in enumerate(arguments) if word in commands), len(arguments))
    commands[""].make_context("bluffhouse", arguments[:at] or ["--lang", "en"])
    assert not [word for word in arguments[:at:2] if not word.startswith("--")], "no such command"
    name = "".join(arguments[at : at + 1])
    if name:
        commands[name].make_context(name, arguments[at + 1 :])
    return name


def install(package, folder):
    """Install a package apart from all else. Returns the settings under which a process finds it."""
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-compile"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *offline, "--target", folder, package], check=True
    )
    return {"PYTHONPATH": str(folder)}
