"""`docs/http.md` says what the server does."""

import os
import re
import subprocess
import sys
from pathlib import Path

from bluffhouse.locales import catalogue

MANUAL = (Path(__file__).parents[2] / "docs" / "http.md").read_text(encoding="utf-8")


def test_the_remote_bot_plays_a_whole_game(live):
    script, env = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], os.environ | {"no_proxy": "*"}
    ran = subprocess.run([sys.executable, "-c", script, live.url], capture_output=True, env=env, timeout=120)
    assert re.fullmatch(rb"Winners: \[[01, ]+\]\s+", ran.stdout), ran.stderr


def test_every_public_route_and_key_is_listed_and_every_listed_code_exists(live):
    paths = live.http.get("/openapi.json").json()["paths"]
    public = {
        f"{method.upper()} {path}"
        for path, operations in paths.items()
        for method, operation in operations.items()
        if "page" not in operation.get("tags", ())
    }
    assert set(re.findall(r"^\| `((?:GET|POST|PATCH|PUT|DELETE) \S+)`", MANUAL, re.MULTILINE)) == public
    section = MANUAL.partition("## The table")[2].partition("## The socket")[0]
    assert [key for key in live.table().get(0) if f"`{key}`" not in section] == []
    assert set(re.findall(r"`((?:denied|illegal)\.[\w-]+)`", MANUAL)) <= catalogue("en").keys()
