"""One link for a whole evening: seats, rematches, clocks, stand-ins and talk."""

import re
import time
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from bluffhouse import records
from bluffhouse.server.tables import handover
from tests.live import eventually, next_frame
from tests.server.people import Person
from tests.server.postgres import on_both_databases


def names(table):
    by_id = {player["id"]: player["name"] for player in table["players"]}
    return [by_id.get(player_id) for player_id in table["seats"]]


def test_sitting_down_takes_the_invite_which_watchers_are_not_given(live):
    table = live.table(names=["North"])
    assert table.join("South", invite="wrong").json()["code"] == "denied.invite"
    assert (table.get()["invite"], table.get(0)["invite"]) == (None, table.invite)
    assert [table.join(name).status_code for name in ("South", "Late")] == [201, 409]


@on_both_databases
def test_a_retried_join_gets_the_same_seat_even_once_the_table_is_full(live):
    table = live.table(names=["North"])
    first = table.join("South", key="k").json()
    live.restart()
    assert table.join("South", key="k").json() == first
    assert table.join("South", key="other").status_code == 409


def test_tokens_and_codes_are_stored_hashed(live):
    table = live.table()
    code = table.send("POST", "/handovers", 0).json()["code"]
    stored = b"".join(path.read_bytes() for path in Path(live.db).parent.iterdir())
    assert table.id.encode() in stored
    assert not [secret for secret in (*table.tokens, code) if secret.encode() in stored]


@pytest.mark.parametrize(
    "name", ["小明", "Nguyễn Thảo", "👩‍👩‍👧‍👦", "مريم", "<b>'\"\\</b>", "'); DROP TABLE moves;--"]
)
def test_any_name_comes_back_whole_and_is_never_taken(live, name):
    table = live.table(names=[name, name])
    live.restart()
    assert names(table.get()) == [name, f"{name} 2"]
    assert records.parse(table.send("GET", "/record").content).names == (name, f"{name} 2")


def test_a_table_made_to_wait_starts_when_all_are_ready_with_the_chosen_leader(live):
    table = live.table(seats=["open", "open", "casual"], wait=True)
    table.send("PATCH", who=1, leader=1)
    table.ready(0)
    assert table.get()["status"] == "waiting"
    table.ready(1)
    assert (table.get(1)["seat"], names(table.get())) == (0, ["East", "Fox", "North"])


def test_lots_can_fall_on_anyone(live):
    def leader():
        table = live.table(wait=True)
        table.send("PATCH", who=0, leader="lots")
        table.ready(0, 1)
        return names(table.get())[0]

    assert {leader() for _ in range(25)} == {"North", "East"}


def test_new_rules_need_a_new_yes_and_bad_ones_change_nothing(live):
    table = live.table(wait=True)
    table.ready(0)
    assert table.send("PATCH", who=1, rules={"rounds": 99}).status_code == 422
    assert table.send("PATCH", who=1, game="gambler").status_code == 422
    assert table.get()["players"][0]["ready"]
    table.send("PATCH", who=1, rules={"rounds": 2})
    assert not table.get()["players"][0]["ready"]
    assert table.send("PATCH", who=1, seats=["open", "open"], version=0).status_code == 409


@on_both_databases
def test_the_group_rematches_switches_game_seats_a_latecomer_and_keeps_its_score(live):
    table = live.table(rules={"rounds": 1})
    assert table.join("Late", stand_by=True).json()["seat"] is None
    assert table.send("PATCH", who=0, seats=[0, 1, 2]).status_code == 409
    table.play("p1 dice 1, p1 card 5, p2 card 2, p1 bet 1, p2 fold")
    table.ready(0, 1)
    assert names(table.get()) == ["East", "North"]  # The lead has passed on.
    table.play("p2 dice 1, p1 card 5, p2 card 2, p2 bet 1, p1 bet 2, p2 fold")
    table.send("PATCH", who=1, game="gambler", seats=[0, 1, 2], leader=2)
    table.ready(0, 1, 2)
    now = table.get(2)
    assert (now["games"], now["legal_moves"][0], [p["wins"] for p in now["players"]]) == (
        3,
        "draft 1",
        [2, 0, 0],
    )
    assert records.parse(table.send("GET", "/record?game=1").content).state.points == (21, 19)


def test_the_others_carry_on_when_the_host_has_left(live):
    table = live.table(seats=["open"] * 3, wait=True)
    table.ready(1, 2)
    table.send("PATCH", who=2, seats=["casual", 1, 2])
    assert table.finish()["status"] == "over"
    assert table.get(0)["seat"] is None


def test_when_the_clock_runs_out_a_bot_stands_in_until_the_owner_is_back(live):
    table = live.table(clock=0.3)
    eventually(lambda: table.get()["view"]["dice"])
    table.send("PATCH", who=1, clock=None)
    assert table.get()["players"][0]["stand_in"]
    assert not table.send("PATCH", "/me", 0, stand_in=False).json()["players"][0]["stand_in"]


