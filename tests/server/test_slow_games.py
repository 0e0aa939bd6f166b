"""Moves that are chosen ahead, and pauses that friends agree on."""

import json
import re

import pytest
from sqlalchemy import select

from bluffhouse.server.storage import schema
from bluffhouse.server.tables import clocks, pauses, play, premoves
from bluffhouse.server.tables.denied import Denied
from tests.live import eventually, next_frame
from tests.server.evening import Evening
from tests.server.people import Person
from tests.server.postgres import on_both_databases

HOUR, DAY = 3600, 24 * 3600
OPENING = "p1 dice 1, p1 card 5, p2 card 2, p1 bet 1"
CALL_ANY_BET = ["check", "call"]


def choose(table, who, moves, turn=None):
    return table.send("PUT", "/premove", who, moves=moves, turn=table.get()["turn"] if turn is None else turn)


def played(table, seat, move):
    return eventually(lambda: [seat, move] in table.get()["view"]["history"])


@on_both_databases
def test_a_premove_outlasts_a_restart_and_is_played_through_another_process(serve):
    live = serve()
    table = live.table()
    table.play(OPENING)
    assert choose(table, 0, [" Check", "CALL"]).json()["premove"] == CALL_ANY_BET
    live.restart()
    assert table.get(0)["premove"] == CALL_ANY_BET
    table.through(serve()).play("p2 bet 2")
    played(table, 0, "call")
    assert (table.get(0)["premove"], table.get()["stand_in_moves"]) == ([], [])


def test_a_premove_whose_turn_has_come_is_played_though_its_process_dies(serve):
    live = serve()
    table = live.table()
    table.play(OPENING)
    choose(table, 0, CALL_ANY_BET)

    async def move_and_tell_no_timer():
        tables = live.services.tables
        listeners, tables.on_change = tables.on_change, []
        await tables.change(table.id, lambda at: play.move(at, at.table.player(1), "bet 2", at.table.turn))
        tables.on_change = listeners

    live.run(move_and_tell_no_timer())
    live.restart()
    live.database.uptime.go_on_from(live.database.uptime.now() + 10)
    played(table, 0, "call")


@on_both_databases
def test_its_owner_sees_and_cancels_a_premove_on_any_device(serve):
    table = serve().table()
    table.play(OPENING)
    laptop = table.through(serve())
    with laptop.socket(0) as socket:
        before = next_frame(socket)
        choose(table, 0, CALL_ANY_BET)
        seen = next_frame(socket)
        assert (seen["premove"], seen["version"]) == (CALL_ANY_BET, before["version"] + 1)
        choose(laptop, 0, [])
        assert next_frame(socket)["premove"] == table.get(0)["premove"] == []
    table.play("p2 bet 2")
    assert table.move(0, "fold").status_code == 200


def test_games_that_differ_only_in_a_premove_send_the_others_the_same_bytes(serve, monkeypatch):
    live = serve()

    def all_that_others_get(choices):
        """North makes these choices. If that leaves none, North calls by hand."""
        monkeypatch.setattr(play.SECURE_RANDOM, "random", lambda: 0.5)
        table = live.table(names=["North", rival := Person(live, "South")])
        table.play(OPENING)
        changed_at = select(schema.tables.c.changed_at).where(schema.tables.c.id == table.id)
        with table.socket(1) as seated, table.socket() as watching:
            sent = [json.dumps(next_frame(socket)) for socket in (seated, watching)]
            before = live.database.run(lambda db: db.scalar(changed_at))
            for moves in choices:
                assert choose(table, 0, moves).status_code == 200
            assert live.database.run(lambda db: db.scalar(changed_at)) == before
            for path in ("", "/record", "/replay"):
                sent += [table.send("GET", path, who).text for who in (1, None)]
            sent.append(
                json.dumps(
                    [rival.http.get("profile/tables").json()["tables"][0]["table"], rival.profile["tables"]]
                )
            )
            with table.socket(1) as reconnected:
                sent.append(json.dumps(next_frame(reconnected)))
            sent.append(table.send("PATCH", "", 1, chat=False, version=json.loads(sent[0])["version"]).text)
            sent.append(table.send("POST", "/talk", 1, claim="nice").text)
            sent.append(table.move(1, "bet 2").text)
            if not (choices and choices[-1]):
                table.play("p1 call")
            for socket in (seated, watching):
                sent += [json.dumps(next_frame(socket)) for _ in ("chat", "talk", "bet", "call")]
            sent.append(table.send("GET", "/record").text)
        return [re.sub(f"{table.id}|{table.invite}", "", each) for each in sent]

    without = all_that_others_get([])
    assert json.loads(without[-2])["view"]["history"][-1] == [0, "call"]
    assert all_that_others_get([CALL_ANY_BET]) == without
    assert all_that_others_get([["fold"], CALL_ANY_BET, []]) == without


