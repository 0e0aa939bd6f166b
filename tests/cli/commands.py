"""The `bluffhouse` command as a real process, with a home of its own."""

import os
import subprocess
import sys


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
    )


def run(folder, *arguments, typed="", **settings):
    with start(folder, *arguments, **settings) as process:
        out, err = process.communicate(typed)
    assert "Traceback" not in err
    return subprocess.CompletedProcess(arguments, process.returncode, out, err)