def test_without_a_clock_nothing_is_due_for_an_absent_player(live):
    table = live.table()
    with table.socket(0):
        pass
    assert live.run(live.services.tables.read(table.id)).due_at is None


def test_asking_for_a_stand_in_gives_the_owner_time_and_a_move_ends_it(live):
    table = live.table()
    assert table.send("POST", "/stand-ins", 0, seat=1).status_code == 409
    assert table.send("POST", "/stand-ins", 1, seat=0).json()["players"][0]["seconds_left"] > 0
    table.play("p1 dice 1")
    assert table.get()["players"][0]["seconds_left"] is None
    table.send("POST", "/stand-ins", 1, seat=0)
    live.database.uptime.go_on_from(live.database.uptime.now() + 20)
    assert eventually(lambda: table.get()["view"]["laid"][0])


def test_skipping_ends_a_slow_game_at_once(live):
    table = live.table(seats=["open", "casual", "casual"], pace=10)
    table.send("POST", "/stand-ins", 0, seat=0)
    table.send("PATCH", who=0, skip=True)
    assert eventually(lambda: table.get()["is_over"])


def test_a_handover_works_once_and_not_late(live, monkeypatch):
    table = live.table()
    code = table.send("POST", "/handovers", 1).json()["code"]
    table.tokens.append(table.send("POST", "/devices", code=code).json()["token"])
    assert table.get(2)["seat"] == table.get(1)["seat"] == 1
    assert table.send("POST", "/devices", code=code).status_code == 403
    monkeypatch.setattr(handover, "LINK_SECONDS", -1)
    code = table.send("POST", "/handovers", 1).json()["code"]
    assert table.send("POST", "/devices", code=code).status_code == 403


def test_claims_work_with_chat_off_and_do_not_make_a_move_stale(live):
    table = live.table()
    turn = table.get()["turn"]
    table.send("POST", "/talk", 0, text="hi\x1b[2J there")
    table.send("PATCH", who=1, chat=False)
    said = [{"text": "hi"}, {"claim": "played 14"}, {}, {"claim": "played 13"}]
    assert [table.send("POST", "/talk", 0, **body).status_code for body in said] == [403, 422, 422, 200]
    assert [(r["text"], r["claim"]) for r in table.get()["talk"]] == [
        ("hi [2J there", None),
        (None, "played 13"),
    ]
    assert table.move(0, "dice 1", turn).status_code == 200


def test_a_stand_in_ends_with_its_game(live):
    table = live.table(rules={"rounds": 1})
    table.send("POST", "/stand-ins", 1, seat=1)
    table.tokens.pop()  # Only the stand-in moves for that seat.
    assert not table.finish()["players"][1]["stand_in"]
    table.ready(0)
    assert table.get()["status"] == "over"


def test_only_someone_without_a_seat_can_be_dismissed(live):
    table = live.table()
    table.join("Typo", stand_by=True)
    table.send("POST", "/talk", 2, text="hello")
    assert [table.send("PATCH", who=0, dismiss=player).status_code for player in (1, 2)] == [409, 200]
    assert (len(table.get()["players"]), table.get()["talk"], table.send("GET", who=2).status_code) == (
        2,
        [],
        401,
    )


def test_a_dismissal_can_be_undone_with_wins_words_and_token(live):
    table = live.table(rules={"rounds": 1})
    table.play("p1 dice 1, p1 card 5, p2 card 2, p1 bet 1, p2 fold")
    table.send("POST", "/talk", 0, text="mine")
    table.send("PATCH", who=0, seats=["open", 1], dismiss=None)
    before = table.get(0)
    table.send("PATCH", who=0, dismiss=0)
    assert table.send("POST", "/returns", player=0, invite="wrong").status_code == 403
    table.send("POST", "/returns", player=0, invite=table.invite)
    after = table.get(0)
    assert (after["players"][-1], after["talk"]) == (before["players"][0], before["talk"])
    assert after["players"][-1]["wins"] == 1


def test_a_bot_that_gives_up_its_seat_keeps_its_win_and_words_and_nobody_changes_colour(live):
    table = live.table(seats=["open", "casual"], rules={"rounds": 1})
    while not table.finish()["players"][0]["wins"]:
        table.ready(0)
    table.join("Late", stand_by=True)
    table.send("POST", "/talk", 0, claim=f"stop {table.get()['seats'].index(0)}")
    before = table.get()
    table.send("PATCH", who=0, seats=[1, 2], leader=1)
    table.ready(0, 1)
    after = table.get()
    assert (after["status"], after["players"], after["talk"]) == (
        "playing",
        before["players"],
        before["talk"],
    )
    assert ([player["colour"] for player in after["players"]], after["talk"][-1]["about"]) == ([0, 1, 2], 0)
    table.finish()
    assert table.send("PATCH", who=0, seats=[1, "casual"]).json()["seats"] == [1, 0]


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u2800 \u2060", "\u0301", "\ufe0f", "\u202e"])
def test_a_name_that_would_not_show_is_refused(live, name):
    assert live.table(names=[]).join(name).status_code == 422


