"""The page's `Room` and `Playback` without a browser, against a real server."""

import os
import shutil
import subprocess
from pathlib import Path

from tests.live import require


def test_the_room_and_the_playback(live):
    node = require(shutil.which("node"), "Node is not installed")
    command = [node, "--experimental-websocket", Path(__file__).with_name("node") / "table.test.js"]
    done = subprocess.run(
        command, env=os.environ | {"SERVER": live.url}, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert "pass 8" in done.stdout
