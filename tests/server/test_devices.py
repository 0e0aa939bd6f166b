"""One person, one history: links, joins, guests, moved seats, revoking, deleting, and the ways back in."""

import re
from datetime import date, timedelta
from pathlib import Path

import numpy as np
import pytest
from sqlalchemy.exc import OperationalError

from bluffhouse.server.actions import devices as actions
from bluffhouse.server.actions import my_tables, profiles
from bluffhouse.server.profiles.streaks import PuzzleAnswer
from bluffhouse.server.storage import backups, codes, devices, histories, schema
from tests.server.people import Person, age, lose, resign, solve
from tests.server.postgres import on_both_databases
from tests.server.process import run
from tests.stored import SECOND


def refusal(answer):
    return answer.json().get("code")


def games_of(person):
    return [(each["table"], each["players"][each["seat"]]["won"]) for each in person.results]


@on_both_databases
def test_by_default_a_link_changes_only_the_device_that_opens_it(live):
    phone, south = Person(live), Person(live, "South")
    tablet = Person(live, code=phone.code())
    norths, souths = lose(live, tablet), lose(live, south)
    playing, secret = live.table(names=[tablet, "East"]), live.table(names=[south, "East"])
    offer = tablet.http.post("sign-in/check", json={"code": (code := south.code())}).json()
    assert [(offer[key]["name"], offer[key]["games"]) for key in ("person", "here")] == [
        ("South", 1),
        ("North", 1),
    ]
    tablet.sign_in(code).raise_for_status()
    assert (tablet.profile["id"], len(tablet.http.cookies)) == (south.profile["id"], 1)
    assert (games_of(tablet), tablet.tables) == ([(souths.id, False)], [secret.id, souths.id])
    assert (playing.send("GET", who=0).status_code, tablet.tokens(playing)) == (401, [])
    assert (phone.profile["name"], games_of(phone), len(phone.profile["devices"])) == (
        "North",
        [(norths.id, False)],
        1,
    )
    assert (phone.tokens(secret), len(phone.tokens(playing))) == ([], 1)


@on_both_databases
def test_joining_never_hands_over_another_device_or_a_code(live):
    phone, south = Person(live), Person(live, "South")
    tablet, kept_code = Person(live, code=phone.code()), phone.code("recovery")
    lose(live, phone), lose(live, south)
    assert refusal(tablet.sign_in(code := south.code(), joins=True)) == "denied.other-devices"
    assert (tablet.profile["name"], len(south.results)) == ("North", 1)
    phone.revoke(tablet)
    playing = live.table(names=[phone, "East"])
    assert [phone.sign_in(code, key="again", joins=True).status_code for _ in range(2)] == [200, 200]
    assert (phone.profile["name"], south.profile["ratings"]["all-in"]["games"]) == ("South", 2)
    assert (refusal(Person(live, code=kept_code).made), refusal(Person(live, code=code).made)) == (
        "denied.code",
    ) * 2
    resign(playing, 1)
    assert games_of(south)[0] == (playing.id, True)


@on_both_databases
def test_a_join_keeps_both_results_of_a_game_against_oneself(live):
    phone, laptop = Person(live), Person(live, "Laptop")
    table = lose(live, phone, laptop)
    laptop.sign_in(phone.code(), joins=True).raise_for_status()
    assert (sorted(games_of(phone)), phone.profile["scores"]) == ([(table.id, False), (table.id, True)], [])
    table.ready(0, 1), resign(table)
    assert (phone.profile["games"], phone.tables) == (4, [table.id])
    assert {each["unrated"] for each in phone.results[:2]} == {None, "helped"}  # Only the loss counts.


def test_a_streak_follows_from_the_days_of_both_devices(live):
    phone, laptop = Person(live), Person(live, "Laptop")
    for ago in range(1, 13):
        answer = PuzzleAnswer("gambler", str(date.today() - timedelta(ago)), 0, True)
        live.database.run(histories.add_answer, phone.profile["id"], answer)
    solve(laptop), solve(laptop, is_right=False)
    laptop.sign_in(phone.code(), joins=True).raise_for_status()
    assert phone.profile["streaks"] == {"gambler": {"day": str(date.today()), "length": 13, "longest": 13}}