@pytest.mark.parametrize(
    ("first", "second", "given"),
    [
        ("North", "North\u200b", "North\u200b 2"),
        ("North", "N\u043erth", "N\u043erth 2"),
        ("North", "Ｎｏｒｔｈ", "Ｎｏｒｔｈ 2"),
        ("Thảo", "Tha\u0309o", "Tha\u0309o 2"),
        ("Thảo", "Thao", "Thao"),
        ("W" * 40, "W" * 40, "W" * 38 + " 2"),
    ],
)
def test_names_that_look_alike_are_numbered_within_the_limit(live, first, second, given):
    assert names(live.table(names=[first, second]).get()) == [first, given]
    pad = {"game": "all-in", "rules": {}, "names": [first, second], "entries": []}
    assert live.http.post("/api/scorepad", json=pad).json()["names"] == [first, given]


def test_the_secrets_in_links_are_letters_and_digits(live):
    for table in (live.table() for _ in range(10)):
        code = table.send("POST", "/handovers", 0).json()["code"]
        assert re.fullmatch("[A-Za-z0-9]{50}", table.id + table.invite + code)


def test_a_seat_that_leaves_a_device_sends_it_no_more_cards(live):
    table = live.table()
    code = table.send("POST", "/handovers?leave=true", 1).json()["code"]
    with table.socket(1) as socket:
        next_frame(socket)
        moved = [
            table.send("POST", "/devices", headers={"Idempotency-Key": "k"}, code=code) for _ in range(2)
        ]
        assert (moved[0].json(), next_frame(socket)["seat"]) == (moved[1].json(), 1)
        table.tokens.append(moved[0].json()["token"])
        with table.socket(2), pytest.raises(ConnectionClosed):
            next_frame(socket)
    assert (table.send("GET", who=1).status_code, table.get(2)["seat"]) == (401, 1)


def test_the_old_device_keeps_a_seat_until_the_new_one_has_used_its_token(live):
    table = live.table()
    first, second = (table.send("POST", "/handovers?leave=true", 1).json()["code"] for _ in range(2))
    for _ in range(2):  # The first answer is lost in a reload.
        table.tokens.append(table.send("POST", "/devices", code=first).json()["token"])
        assert table.get(1)["seat"] == 1
    assert [table.send("GET", who=who).status_code for who in (2, 3, 1)] == [401, 200, 401]
    assert [table.send("POST", "/devices", code=code).status_code for code in (first, second)] == [403, 403]


@pytest.mark.parametrize(("name", "is_same_device"), [("North", False), ("Norrie", True)])
def test_someone_who_was_removed_and_joins_again_has_their_wins(live, name, is_same_device):
    table = live.table(rules={"rounds": 1})
    table.play("p1 dice 1, p1 card 5, p2 card 2, p1 bet 1, p2 fold")
    table.send("PATCH", who=1, seats=["open", 1])
    table.send("PATCH", who=1, dismiss=0)
    table.join("Stranger", stand_by=True)
    table.join(name, stand_by=True, beside=table.tokens[:1] if is_same_device else [])
    assert [(each["name"], each["wins"]) for each in table.get()["players"]][1:] == [
        ("Stranger", 0),
        (name, 1),
    ]


def test_a_finished_game_keeps_its_date_whatever_happens_at_the_table_later(live, monkeypatch):
    def played_at():
        return me.http.get("profile/tables?finished=1").json()["tables"][0]["played_at"]

    me = Person(live)
    (table := live.table(names=[me, "East"], rules={"rounds": 1})).finish()
    ended = played_at()
    assert ended == pytest.approx(time.time(), abs=60)
    monkeypatch.setattr(time, "time", lambda: ended + 5 * 24 * 3600)
    table.send("POST", "/talk", 0, text="Good game")
    assert played_at() == ended


def test_a_remark_that_is_sent_again_is_said_once(live):
    table = live.table()
    for key in ("a", "a", "b"):
        table.send("POST", "/talk", 0, headers={"Idempotency-Key": key}, text="hi")
    assert len(table.get()["talk"]) == 2


def test_names_and_portraits_can_change_and_stay_distinct(live):
    table = live.table(names=[])
    for name in ("North", "South"):
        table.join(name, portrait="frog")
    assert [player["portrait"] for player in table.get()["players"]] == ["frog", "panda"]
    changed = table.send("PATCH", "/me", 1, name="North", portrait="pig").json()["players"][1]
    assert (changed["name"], changed["portrait"]) == ("North 2", "pig")
    assert 'Did you mean "frog"' in table.send("PATCH", "/me", 1, portrait="frogg").json()["message"]