def test_a_premove_that_crosses_a_rivals_move_is_played_but_a_late_repeat_is_not(live):
    table = live.table(seats=["open"] * 3)
    table.play("p1 dice 1, p1 card 5, p2 card 2, p3 card 3, p1 bet 1")
    seen_turn = table.get()["turn"]
    table.play("p2 call, p3 bet 2")
    assert choose(table, 0, CALL_ANY_BET, seen_turn).status_code == 200
    played(table, 0, "call")
    assert choose(table, 0, CALL_ANY_BET, seen_turn).json()["code"] == "denied.stale"
    table.play("p2 bet 3, p3 call")
    assert (table.get(0)["premove"], table.get()["to_move"]) == ([], [0])


def test_a_premove_is_refused_with_its_cause(live):
    table = live.table(wait=True)
    assert choose(table, 0, ["call"]).json()["code"] == "denied.waiting"
    table.ready(0, 1)
    table.join("Late", stand_by=True)
    table.play(OPENING)
    assert choose(table, 2, ["call"]).json()["code"] == "denied.no-seat"
    assert choose(table, 0, ["call"], turn=99).json()["code"] == "denied.stale"
    assert choose(table, 0, ["cal"]).json()["message"] == '"cal" is not a move.'
    assert choose(table, None, ["call"]).status_code == 401
    table.send("POST", "/stand-ins", 0, seat=0)
    assert choose(table, 0, ["call"]).json()["code"] == "denied.stand-in"


def with_premove(seat, moves, opening, **options):
    evening = Evening(**options)
    evening.play(opening)
    premoves.choose(evening.at, evening.seat(seat), moves, evening.at.table.turn)
    assert evening.seat(seat).premove == tuple(moves)
    return evening


def test_a_premove_lapses_with_its_round_and_cannot_be_chosen_for_that_round_again():
    evening = with_premove(0, ["fold", "dice 1", "card 1"], OPENING, seats=2)
    turn = evening.at.table.turn
    evening.play("p2 call")
    assert evening.seat(0).premove == ()
    with pytest.raises(Denied, match="moved on"):
        premoves.choose(evening.at, evening.seat(0), ["fold"], turn)


def test_a_premove_lapses_if_the_call_cannot_be_paid():
    opening = f"{OPENING}, p2 bet 2, p1 fold, p2 dice 1, p1 card 1, p2 card 1"
    evening = with_premove(0, CALL_ANY_BET, opening, seats=2, rules={"points": 5}, clock=60)
    evening.play("p2 bet 4")
    assert (evening.seat(0).premove, evening.at.due_at) == ((), evening.seat(0).deadline)


@pytest.mark.parametrize(
    "leave",
    [
        lambda evening: clocks.ask_for_stand_in(evening.at, evening.seat(0), 0),
        lambda evening: play.resign(evening.at, evening.seat(0)),
        lambda evening: play.resign(evening.at, evening.seat(1)),
    ],
)
def test_a_premove_lapses_when_its_owner_steps_away_or_the_game_ends(leave):
    leave(evening := with_premove(0, CALL_ANY_BET, OPENING, seats=2))
    assert evening.seat(0).premove == ()


def test_a_leader_who_will_not_nudge_is_not_asked(live):
    table = live.table("gambler", ["open"] * 3)
    while (seen := table.get())["view"]["phase"] != "follow":
        mover = seen["to_move"][0]
        table.move(mover, table.get(mover)["legal_moves"][0])
    choose(table, leader := seen["view"]["leader"], ["nudge 0"])
    for follower in seen["to_move"]:
        assert table.get(leader)["premove"] == ["nudge 0"]
        table.move(follower, table.get(follower)["legal_moves"][0])
    played(table, leader, "nudge 0")


def wish(evening, wanted, *seats):
    for seat in seats:
        (pauses.ask if wanted else pauses.play_on)(evening.at, evening.seat(seat))
        clocks.set_deadlines(evening.at)
    return evening.at.table.is_paused_by_agreement


def test_the_clocks_run_until_everyone_has_agreed_and_then_stand_still():
    evening = Evening(clock=60)
    assert not wish(evening, True, 0, 0, 1)
    clocks.ask_for_stand_in(evening.at, evening.seat(2), 0)
    evening.wait(5)
    assert evening.left == [10, None, None]
    assert wish(evening, True, 2)
    evening.wait(400 * DAY)
    assert (evening.left, evening.replaced, evening.at.due_at) == ([None] * 3, [False] * 3, None)
    assert not evening.seat(0).hurried
    with pytest.raises(Denied, match="nobody can be hurried"):
        clocks.ask_for_stand_in(evening.at, evening.seat(1), 0)
    evening.play("p1 dice 1")
    assert (evening.left, evening.at.table.is_paused_by_agreement) == ([None] * 3, True)