@on_both_databases
def test_a_friend_who_joins_devices_is_one_row_of_my_scores(live):
    me, phone, laptop, tablet = (Person(live, name) for name in ("North", "South", "S", "Sud"))
    lose(live, me, phone), lose(live, laptop, me), lose(live, me, tablet)
    laptop.sign_in(tablet.code(), joins=True), tablet.revoke(laptop), tablet.sign_in(phone.code(), joins=True)
    score = {"name": "Sud", "games": 3, "wins": 1, "losses": 2}
    assert me.profile["scores"] == [score]
    phone.http.delete("profile")
    assert me.profile["scores"] == [score]


def test_a_guest_on_my_phone_changes_neither_my_looks_nor_my_history(live):
    me, table = Person(live), live.table(names=[])
    table.join(me, name="Cousin", guest=True), table.join("East")
    table.send("PATCH", "/me", 0, {"Cookie": me.cookie}, name="Coz", portrait="pig")
    resign(table)
    assert (me.profile["name"], me.profile["portrait"], me.results) == ("North", "", [])
    mine = live.table(names=[me])
    mine.send("PATCH", "/me", 0, {"Cookie": me.cookie}, name="Nord", portrait="cat")
    assert (me.profile["name"], me.profile["portrait"]) == ("Nord", "cat")


def test_a_second_seat_of_one_person_at_a_table_is_a_guests(live):
    me, table = Person(live), live.table(names=[])
    table.join(me, key="lost answer"), table.join(me, key="lost answer"), table.join(me, name="Cousin")
    resign(table, 2)
    assert games_of(me) == [(table.id, True)]


@on_both_databases
def test_a_seat_keeps_its_person_on_whatever_device(live):
    phone, laptop, table = Person(live), Person(live, "Laptop"), live.table(names=[])
    table.join(phone), table.join(phone, name="Cousin", guest=True, beside=table.tokens)
    laptop.take_seat(table, 0)
    assert (laptop.tables, len(laptop.tokens(table))) == ([table.id], 1)
    resign(table, 1)
    assert (games_of(phone), laptop.results) == ([(table.id, True)], [])


def test_only_the_device_that_was_passed_round_gets_its_guests_back_and_covered(live):
    tablet, table = Person(live), live.table(names=[])
    phone = Person(live, code=tablet.code())
    table.join(tablet), table.join(tablet, name="South", guest=True, beside=table.tokens)
    found = [
        each.http.post(f"profile/tables/{table.id}/tokens", json={}).json() for each in (tablet, phone, phone)
    ]
    assert [(len(each["tokens"]), each["is_shared"]) for each in found] == [(2, True), (1, False), (1, False)]


def test_my_seat_comes_to_a_phone_that_i_have_lent_only_when_i_ask(live):
    phone, table = Person(live), live.table(names=[])
    laptop = Person(live, code=phone.code())
    table.join(laptop), table.join(phone, name="Cousin", guest=True)
    assert [each.profile["tables"][0]["is_my_turn"] for each in (laptop, phone)] == [True, False]
    assert (phone.tokens(table, has=table.tokens[1:]), len(phone.tokens(table))) == ([], 1)
    brought = phone.http.post(
        f"profile/tables/{table.id}/tokens", json={"has": table.tokens[1:], "brings_own_seat": True}
    )
    assert (len(brought.json()["tokens"]), brought.json()["is_shared"]) == (1, True)
    resign(table, 1)
    assert phone.results[0]["unrated"] == "helped"


def test_a_window_that_shows_someone_else_changes_nothing(live):
    me, stale = Person(live), {"Bluffhouse-Profile": Person(live, "South").profile["id"]}
    table, before = live.table(names=[]), me.profile
    for method, path, body in [
        ("DELETE", "profile", None),
        ("PATCH", "profile", {"name": "Cousin"}),
        ("POST", "profile/codes/recovery", None),
        ("POST", "sign-in", {"code": Person(live, "East").code(), "joins": True}),
        ("POST", f"tables/{table.id}/seats", {"name": "South", "invite": table.invite}),
    ]:
        assert refusal(me.http.request(method, path, json=body, headers=stale)) == "denied.other-profile"
    assert me.profile == before


