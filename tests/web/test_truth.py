"""What the page says is so: who played, how long a player has, and on what day."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from bluffhouse.server.nights.standings import places_in
from tests.live import eventually
from tests.web.legibility import SIZES


@pytest.mark.usefixtures("compiled_solver")
def test_the_last_one_left_wins_at_once_and_every_screen_says_who_resigned(device, live):
    me = device()
    table, page = me.seat(live.table(names=[])), me.page
    table.join("South")
    me.move("dice 2"), me.move("card 9")
    page.locator(".card.up").wait_for()
    table.send("PATCH", "/me", 1, resigned=True)
    expect(page.locator(".cheer")).to_have_text("You win!")
    expect(page.locator(".reason")).to_have_text("South resigned.")
    expect(page.locator(".ranking li")).to_have_text(
        [re.compile("NorthNo. 1"), re.compile("SouthResignedNo. 2")]
    )
    expect(page.locator("#narrator")).to_contain_text("South resigned.North won the game.")
    expect(page.locator("aside .feed li").last).to_have_text("South resigned.")
    me.tap("end.share"), page.locator("img.picture").wait_for(), me.tap("close")
    page.get_by_role("link", name="Replay").click()
    expect(page.locator(".story")).to_contain_text("South resigned.North won the game.")
    expect(page.locator(".card.up")).to_have_count(0)
    page.get_by_role("link", name="Review the game").click()
    expect(page.locator(".review .standings")).to_contain_text("South (Resigned)")
    expect(me.open().page.locator(".last-game li")).to_contain_text("North and South (Resigned)")
    expect(me.open("#/me").page.locator(".tables li")).to_contain_text("South (Resigned)")


def test_a_resigned_seat_ranks_last_and_the_log_gives_the_stand_in_only_its_own_moves(device, live):
    me = device()
    table, page = me.seat(live.table(seats=["open"] * 3, names=[], rules={"rounds": 2})), me.page
    table.join("East"), table.join("South")
    table.play(
        "p1 dice 1, p1 card 1, p2 card 2, p3 card 3, p1 bet 1, p2 bet 2, p3 call, p1 bet 3, p2 fold, p3 fold"
    )
    table.send("PATCH", "/me", 0, resigned=True)
    table.tokens.pop(0), table.finish()
    expect(page.locator(".ranking li").last).to_contain_text("NorthResignedNo. 3")
    expect(page.locator(".reason")).to_have_text("North resigned, so the best of the rest won.")
    expect(page.locator(".cheer")).to_have_count(0)
    for address in (page.url, f"#/replay/{table.id}/1/99"):
        laid = me.open(address).page.locator("aside .feed li", has_text=re.compile("^North.* laid"))
        expect(laid).to_have_text([re.compile("^North laid"), re.compile("^North's stand-in laid")])


def test_a_win_that_a_stand_in_played_is_not_called_mine(device, live):
    me = device()
    table, page = me.seat(live.table(names=[], rules={"rounds": 1})), me.page
    table.join("South")
    table.send("POST", "/stand-ins", 0, seat=0)
    for move in ("card 1", "fold"):
        eventually(lambda move=move: move in table.get(1)["legal_moves"])
        table.move(1, move)
    expect(page.locator(".verdict")).to_have_text("North's stand-in won the game.")
    expect(page.locator(".ranking li").first).to_contain_text("Stand-in played")
    expect(page.locator(".cheer, .confetti")).to_have_count(0)
    expect(me.open().page.locator(".last-game .tag")).to_have_text("North's stand-in won")
    expect(me.open("#/me").page.locator(".tables .tag")).to_have_text("Your stand-in won")


def test_the_clock_and_the_wait_change_only_themselves_and_are_fixed_in_a_game_of_several(device, live):
    me = device()
    table, page = me.seat(live.table(names=["South"], wait=True)), me.unfold().page
    clock, wait = page.get_by_label("Move clock"), page.get_by_label("Wait before a stand-in")
    clock.select_option(label="1 hr")
    expect(wait).to_be_disabled()
    expect(wait.locator(":checked")).to_have_text("1 hr")
    expect(page.get_by_text(me.text("options.slow-about"))).to_be_visible()
    clock.select_option(label="None")
    expect(wait.locator(":checked")).to_have_text("15 s")
    assert (table.get()["clock"], table.get()["grace"]) == (None, 15)
    table.ready(0, 1), page.locator(".board").wait_for(), me.menu()
    expect(clock).to_be_disabled(), expect(wait).to_be_disabled()
    expect(page.get_by_text(me.text("options.time-fixed"))).to_be_visible()


def test_a_finished_game_keeps_the_day_that_it_was_played_in_the_readers_form(device, live):
    me = device(language="en", locale="en-GB", timezone_id="UTC")
    table = me.seat(live.table(seats=["open", "casual"], names=[], rules={"rounds": 1}))
    table.finish()
    played = datetime.fromtimestamp(live.run(live.services.tables.read(table.id)).table.played_at, UTC)
    me.page.clock.set_fixed_time(played + timedelta(days=5))
    me.page.reload(), me.page.locator(".verdict").wait_for()
    for address, games in (("#/", ".last-game"), ("#/me", ".mine")):
        date = me.open(address).page.locator(f"{games} li .small").first
        expect(date).to_have_text(re.compile(rf"^{played.day} {played:%b}\w?( {played.year})? · "))


@pytest.mark.parametrize(
    ("hands", "places", "is_explained"),
    [("5:2,3,3 5:2,3", [1, 3, 2], True), ("5:2,3 5:2,3", [1, 2, 2], False)],
)
def test_the_podium_has_the_places_that_a_night_counts_and_explains_a_tie_break(
    device, live, hands, places, is_explained
):
    table, position = live.table("gambler", ["open"] * 3, wait=True), f"gambler r9 pot0 14:1,2 {hands}"
    live.run(live.services.tables.change(table.id, lambda loaded: setattr(loaded.table, "origin", position)))
    table.ready(0, 1, 2)
    assert table.get()["places"] == []
    table.play("p3 fate 0, p1 fate 1, p2 fate 0, p3 nudge 0")
    assert table.get()["places"] == places
    assert places_in(live.run(live.services.tables.read(table.id))) == tuple(place - 1 for place in places)
    me = device(size=SIZES["phone"]).open(f"#/t/{table.id}/watch")
    expect(me.page.locator(".ranking .step b")).to_have_text([f"No. {place}" for place in sorted(places)])
    expect(me.page.get_by_text(me.text("gambler.reason.tie-break"))).to_have_count(int(is_explained))
