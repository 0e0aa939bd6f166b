"""The `bluffhouse` command as a real process, with a home of its own."""

import os
import signal
import subprocess
import sys
from functools import cache

import typer

from bluffhouse import cli


def start(folder, *arguments, **settings):
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME"), str(folder / "home"))
    inherited = {
        key: value for key, value in os.environ.items() if not key.endswith(("COLOR", "_COMPATIBLE"))
    }
    defaults = {"BLUFFHOUSE_LANG": "en", "PYTHONIOENCODING": "utf-8", "COLUMNS": "100"}
    return subprocess.Popen(
        [sys.executable, "-m", "bluffhouse", *map(str, arguments)],
        cwd=folder,
        env=inherited | homes | defaults | settings,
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
