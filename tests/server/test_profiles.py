"""Profiles and their results, on both databases."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from bluffhouse import records
from bluffhouse.server.profiles import ratings
from bluffhouse.server.storage import backups, game_ends, results, schema
from tests.live import eventually
from tests.server.people import Person, age, lose, solve
from tests.server.postgres import on_both_databases

DAY = 24 * 3600


@on_both_databases
def test_a_game_gives_each_profile_one_result_a_rating_and_a_score(live):
    north, south = Person(live), Person(live, "South")
    table = live.table(names=[north, south])
    assert [(each["others"], each["is_my_turn"]) for each in north.profile["tables"]] == [(["South"], True)]
    assert south.profile["tables"][0]["is_my_turn"] is False
    winners = table.finish()["winners"]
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


@on_both_databases
def test_games_that_an_old_page_kept_are_taken_in_once_unrated_and_come_in_pages(live, monkeypatch):
    monkeypatch.setattr(results, "PAGE_SIZE", 2)
    table = live.table(rules={"rounds": 1})
    for _ in range(3):
        table.ready(0, 1)
        table.finish()
    with live.database.engine.begin() as db:  # As if they had sat down under an earlier release.
        db.execute(schema.seats.delete().where(schema.seats.c.table_id == table.id))
    me, later = Person(live), Person(live)
    for person in (me, me, later):
        person.http.put(
            f"profile/old-tables/{table.id}", json={"tokens": table.tokens[::-1]}
        ).raise_for_status()
    later.http.put(f"profile/old-tables/{table.id}/1", json={"seat": 0}).raise_for_status()
    assert (later.results, later.tables, me.tables, len(me.tokens(table))) == ([], [], [table.id], 2)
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
    monkeypatch.setattr(game_ends, "time", SimpleNamespace(time=iter([10, 20, 20, 30]).__next__))
    me = Person(live)
    for _ in range(4):
        lose(live, me)
    assert [each["ended_at"] for each in me.results] == [30, 20, 20]
    download = me.http.get("profile/download").json()
    assert [each["ended_at"] for each in download["results"]] == [30, 20, 20, 10]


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


def test_nobody_else_reaches_a_profile(live):
    me, stranger = Person(live), Person(live, "South")
    table = lose(live, me)
    mine, result = me.profile, f"profile/results/{table.id}/1"
    stranger.http.put(f"profile/old-tables/{table.id}", json={"tokens": table.tokens})
    stranger.http.put(f"profile/old-tables/{table.id}/1", json={"seat": 0})
    stranger.http.delete(f"profile/devices/{mine['devices'][0]['id']}")
    assert (stranger.tokens(table), stranger.results, stranger.http.get(result).status_code) == ([], [], 404)
    for path in (result, "profile/results", "profile/download"):
        assert live.http.get(f"/api/{path}").json()["code"] == "denied.no-profile"
    for origin in ("http://127.0.0.1:1", "https://example.org", "null"):
        for method, path in (("DELETE", "profile"), ("PATCH", "profile"), ("POST", "profile/codes/link")):
            answer = me.http.request(method, path, json={"name": "Mallory"}, headers={"Origin": origin})
            assert answer.json()["code"] == "denied.origin"
    assert me.profile == mine


def test_the_secret_is_only_in_its_cookie(live, caplog, tmp_path):
    caplog.set_level("INFO")
    table = lose(live, me := Person(live))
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
    assert me.http.get(there).json()["profile"] is None
    assert me.http.post(there, json={"name": "South"}).json()["profile"]["name"] == "South"
    assert (me.profile, me.http.get(there).json()["profile"]["name"]) == (first, "South")
    me.http.delete(there), me.http.get(there)
    assert (me.profile, len(me.http.cookies)) == (first, 1)


@on_both_databases
def test_deleting_a_profile_leaves_no_row_and_spoils_no_game(serve):
    live = serve()
    lose(live, me := Person(live, "Quentin"))
    playing, id = live.table(names=[me, "South"]), me.profile["id"]
    me.code(), me.code("recovery"), solve(me), me.http.delete("profile")
    playing.finish()
    rows = live.database.run(
        lambda db: {
            name: str([*map(tuple, db.execute(select(it)))]) for name, it in schema.metadata.tables.items()
        }
    )
    assert [name for name, text in rows.items() if id in text or "Quentin" in text] == ["tables", "games"]
    assert (id in rows["tables"], me.profile, len(me.http.cookies)) == (False, None, 0)


@on_both_databases
def test_only_old_profiles_that_never_played_expire(live):
    idle, seated, played = (Person(live) for _ in range(3))
    live.table(names=[seated]), lose(live, played)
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
    me = Person(live := serve())
    lose(live, me), solve(me), me.code("recovery")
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