def test_a_device_with_nothing_to_lose_just_signs_in_and_keeps_the_seat_that_it_holds(live):
    me, laptop, table = Person(live), Person(live, "Laptop"), live.table()
    laptop.take_seat(table, 0)
    code = me.code()
    assert laptop.http.post("sign-in/check", json={"code": code}).json()["here"] is None
    laptop.sign_in(code)
    assert (laptop.profile["name"], table.get(0)["seat"], laptop.tables) == ("North", 0, [table.id])


@on_both_databases
def test_a_deleted_profile_stays_deleted_and_each_device_is_told(live):
    phone = Person(live)
    laptop, code = Person(live, code=phone.code()), phone.code("recovery")
    done, playing = lose(live, laptop), live.table(names=[laptop, "East"])
    phone.http.delete("profile")
    for device in (phone, laptop):
        assert [device.http.get("profile").json()["lost_because"] for _ in range(2)] == ["deleted", None]
    laptop.http.post("profile", json={})
    for table in (done, playing):
        laptop.http.put(f"profile/old-tables/{table.id}", json={"tokens": table.tokens[:1]})
        laptop.http.put(f"profile/old-tables/{table.id}/1", json={"seat": 0})
    resign(playing)
    assert (laptop.results, laptop.tables, refusal(laptop.sign_in(code))) == ([], [], "denied.code")


@on_both_databases
def test_a_revoked_device_keeps_no_seat_and_no_code_and_is_told_why(live):
    phone, table = Person(live), live.table(names=[])
    kept = phone.code("recovery")
    tablet = Person(live, code=kept)
    assert [each["label"] for each in phone.profile["devices"]] == ["?", "? 2"]
    table.join(tablet, name="North"), table.join(tablet, name="Cousin", guest=True)
    link = tablet.code()
    phone.revoke(tablet)
    assert tablet.http.get("profile").json() == {"profile": None, "lost_because": "revoked"}
    assert ([table.send("GET", who=who).status_code for who in (0, 1)], len(phone.tokens(table))) == (
        [401, 401],
        2,
    )
    assert (refusal(tablet.sign_in(link)), tablet.sign_in(kept).status_code) == ("denied.code", 200)
    made_there = tablet.code("recovery")
    phone.revoke(tablet)
    assert (refusal(tablet.sign_in(made_there)), phone.profile["recovery_code_made_at"]) == (
        "denied.code",
        None,
    )


def test_a_device_that_signs_itself_out_keeps_no_seat_and_its_recovery_code_still_works(live):
    table = live.table(names=[me := Person(live), "East"])
    code = me.code("recovery")
    me.revoke(me).raise_for_status()
    assert (me.http.get("profile").json()["lost_because"], table.send("GET", who=0).status_code) == (
        "signed-out",
        401,
    )
    assert len(Person(live, code=code).tokens(table)) == 1


def test_a_device_that_comes_back_with_the_same_key_can_be_revoked_again(live):
    phone, other = Person(live), Person(live, "Other")
    code = phone.code("recovery")
    for _ in range(2):
        other.sign_in(code, key="the same").raise_for_status()
        assert (phone.revoke(other).status_code, other.profile) == (200, None)


@on_both_databases
def test_a_device_that_is_revoked_while_it_asks_gets_nothing(live):
    table = live.table(names=[phone := Person(live), "East"])
    laptop = Person(live, code=phone.code())
    device = live.run(profiles.find_device(live.services, [*laptop.http.cookies.values()]))
    phone.revoke(laptop)
    for action, *args in [
        (my_tables.get_tokens, table.id),
        (actions.make_code, "link"),
        (profiles.delete_profile,),
    ]:
        with pytest.raises(ValueError, match="no profile here"):
            live.run(action(live.services, device, *args))


@on_both_databases
def test_a_revocation_that_fails_half_way_changes_nothing(live, monkeypatch):
    def lose_the_database(*_, **__):
        raise OperationalError("", (), Exception("gone"))

    phone = Person(live)
    table = live.table(names=[laptop := Person(live, code=phone.code()), "East"])
    monkeypatch.setattr(devices, "delete", lose_the_database)  # The last of its steps.
    assert phone.revoke(laptop).status_code == 503
    assert (len(laptop.profile["tables"]), table.get(0)["seat"]) == (1, 0)


