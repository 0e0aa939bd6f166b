"""Has the installed `bluffhouse` serve every file of its page, and plays a game of each kind on it."""

import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

SOURCE = Path(__file__).parents[1] / "src/bluffhouse"
WEB = {"": "web", "game-all-in/": "games/all_in/web", "game-gambler/": "games/gambler/web"}
fetch = build_opener(ProxyHandler({})).open


def play(url: str, game: str) -> None:
    def call(path: str, body: object = None, token: str | None = None) -> dict:
        headers = {"Content-Type": "application/json"} | (
            {"Authorization": f"Bearer {token}"} if token else {}
        )
        return json.load(
            fetch(Request(f"{url}api/tables{path}", body and json.dumps(body).encode(), headers))
        )

    made = call("", {"game": game, "seats": ["open", "casual", "random"]})
    path = f"/{made['id']}"
    token = call(f"{path}/seats", {"name": "North", "invite": made["invite"]})["token"]
    for _ in range(5000):
        if (table := call(path, token=token))["is_over"]:
            return print(f"{game}: played to the end, {table['points']}")
        if table["legal_moves"]:
            call(f"{path}/moves", {"move": table["legal_moves"][0], "turn": table["turn"]}, token)
        time.sleep(0.02)
    sys.exit(f"{game}: the game did not end")


with tempfile.TemporaryDirectory() as folder:
    command = [Path(sys.executable).with_name("bluffhouse"), "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen([*command, "--db", f"{folder}/a.db"], stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://[\d.:]+/", server.stdout.readline())[0]
            for prefix, web in WEB.items():
                for file in filter(Path.is_file, (SOURCE / web).rglob("*")):
                    fetch(address + prefix + file.relative_to(SOURCE / web).as_posix())
            for name in ("all-in", "gambler"):
                play(address, name)
        finally:
            server.terminate()
