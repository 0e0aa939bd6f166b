"""The page's figures: the weight of a first load, and how long a guided game takes a deliberate newcomer."""

import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1]))
from bluffhouse.locales import LANGUAGES
from tests.live import Live
from tests.web.device import NEXT, Device, launch

BUDGET = 150_000
STORY, THINKING = 25, 3  # Seconds to read the story, and before each move or "Continue".


def first_load(browser: Browser, live: Live, language: str) -> None:
    me, requests = Device(browser, live, language=language), []
    me.page.on("requestfinished", requests.append)
    me.open().page.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in requests]
    total = sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes)
    foreign = sum(not request.url.startswith(me.base) for request in requests)
    print(
        f"{language}: {total / 1000:.0f} KB, {total / BUDGET:.0%} of the budget, "
        f"{len(sizes)} requests, {foreign} elsewhere"
    )


def guided_game(browser: Browser, live: Live, game: str) -> None:
    me = Device(browser, live, pace=1).open(f"#/learn/{game}")
    me.tap("guide.start")
    began = time.monotonic()
    while not me.is_over:
        me.page.locator(f"{NEXT}, .verdict").first.wait_for()
        if not me.page.locator(".story.pending").count():
            time.sleep(THINKING)
            me.step()
    print(f"{game}: the guided game took {STORY + time.monotonic() - began:.0f} s", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server, chromium = Live(Path(folder, "tables.db")), launch(playwright)
        for each in LANGUAGES:
            first_load(chromium, server, each)
        for each in ("all-in", "gambler"):
            guided_game(chromium, server, each)
        server.stop()