@pytest.mark.parametrize("refuser", [0, 2])
def test_a_request_that_is_taken_back_or_turned_down_leaves_no_yes_behind_and_wins_no_time(refuser):
    evening = Evening(clock=60)
    evening.wait(50)
    wish(evening, True, 0, 1)
    wish(evening, False, refuser)
    assert (wish(evening, True, 2), evening.left[0]) == (False, 10)


@pytest.mark.parametrize(("lasted", "warning"), [(5, 60), (HOUR, 360), (7 * DAY, 0.7 * DAY), (90 * DAY, DAY)])
def test_anyone_ends_a_pause_and_whoever_must_move_gets_a_warning_and_a_whole_clock(lasted, warning):
    evening = Evening(clock=60)
    evening.wait(59)
    wish(evening, True, 0, 1, 2)
    evening.wait(lasted)
    wish(evening, False, 1)
    assert evening.at.due_at == pytest.approx(evening.seconds + warning)
    evening.wait(warning - 1)
    assert wish(evening, True, 0, 2), (
        "The others cannot keep the pause going, and nor does that cut it short."
    )
    assert wish(evening, False, 1, 2)
    evening.wait(1.5)
    assert (evening.at.table.agreed_pause, evening.left) == (None, [60, None, None])


def test_a_pause_ends_at_once_when_all_are_back_and_goes_on_if_its_ender_relents():
    evening = Evening(seats=2, clock=60)
    wish(evening, True, 0, 1)
    wish(evening, False, 1)
    wish(evening, True, 1)
    evening.wait(DAY)
    assert wish(evening, False, 1)
    assert (wish(evening, False, 0), evening.left) == (False, [60, None])


def test_one_person_cannot_pause_alone():
    with pytest.raises(Denied, match="two or more people"):
        wish(Evening(seats=1, bots=["casual"]), True, 0)
    evening = Evening(seats=2, clock=60)
    evening.wait(60)
    assert (evening.replaced, wish(evening, True, 1)) == ([True, False], False)
    assert pauses.yet_to_agree(evening.at) == [evening.seat(0)]


def test_two_friends_need_not_wait_for_a_third_who_has_gone():
    evening = Evening(clock=60)
    assert not wish(evening, True, 1, 2)
    evening.wait(60)
    assert (evening.replaced, evening.at.table.is_paused_by_agreement) == ([True, False, False], True)


def test_a_pause_ends_with_its_warning_when_only_one_person_is_left_and_at_once_with_the_game():
    evening = Evening(seats=2, bots=["casual"], clock=60)
    wish(evening, True, 0, 1)
    play.resign(evening.at, evening.seat(1))
    assert evening.left[0] is None
    evening.wait(60)
    assert (evening.at.table.agreed_pause, evening.left[0]) == (None, 60)
    evening = Evening(seats=2)
    wish(evening, True, 0, 1)
    play.resign(evening.at, evening.seat(1))
    assert evening.at.table.agreed_pause is None


@on_both_databases
def test_a_pause_outlasts_a_restart_and_ends_by_itself_after_its_warning(serve):
    live = serve()
    table = live.table(clock=DAY, slow=True)
    table.join("Late", stand_by=True)
    assert table.send("PUT", "/pause", 2, wanted=False).json()["code"] == "denied.no-seat"
    asked = table.send("PUT", "/pause", 1, wanted=True).json()["agreed_pause"]
    assert asked == {"has_begun": False, "wanted_by": [1], "waiting_for": [0], "seconds_left": None}
    table.send("PUT", "/pause", 0, wanted=True)
    live.restart()
    seen = table.get()
    assert (seen["agreed_pause"]["has_begun"], seen["paused"]) == (True, False)
    assert seen["players"][0]["seconds_left"] is None
    assert table.send("PUT", "/pause", 1, wanted=False).json()["agreed_pause"]["seconds_left"] > 0
    live.database.uptime.go_on_from(live.database.uptime.now() + HOUR)
    eventually(lambda: table.get()["agreed_pause"] is None)
    assert table.get()["players"][0]["seconds_left"] > DAY - HOUR / 2


def test_a_paused_game_is_not_counted_as_left(serve):
    live = serve()
    table = live.table(names=[north := Person(live), "East"])

    def is_left_after_a_month():
        live.database.uptime.go_on_from(live.database.uptime.now() + 30 * DAY)
        aged = schema.tables.update().values(changed_at=schema.tables.c.changed_at - 30 * DAY)
        live.database.run(lambda db: db.execute(aged))
        return north.profile["tables"][0]["is_left"]

    assert is_left_after_a_month()
    for who in (0, 1):
        table.send("PUT", "/pause", who, wanted=True)
    assert not is_left_after_a_month()
    assert not north.profile["tables"][0]["is_my_turn"]
