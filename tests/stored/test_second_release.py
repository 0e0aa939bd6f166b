"""What users stored with the second release opens whole."""

import json
import shutil
import subprocess
import sys

import pytest

from bluffhouse import analysis, bots, records
from bluffhouse.bots import lookup
from bluffhouse.server.storage import backups
from tests.live import TableClient
from tests.server.people import Person, resign
from tests.server.postgres import on_both_databases
from tests.stored import SECOND, as_far_as


def stored(name):
    return json.loads((SECOND / name).read_text(encoding="utf-8"))


def tables_at(live):
    tables = {}
    for name, kept in stored("tables.json").items():
        tables[name] = TableClient(live, kept["id"], kept["invite"])
        tables[name].tokens = kept["tokens"]
    return tables


def download(live):
    cookie = stored("browser.json")["cookie"]
    headers = {"Cookie": f"{cookie['name']}={cookie['value']}"}
    return live.http.get("/api/profile/download", headers=headers).json()


@pytest.fixture
def upgraded(serve, db):
    return serve(db=shutil.copy(SECOND / "tables.db", db))


DIE_AFTER = """
import os, sys, sqlalchemy
from bluffhouse.server.storage.engine import connect
die = lambda _, __, statement, *___: sys.argv[2] in statement and os.kill(os.getpid(), 9)
sqlalchemy.event.listen(sqlalchemy.Engine, "after_cursor_execute", die)
connect(sys.argv[1])"""


@on_both_databases
@pytest.mark.parametrize("killed_after", [None, "DROP TABLE results", "UPDATE profiles SET document"])
def test_a_backup_has_every_table_and_the_whole_profile(serve, db, tmp_path, killed_after):
    if killed_after:
        backups.copy(str(SECOND / "backup.db"), db)
        assert subprocess.run([sys.executable, "-c", DIE_AFTER, db, killed_after]).returncode == -9
    else:
        backups.restore(shutil.copy(SECOND / "backup.db", tmp_path / "kept.db"), db)
    live, then = serve(), stored("download.json")
    for name in ("rated", "resigned", "slow", "shared"):
        for who, seen in enumerate(stored("tables.json")[name]["seen"]):
            now = tables_at(live)[name].get(who)
            assert as_far_as(seen, now | {"history": now["view"]["history"]}) == seen
    now = download(live)
    open_then, open_now = ({table["id"] for table in each["profile"]["tables"]} for each in (then, now))
    assert open_then == open_now != set()
    for key in ("id", "name", "portrait", "ratings", "rungs", "streaks", "scores", "mistakes", "devices"):
        assert as_far_as(then["profile"][key], now["profile"][key]) == then["profile"][key]
    assert [now["profile"][key].keys() == then["profile"][key].keys() for key in ("ratings", "streaks")] == [
        True
    ] * 2
    for old, new in zip(then["results"], now["results"], strict=True):
        assert (
            records.parse(new.pop("record").encode()).moves == records.parse(old.pop("record").encode()).moves
        )
        assert as_far_as(old, new) == old


def test_the_profile_goes_on_from_its_old_totals_and_keeps_its_own_seats(upgraded):
    cookie, then = stored("browser.json")["cookie"], stored("download.json")["profile"]
    (old := Person(upgraded)).http.cookies.clear()
    old.http.cookies.set(cookie["name"], cookie["value"], domain="127.0.0.1", path="/api")
    tables, oldest = tables_at(upgraded), old.results[-1]
    assert [len(old.tokens(tables[name])) for name in ("slow", "shared")] == [1, 3]
    resign(tables["slow"])
    assert (old.results[0]["table"], old.results[0]["change"] < 0) == (tables["slow"].id, True)
    new = Person(upgraded, "Laptop")
    resign(upgraded.table("gambler", ["open", "casual", "casual"], [new]))
    new.sign_in(old.code(), joins=True).raise_for_status()
    rating, change = old.profile["ratings"]["gambler"], old.results[0]["change"]
    assert (rating["games"], rating["value"] - change) == (
        2,
        pytest.approx(then["ratings"]["gambler"]["value"]),
    )
    assert (old.profile["streaks"], old.results[-1]) == (then["streaks"], oldest)


def test_the_games_in_play_go_on_with_their_cards_and_their_time(upgraded):
    slow, shared = (tables_at(upgraded)[name] for name in ("slow", "shared"))
    assert (slow.get(0)["view"]["card"], shared.get(0)["view"]["card"]) == (4, 9)
    left = slow.send("POST", "/stand-ins", 0, seat=1).json()["players"][1]["seconds_left"]
    assert 86_000 < left <= 86_400
    moved = shared.send("POST", "/devices", code=stored("tables.json")["shared"]["handover"]).json()
    shared.tokens.append(moved["token"])
    assert (shared.get(3)["seat"], shared.send("GET", who=1).status_code) == (1, 401)
    del shared.tokens[1]
    assert shared.finish()["winners"]


def test_the_records_now_say_who_resigned_and_what_their_stand_in_played(upgraded):
    resigned, resigning = (tables_at(upgraded)[name] for name in ("resigned", "resigning"))
    first, second = (records.parse(resigned.send("GET", f"/record?game={n}").content) for n in (1, 2))
    assert (first.resigned, first.state.winners, second.resigned) == ((0,), (1,), ())
    assert [str(first.moves[ply]) for ply in first.stand_in_moves] == ["p1 dice 2", "p1 card 5", "p1 bet 1"]
    assert resigning.move(1, "card 1").json()["winners"] == [1]


def test_a_record_opens_with_its_bots_and_its_position():
    record = records.read(SECOND / "position.toml")
    assert record.text() == (SECOND / "position.toml").read_text(encoding="utf-8")
    assert (record.players, record.state.points) == ([("Thảo", None), ("Fox", "reader")], (20, 18))


def test_weights_that_a_user_trained_keep_their_name_and_their_values(monkeypatch):
    monkeypatch.setenv("BLUFFHOUSE_WEIGHTS", str(SECOND / "weights"))
    game = records.read_rules(SECOND / "rules.toml")
    assert (bots.load("expert").knows(game), lookup.version("expert", game)) == (True, "expert-v1.64d0c79b")
    assert analysis.of(game.start().view(None)).estimate == pytest.approx((0.4958, 0.5042), abs=1e-4)