def test_a_link_expires_can_be_ended_and_is_no_cookie(live):
    code = (me := Person(live)).code()
    assert live.http.get("/api/profile", headers={"Cookie": f"bluffhouse-x={code}"}).json()["profile"] is None
    age(live, schema.codes.c.made_at, codes.LINK_SECONDS)
    assert (Person(live, code=code).made.status_code, me.profile["link_made_at"]) == (403, None)
    code = me.code()
    me.http.delete("profile/codes/link")
    assert Person(live, code=code).made.status_code == 403


def test_a_recovery_code_works_however_it_is_typed_until_there_is_a_new_one(live, tmp_path):
    lose(live, me := Person(live))
    code = me.code("recovery")
    assert re.fullmatch(r"(\w{4}-){4}\w{4}", code)
    age(live, schema.codes.c.made_at, 10**8)
    full_width = "".join(chr(ord(sign) + 0xFEE0) for sign in code)
    misread = code.replace("0", "O").replace("1", "l").replace("-", " – ")
    for typed in (code.lower(), f" {code.replace('-', '')}\n", full_width, misread):
        assert len(Person(live, code=typed).results) == 1
    assert Person(live, code=code[:-1]).made.json()["params"] == {"wanted": 20, "n": 19}
    backups.back_up(live.db, tmp_path / "backup.db")
    assert code.replace("-", "").encode() not in (tmp_path / "backup.db").read_bytes().replace(b"-", b"")
    me.code("recovery")
    assert refusal(Person(live, code=code).made) == "denied.code"


def test_one_device_too_many_pushes_out_the_one_that_is_idle(live, monkeypatch):
    monkeypatch.setattr(actions, "MOST_DEVICES", 2)
    first = Person(live)
    second = Person(live, code=(code := first.code("recovery")))
    age(live, schema.devices.c.used_at, 7200)
    assert second.profile
    assert (len(Person(live, code=code).profile["devices"]), first.profile) == (2, None)
    assert second.profile["recovery_code_made_at"]


def test_guessing_is_limited(serve):
    me = Person(serve(settings={"allowance": 0.1}))
    answers = [me.http.post(path, json={"code": "0" * 20}) for path in ["sign-in", "sign-in/check"] * 3]
    assert [each.status_code for each in answers] == [403, 403, 403, 403, 429, 429]


def test_a_code_is_read_from_a_dim_and_noisy_photo(live):
    code = Person(live).code("recovery")
    rows = np.array([list(row) for row in live.http.post("/api/qr", json={"url": code}).json()]) == "1"
    photo = np.pad(np.where(rows.T[::-1], 60, 150).repeat(9, 0).repeat(9, 1), (90, 200), constant_values=150)
    photo = (photo + np.random.default_rng(0).normal(0, 8, photo.shape)).astype(np.uint8)

    def scan(pixels, width):
        return live.http.post(f"/api/scans?width={width}", content=pixels.tobytes()).json()

    assert (scan(photo, len(photo)), scan(photo[:50], len(photo))) == ({"text": code}, {"text": None})
    assert scan(photo, len(photo) + 1)["code"] == "denied.invalid"


@on_both_databases
def test_the_host_lets_someone_back_in_from_the_terminal(serve, db):
    live = serve()
    lose(live, thao := Person(live, "Thảo")), Person(live, "Sam"), Person(live, "sam")
    done = run("recover", "THA\u0309O", db=db)
    (code,) = re.findall(r"(?:\w{4}-){4}\w{4}", done.stdout)
    assert (Person(live, code=code).profile["id"], Person(live, code=code).made.status_code) == (
        thao.profile["id"],
        403,
    )
    unclear = run("recover", "Sam", db=db)
    assert (unclear.returncode, len(unclear.stdout.splitlines())) == (1, 2)
    assert "2 people have that name" in unclear.stderr


def test_the_hosts_command_neither_makes_nor_migrates_a_database(db):
    assert ("no Bluffhouse database" in run("recover", "North", db=db).stderr, Path(db).exists()) == (
        True,
        False,
    )
    backups.copy(str(SECOND / "backup.db"), db)
    assert "older Bluffhouse" in run("recover", "North", db=db).stderr
