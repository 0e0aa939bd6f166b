"""Profiles, their devices and their results, on both databases."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from bluffhouse import records
from bluffhouse.server.actions import profile_seats, profiles
from bluffhouse.server.profiles import ratings
from bluffhouse.server.storage import backups, devices, results, schema
from tests.live import eventually
from tests.server.people import Person
from tests.server.postgres import on_both_databases

DAY = 24 * 3600


def age(live, column, seconds):
    with live.database.engine.begin() as db:
        db.execute(column.table.update().values({column.name: column - seconds}))


def resign(table, who=0):
    table.send("PATCH", "/me", who, resigned=True)
    return eventually(lambda: table.get()["is_over"])


@on_both_databases
def test_a_game_gives_each_profile_one_result_a_rating_and_a_score(live):
    north, south, table = Person(live), Person(live, "South"), live.table(names=["North", "South"])
    north.keep(table, 0), south.keep(table, 1), north.keep(table, 0)
    assert [(each["others"], each["is_my_turn"]) for each in north.profile["tables"]] == [(["South"], True)]
    assert south.profile["tables"][0]["is_my_turn"] is False
    winners = table.finish()["winners"]
    north.keep(table, 0)
    for seat, (me, other) in enumerate([(north, "South"), (south, "North")]):
        (result,) = me.results
        won, lost = seat in winners, 1 - seat in winners
        assert (result["seat"], result["players"][seat]["won"], result["unrated"]) == (seat, won, None)
        assert (result["change"] > 0, result["change"] < 0) == (won > lost, lost > won)
        assert (me.profile["ratings"], me.profile["tables"]) == ({"all-in": result["rating"]}, [])
        assert me.profile["scores"] == [{"name": other, "games": 1, "wins": won, "losses": lost}]
    table.ready(0, 1)
    assert len(north.profile["tables"]) == 1
    table.finish()
    assert [(each["number"], each["seat"]) for each in north.results] == [(2, 1), (1, 0)]


@pytest.mark.parametrize("reason", ["rules", "hints", "shared", "continued"])
def test_help_and_house_rules_make_a_game_unrated(live, reason):
    me, seats = Person(live), ["open", "open" if reason == "shared" else "casual"]
    table = live.table(seats=seats, names=[], rules={"rounds": 2} if reason == "rules" else {})
    if reason == "continued":
        record = 'format = 1\ngame = "all-in"\nplayers = 2\nmoves = ["p1 dice 2"]'
        body = {"game": "all-in", "seats": seats, "record": record}
        vars(table).update(live.http.post("/api/continuations", json=body).json())
    for name in ["North", "South"][: seats.count("open")]:
        table.join(name, beside=table.tokens)
    table.send("PATCH", "/me", 0, hints=reason == "hints")
    me.keep(table, *range(len(table.tokens)))
    assert table.finish()["unrated"] == reason
    assert [(each["seat"], each["unrated"], each["rating"]) for each in me.results] == [(0, reason, None)]
    assert me.profile["ratings"] == {}


def test_leaving_a_game_does_not_dodge_the_loss(live):
    me, table = Person(live), live.table(seats=["open", "random"])
    me.keep(table, 0)
    assert me.profile["ratings"] == {}
    age(live, schema.tables.c.changed_at, 3601)
    provisional = me.profile["ratings"]["all-in"]
    assert (provisional["value"] < 1000, me.profile["tables"][0]["is_left"]) == (True, True)
    resign(table)
    assert (me.profile["ratings"]["all-in"], me.results[0]["players"][0]["won"]) == (provisional, False)


@on_both_databases
def test_games_from_before_a_profile_are_adopted_unrated_and_come_in_pages(live, monkeypatch):
    monkeypatch.setattr(results, "PAGE_SIZE", 2)
    table = live.table(rules={"rounds": 1})
    for _ in range(3):
        table.ready(0, 1)
        table.finish()
    (me := Person(live)).keep(table, 1)
    assert [(each["number"], each["seat"], each["unrated"]) for each in me.results] == [
        (3, 1, "old"),
        (2, 0, "old"),
    ]
    older = me.http.get("profile/results", params={"before": me.results[-1]["ended_at"]}).json()
    assert ([each["outcome"]["number"] for each in older["entries"]], older["has_more"]) == ([1], False)
    download = me.http.get("profile/download").json()
    assert download["profile"]["name"] == "North"
    assert [records.parse(each["record"].encode()).state.is_over for each in download["results"]] == [
        True
    ] * 3


@on_both_databases
def test_results_of_one_time_are_not_lost_at_the_edge_of_a_page(live, monkeypatch):
    monkeypatch.setattr(results, "PAGE_SIZE", 2)
    monkeypatch.setattr(results, "time", SimpleNamespace(time=iter([10, 20, 20, 30]).__next__))
    me = Person(live)
    for _ in range(4):
        me.keep(table := live.table(seats=["open", "random"]), 0)
        resign(table)
    assert [each["ended_at"] for each in me.results] == [30, 20, 20]
    download = me.http.get("profile/download").json()
    assert [each["ended_at"] for each in download["results"]] == [30, 20, 20, 10]


@on_both_databases
def test_a_device_that_is_revoked_while_it_asks_for_its_seats_gets_none(live):
    (phone := Person(live)).keep(table := live.table(), 0)
    laptop = live.run(
        profiles.find_device(live.services, [*Person(live, code=phone.link()).http.cookies.values()])
    )
    phone.http.delete(f"profile/devices/{laptop.id}").raise_for_status()
    version = table.get()["version"]
    with pytest.raises(ValueError, match="no profile here"):
        live.run(profile_seats.keep_seats(live.services, laptop, table.id, []))
    assert table.get()["version"] == version


@on_both_databases
def test_a_revocation_that_fails_half_way_changes_nothing(live, monkeypatch):
    def lose_the_database(*_):
        raise OperationalError("", (), Exception("gone"))

    phone, table = Person(live), live.table()
    (laptop := Person(live, code=phone.link())).keep(table, 0)
    (other,) = [each["id"] for each in phone.profile["devices"] if not each["is_this"]]
    monkeypatch.setattr(devices, "delete", lose_the_database)  # The last of its steps.
    assert phone.http.delete(f"profile/devices/{other}").status_code == 503
    assert (len(laptop.profile["tables"]), table.get(0)["seat"]) == (1, 0)


def test_a_browser_that_lost_its_storage_is_told_that_its_last_seat_was_shared(live):
    tablet, table = Person(live), live.table(names=["North"])
    table.join("South", beside=table.tokens)
    tablet.keep(table, 0, 1)
    code = table.send("POST", "/handovers?leave=true", 0).json()["code"]
    table.tokens.append(table.send("POST", "/devices", code=code).json()["token"])
    table.get(2)
    (phone := Person(live)).keep(table, 2)
    found = [
        each.http.put(f"profile/tables/{table.id}", json={"tokens": []}).json() for each in (tablet, phone)
    ]
    assert [(len(each["tokens"]), each["is_shared"]) for each in found] == [(1, True), (1, False)]


@pytest.mark.parametrize(
    ("headers", "is_secure"),
    [
        ({"X-Forwarded-For": "192.0.2.1"}, True),
        ({"Host": "club.test"}, True),
        ({"Referer": "https://club.test/games/"}, True),
        ({}, False),  # The host's own browser, which reaches the server directly.
    ],
)
def test_behind_a_public_https_address_the_renewed_cookie_stays_secure(serve, headers, is_secure):
    me = Person(serve(public_url="https://club.test/games/"))
    cookie = {"Cookie": "=".join(*me.http.cookies.items())}
    renewed = me.http.get("profile", headers=headers | cookie).headers["set-cookie"]
    assert ("Secure" in renewed) == is_secure


@on_both_databases
def test_a_link_adds_a_device_once_merges_its_games_and_can_be_revoked(live):
    phone, laptop = Person(live), Person(live, "Other")
    done, playing = live.table(seats=["open", "random"]), live.table()
    laptop.keep(done, 0), laptop.keep(playing, 0)
    resign(done)
    join = {"json": {"code": phone.link()}, "headers": {"Idempotency-Key": "again"}}
    assert [laptop.http.post("profile", **join).status_code for _ in range(2)] == [200, 200]
    assert Person(live, **join["json"]).made.json()["code"] == "denied.handover"
    assert (laptop.profile["id"], laptop.profile["name"], len(laptop.http.cookies)) == (
        phone.profile["id"],
        "North",
        1,
    )
    assert (len(phone.results), phone.profile["ratings"]["all-in"]["games"]) == (1, 1)
    (other,) = [each["id"] for each in phone.profile["devices"] if not each["is_this"]]
    assert phone.http.delete(f"profile/devices/{other}").status_code == 200
    assert (laptop.profile, playing.send("GET", who=0).status_code) == (None, 401)
    playing.tokens[:1] = phone.keep(playing)
    assert playing.get(0)["seat"] == 0
    playing.finish()
    assert len(phone.results) == 2


def test_a_link_expires_and_is_no_cookie(live):
    code = (me := Person(live)).link()
    assert live.http.get("/api/profile", headers={"Cookie": f"bluffhouse-x={code}"}).json() == {
        "profile": None
    }
    age(live, schema.devices.c.added_at, devices.LINK_SECONDS)
    assert (Person(live, code=code).made.status_code, len(me.profile["devices"])) == (403, 1)


def test_nobody_else_reaches_a_profile(live):
    me, stranger, table = Person(live), Person(live, "South"), live.table(seats=["open", "random"])
    me.keep(table, 0)
    resign(table)
    mine, result = me.profile, f"profile/results/{table.id}/1"
    stranger.http.put(f"profile/tables/{table.id}", json={"tokens": ["a guess"]})
    stranger.http.delete(f"profile/devices/{mine['devices'][0]['id']}")
    assert (stranger.keep(table), stranger.results, stranger.http.get(result).status_code) == ([], [], 404)
    for path in (result, "profile/results", "profile/download"):
        assert live.http.get(f"/api/{path}").json()["code"] == "denied.no-profile"
    for origin in ("http://127.0.0.1:1", "https://example.org", "null"):
        for method, path in (("DELETE", "profile"), ("PATCH", "profile"), ("POST", "profile/links")):
            answer = me.http.request(method, path, json={"name": "Mallory"}, headers={"Origin": origin})
            assert answer.json()["code"] == "denied.origin"
    assert me.profile == mine


def test_the_secret_is_only_in_its_cookie(live, caplog, tmp_path):
    caplog.set_level("INFO")
    me, table = Person(live), live.table(seats=["open", "random"])
    me.keep(table, 0)
    resign(table)
    (secret,) = me.http.cookies.values()
    flags = me.made.headers["set-cookie"].lower().split("; ")[1:]
    assert sorted(flags) == ["httponly", f"max-age={400 * DAY}", "samesite=strict"]
    backups.back_up(live.db, backup := tmp_path / "backup.db")
    said = [me.made.text, me.http.get("profile/download").text, str(table.get(0)), caplog.text]
    assert secret not in "".join(said)
    assert secret.encode() not in Path(backup).read_bytes()


def test_two_servers_on_one_host_leave_each_others_cookies_alone(serve, tmp_path):
    me, other = Person(serve()), serve(db=tmp_path / "other.db")
    first, there = me.profile, f"{other.url}/api/profile"
    assert me.http.get(there).json() == {"profile": None}
    assert me.http.post(there, json={"name": "South"}).json()["profile"]["name"] == "South"
    assert (me.profile, me.http.get(there).json()["profile"]["name"]) == (first, "South")
    me.http.delete(there)
    assert (me.profile, len(me.http.cookies)) == (first, 1)


@on_both_databases
def test_deleting_a_profile_leaves_no_row_and_spoils_no_game(serve):
    live = serve()
    me, done, playing = Person(live), live.table(seats=["open", "random"]), live.table()
    me.keep(done, 0), me.keep(playing, 0), me.link()
    resign(done)
    me.http.delete("profile")
    playing.finish()
    tables = (schema.profiles, schema.devices, schema.claims, schema.results)
    assert (
        live.database.run(lambda db: [db.execute(select(each)).all() for each in tables]),
        len(me.http.cookies),
    ) == ([[]] * 4, 0)


@on_both_databases
def test_only_old_profiles_that_never_played_expire(live):
    idle, seated, played = (Person(live) for _ in range(3))
    seated.keep(live.table(), 0), played.keep(table := live.table(seats=["open", "random"]), 0)
    resign(table)
    age(live, schema.profiles.c.unused_since, 31 * DAY)
    recent = Person(live)
    live.restart()
    eventually(lambda: idle.profile is None)
    assert None not in (seated.profile, played.profile, recent.profile)


def test_making_profiles_is_limited(serve):
    live = serve(settings={"allowance": 0.05})
    assert [Person(live).made.status_code for _ in range(4)] == [200, 200, 200, 429]


@on_both_databases
def test_a_backup_keeps_profiles_and_one_with_a_damaged_result_is_refused(serve, db, tmp_path):
    me, table = Person(live := serve()), live.table(seats=["open", "random"])
    me.keep(table, 0)
    resign(table)
    backups.back_up(db, whole := tmp_path / "whole.db")
    backups.restore(whole, restored := str(tmp_path / "restored.db"))
    assert (
        me.http.get(f"{serve(db=restored).url}/api/profile/download").text
        == me.http.get("profile/download").text
    )
    with live.database.engine.begin() as connection:
        connection.execute(schema.results.update().values(document="{}"))
    backups.back_up(db, damaged := tmp_path / "damaged.db")
    with pytest.raises(ValueError, match="a result in"):
        backups.restore(damaged, str(tmp_path / "never.db"))


@pytest.mark.parametrize("game", ["all-in", "gambler"])
def test_every_bot_is_an_anchor(live, game):
    (entry,) = [each for each in live.http.get("/api/games").json()["games"] if each["name"] == game]
    assert (list(entry["anchors"]), ratings.bot_ratings(game)["casual"]) == (
        entry["bots"],
        ratings.Rating(1000, 0),
    )
