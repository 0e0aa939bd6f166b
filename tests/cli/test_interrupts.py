"""Ctrl-C, at the moments that are hardest for it."""

import os
import textwrap

import pytest

from tests.cli.commands import ctrl_c, start
from tests.live import eventually

STALL = "open('stalled', 'w').close(); time.sleep(600)"
ARENA = ["arena", "own:Bot", "random"]
BOT = "class Bot:\n    def choose(self, view):\n        import time; " + STALL


def stopped(folder, arguments, hook=""):
    """`hook` runs as each Python process starts."""
    (folder / "sitecustomize.py").write_text("import sys, time\n" + textwrap.dedent(hook))
    path = os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")]))
    with start(folder, *arguments, PYTHONPATH=path) as process:
        try:
            eventually((folder / "stalled").exists, 120)
            return ctrl_c(process)
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("workers", "hook"),
    [
        (2, ""),
        (2, f"if 'pool' == sys.orig_argv[-1]: {STALL}"),
        (1, f"if 'own:Bot' == sys.orig_argv[-1]: {STALL.replace('600', '2')}"),
    ],
    ids=["busy workers", "workers that are starting", "a bot that is starting"],
)
def test_the_arena_stops_with_one_line_and_waits_for_nobody(tmp_path, workers, hook):
    (tmp_path / "own.py").write_text(BOT)
    status, lines = stopped(tmp_path, [*ARENA, "--clock", 600, "--workers", workers], hook)
    assert (status, [line[:8] for line in lines]) == (130, ["Stopped."]), lines


@pytest.mark.parametrize(
    ("module", "stall"),
    [
        ("typer", "stall()"),
        ("sqlalchemy", "stall()"),
        ("sqlalchemy", "ctypes.CFUNCTYPE(None)(stall)()"),
        ("sqlalchemy", "masked()"),
    ],
    ids=["at the start", "in a command", "in a callback from C", "under another error"],
)
def test_any_command_stops_with_one_line(tmp_path, module, stall):
    hook = f"""
        import ctypes
        def stall():
            {STALL}
        def masked():
            try:
                stall()
            finally:
                raise SystemError
        def audit(event, details):
            if event == "import" and details[0] == "{module}":
                {stall}
        sys.addaudithook(audit)
    """
    assert stopped(tmp_path, ["backup", "monday.db"], hook) == (130, ["Stopped."])
