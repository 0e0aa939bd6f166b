"""A browser that was last here with an earlier release."""

import json
import re
import shutil

from playwright.sync_api import expect

from tests.stored import FIRST


def test_the_first_releases_storage_opens_whole(device, serve, db):
    me = device(serve(db=shutil.copy(FIRST / "tables.db", db), settings={"keep_days": 0})).open()
    page, stored = me.page, json.loads((FIRST / "browser.json").read_text(encoding="utf-8"))
    page.evaluate(
        "(all) => Object.assign(localStorage, all)", {key: json.dumps(it) for key, it in stored.items()}
    )
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator(".rows .tag")).to_have_text(["In play", "In the lobby", re.compile("won")])
    expect(me.on_card("gambler").locator(".rivals")).to_contain_text("Against 3 bots")
    page.locator(".rows a").first.click()
    me.lift("小明"), me.move("card 3"), me.lift("North")
    expect(page.locator(".card.up")).to_have_text("7")
    me.open("#/t/OQ-pNr7RnI6-ONFO")
    expect(me.button("rules.my-box")).to_have_attribute("aria-pressed", "true")
    expect(me.open("#/study").page.get_by_text("From 5 decisions in 1 game")).to_be_visible()
    expect(me.open("#/pad").page.locator('[data-points="0"]')).to_contain_text("21")
    me.open("#/replay").tap("replay.last")
    expect(page.locator(".card.up")).to_have_text(["9", "7"])
    me.open("#/replay/-60X0fPe60Mu2t6A/1").tap("replay.last")
    expect(page.locator(".story")).to_contain_text("won the game")
