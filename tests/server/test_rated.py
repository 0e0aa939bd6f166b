"""Whether a game is rated is settled when it starts, and nothing takes a loss away."""

import time

import pytest

from bluffhouse.server.storage import schema
from tests.server.people import Person, age, resign

DAY = 24 * 3600


@pytest.mark.parametrize("reason", ["rules", "hints", "shared", "continued"])
def test_help_and_house_rules_at_the_start_make_a_game_unrated(live, reason):
    me, seats = Person(live), ["open", "open" if reason == "shared" else "casual"]
    table = live.table(seats=seats, names=[], rules={"rounds": 2} if reason == "rules" else {})
    if reason == "continued":
        record = 'format = 1\ngame = "all-in"\nplayers = 2\nmoves = ["p1 dice 2"]'
        body = {"game": "all-in", "seats": seats, "record": record}
        vars(table).update(live.http.post("/api/continuations", json=body).json())
    table.join(me, hints=reason == "hints")
    if reason == "shared":
        table.join(me, name="South", guest=True, beside=table.tokens)
    table.send("PATCH", "/me", 0, hints=False)
    assert table.finish()["unrated"] == reason
    assert [(each["seat"], each["unrated"], each["rating"]) for each in me.results] == [(0, reason, None)]
    assert me.profile["ratings"] == {}


def test_the_lobby_says_whether_the_next_game_will_be_rated(live):
    table = live.table(wait=True)
    assert table.get()["next_unrated"] is None
    assert table.send("PATCH", "/me", 1, hints=True).json()["next_unrated"] == "hints"


def test_hints_that_are_turned_on_later_take_no_loss_away(live):
    table = live.table(seats=["open", "casual"], names=[me := Person(live)])
    assert table.send("PATCH", "/me", 0, hints=True).json()["unrated"] is None
    resign(table)
    assert (me.results[0]["unrated"], me.profile["ratings"]["all-in"]["value"] < 1000) == (None, True)


def test_a_win_with_later_help_raises_no_rating_and_the_losers_loss_stands(live):
    north, south = Person(live), Person(live, "South")
    table = live.table(names=[north, south])
    code = table.send("POST", "/handovers", 1).json()["code"]
    table.tokens[1] = table.send("POST", "/devices", code=code, beside=table.tokens[:1]).json()["token"]
    assert table.get(1)["unrated"] is None  # South's seat is now on North's device.
    resign(table, 1)
    assert (north.results[0]["unrated"], north.profile["ratings"]) == ("helped", {})
    assert south.results[0]["change"] < 0


def test_help_in_one_game_does_not_spoil_the_next(live):
    table = live.table(seats=["open", "casual"])
    table.send("PATCH", "/me", 0, hints=True)
    assert table.send("PATCH", "/me", 0, hints=False).json()["players"][1]["had_help"]
    resign(table), table.ready(0)
    assert (table.get()["unrated"], table.get()["players"][1]["had_help"]) == (None, False)


@pytest.mark.parametrize(("rules", "is_lost"), [({}, True), ({"rounds": 2}, False)])
def test_leaving_a_rated_game_does_not_dodge_the_loss(live, rules, is_lost):
    table = live.table(seats=["open", "random"], names=[me := Person(live)], rules=rules)
    me.http.patch(f"profile/tables/{table.id}", json={"is_hidden": True})
    assert (me.profile["ratings"], me.tables) == ({}, [])
    age(live, schema.tables.c.changed_at, 3601)
    table.send("POST", "/talk", 0, text="Not a move"), table.send("PATCH", who=0, clock=60)
    provisional = me.profile["ratings"]
    assert (bool(provisional), me.profile["tables"][0]["is_left"]) == (is_lost, is_lost)
    resign(table)
    assert me.profile["ratings"] == provisional


@pytest.mark.parametrize("settings", [{"clock": DAY, "slow": True}, {"grace": DAY}, {}])
def test_two_days_of_downtime_cost_nothing(serve, monkeypatch, settings):
    live = serve()
    live.table(names=[me := Person(live), "South"], **settings)
    live.stop()
    clock = time.time
    monkeypatch.setattr(time, "time", lambda: clock() + 2 * DAY)
    live.start()
    assert (me.profile["ratings"], [each["is_left"] for each in me.profile["tables"]]) == ({}, [False])
