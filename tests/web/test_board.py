"""The analysis board, the cheat sheet and the reader's words."""

import re

import pytest
from playwright.sync_api import expect

from bluffhouse import load
from bluffhouse.conformance import random_game
from tests.web.device import DESKTOP

pytestmark = pytest.mark.usefixtures("compiled_solver")
PACK = """async (setup) => {
  const { boardAddress, boardInAddress } = await import("./learn/board/address.js");
  return [boardAddress(setup), boardInAddress(boardAddress(setup).split("/")[2])];
}"""
SHARE = """async (hash) => (await import("./ui/sharing.js")).openShareSheet("board.share", hash)"""


def test_a_position_is_set_up_played_through_questioned_and_shared(device):
    page = (me := device().open("#/board")).page
    text = page.get_by_label(me.text("board.position"))
    text.fill("all-in r3 p1 18:4,7 21:1,9")
    me.tap("board.begin")
    expect(page.get_by_role("alert")).to_have_text(
        "The points and the pot add up to 39, and must add up to 40."
    )
    expect(text).to_have_value("all-in r3 p1 18:4,7 21:1,9")
    page.get_by_label("Points", exact=True).last.fill("22")
    me.tap("board.begin")
    me.move("dice 2"), me.move("card 6")
    expect(page.locator(".prompt")).to_contain_text("Seat 2")
    me.move("card 8"), me.tap("board.roll")
    expect(page.locator(".wide tbody tr")).to_have_count(10)
    page.get_by_role("combobox", name="Seat 2").select_option(label="Never folds")
    expect(page.locator(".wide")).to_have_count(2)
    friend = device(size=DESKTOP).open(page.url)
    expect(friend.page.locator(".strategy")).to_have_text(page.locator(".strategy").text_content())
    me.tap("replay.first")
    page.locator('[data-move="dice 1"]').wait_for()
    me.tap("board.lock"), me.tap("me.save")
    expect(page.get_by_text("Move 1 is fixed")).to_be_visible()
    me.move("dice 1")
    expect(page.locator(".decision")).to_have_count(1)
    page.go_back()
    expect(page.locator(".decision")).to_have_count(4)
    expect(me.open(page.url[:-20]).page.get_by_text(me.text("board.cut"))).to_be_visible()


def test_a_pasted_position_is_read_and_its_link_is_short_however_long_the_line(device, live):
    page = (me := device().open("#/board")).page
    position = "gambler r1 pot0 1:1,2 1:1,2 2:1,2"
    for pasted in (f'"{position}".', f"`\u200e{position}\u2069`", f"“{position}”。", f"```{position}```"):
        page.get_by_label(me.text("board.position")).fill("all-in r1 20 20")
        page.get_by_label(me.text("board.position")).fill(pasted)
        expect(page.locator("fieldset.holding input").last).to_have_value("1,2")
        expect(page.get_by_label("Round", exact=True)).to_have_value("1")
    me.tap("board.begin"), me.tap("board.share")
    expect(page.locator(".qr path")).to_have_attribute("d", re.compile("M0 0"))
    assert len(page.locator(".share input").input_value()) < 140

    game = max(([*random_game(load("gambler"), seed)] for seed in range(9)), key=len)
    setup = {
        "game": "gambler",
        "players": 3,
        "rules": {},
        "position": None,
        "at": 0,
        "rivals": [None, "casual"],
    }
    setup["moves"] = [str(move) for _, move in game[-1].history][:400]
    setup["locks"] = [{"moves": setup["moves"][:9], "mix": {"fate 0": 100}}]
    address, read_back = page.evaluate(PACK, setup)
    assert read_back == setup
    assert len(setup["moves"]) > 80
    assert len(address) < 450 + 1.4 * len(setup["moves"])

    page.evaluate(SHARE, "#/" + "x" * 2000)
    expect(page.get_by_role("dialog")).to_contain_text(me.text("invite.no-qr"))
    expect(page.locator(".share input")).to_have_value(re.compile("x{2000}"))


def test_the_reader_says_what_it_read_and_the_game_opens_on_the_board(device, live):
    table = live.table("gambler", ["open", "reader", "casual"], names=[], wait=True)
    me = device().join(table, "North")
    table.tokens.append(me.token)
    me.page.goto("about:blank")
    for _ in range(3):
        table.ready(0), table.finish()
    me.open(f"#/t/{table.id}")
    expect(me.page.locator(".reads")).to_contain_text(re.compile(r"You laid .* in \d+ of \d+"))
    expect(me.page.locator(".reads")).to_contain_text("earlier")
    me.open(f"#/replay/{table.id}/3/12").tap("board.open")
    expect(me.page.locator(".strategy")).to_contain_text("Among experts")


def test_a_cheat_sheet_prints_on_one_page(device):
    me = device(size=DESKTOP).open("#/study")
    me.page.get_by_role("link", name="Cheat sheet").first.click()
    expect(me.page.locator(".cheat-sheet li")).to_have_count(8)
    assert len(re.findall(rb"/Type /Page\b", me.page.pdf())) == 1
    me.open("#/cheat/gambler/3")  # The longest.
    expect(me.page.locator(".cheat-sheet")).to_contain_text("Expect the card that pays them")
    assert len(re.findall(rb"/Type /Page\b", me.page.pdf())) == 1
