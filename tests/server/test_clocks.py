"""A clock runs only while its owner can act."""

import signal
import time

import pytest

from bluffhouse.server.storage import uptime
from bluffhouse.server.tables import clocks, handover, lobby, people, play
from tests.live import eventually
from tests.server.evening import Evening
from tests.server.postgres import on_both_databases

DAY = 24 * 3600


def test_on_one_phone_only_the_clock_of_whoever_is_asked_runs():
    evening = Evening(sharing=True, clock=15)
    evening.play("p1 dice 1")
    assert evening.left == [15, None, None]
    evening.wait(16)
    assert (evening.replaced, evening.left) == ([True, False, False], [None, 15, None])
    evening.wait(10)
    evening.play("p2 card 1")
    assert evening.left == [None, None, 15]


def test_the_phone_goes_round_from_the_leader_who_holds_it():
    evening = Evening(sharing=True, clock=15)
    evening.play("p1 dice 1, p1 card 1, p2 card 1, p3 card 1, p1 bet 1, p2 fold, p3 fold")
    evening.seconds += 10
    evening.play("p2 dice 1")
    assert evening.left == [None, 15, None]


def test_a_seat_that_moves_to_its_own_phone_has_its_own_clock():
    evening = Evening(sharing=True, clock=15)
    evening.play("p1 dice 1")
    evening.at.table.version += 1
    token = handover.accept(evening.at, handover.offer(evening.at, evening.tokens[0], True), None, [])
    people.check_in(evening.at, token, None)
    assert evening.left == [15, 15, None]


def test_on_their_own_phones_one_card_does_not_wind_the_other_clocks():
    evening = Evening(clock=15)
    evening.play("p1 dice 1")
    evening.wait(10)
    evening.play("p1 card 1")
    assert evening.left == [None, 5, 5]


@pytest.mark.parametrize(("pace", "reveal"), [(0, 0.96), (0.3, 3.2), (2, 4.48)])
def test_no_clock_runs_during_a_reveal_even_if_a_bot_moves_in_it(pace, reveal):
    evening = Evening(1, bots=["casual"], clock=15, pace=pace)
    evening.play("p1 dice 1, p1 card 1, p2 card 1, p1 bet 1, p2 fold, p2 dice 1")
    assert evening.left == [pytest.approx(15 + reveal), None]


def test_bots_pause_for_a_roll_or_a_large_bet_and_for_a_reveal_only_if_no_person_plays_on():
    evening = Evening(1, bots=["casual"], pace=0.3)

    def wait_after(moves):
        evening.play(moves)
        return round(evening.at.table.bots_at - evening.seconds, 2)

    assert [*map(wait_after, ("p1 dice 1", "p1 card 1, p2 card 1", "p1 bet 1", "p2 fold"))] == [
        0.3,
        0.6,
        0.3,
        0.3,
    ]
    clocks.ask_for_stand_in(evening.at, evening.seat(0), 0)
    assert wait_after("p2 dice 1, p1 card 2, p2 card 2, p2 bet 1, p1 fold") == 3.5
    assert wait_after("p1 dice 1, p1 card 3, p2 card 3, p1 bet 5") == 0.6


def test_who_resigns_cannot_come_back_and_the_last_person_to_leave_ends_the_waiting():
    evening = Evening(2, bots=["casual", "casual"], rules={"rounds": 1}, pace=10, clock=15)
    play.resign(evening.at, evening.seat(0))
    assert (evening.replaced[:2], evening.left, evening.at.table.skip) == ([True, False], [None] * 4, False)
    with pytest.raises(ValueError, match="You have resigned"):
        clocks.take_seat_back(evening.at, evening.seat(0))
    play.resign(evening.at, evening.seat(1))
    assert evening.at.due_at == 0
    evening.play("p1 dice 1, p1 card 1, p2 card 1, p3 card 1, p4 card 1, p1 bet 1, p2 fold, p3 fold, p4 fold")
    assert (evening.at.state.winners, evening.at.events[-1][-1].winners) == ((2, 3), (2, 3))
    assert [player.wins for player in evening.at.table.seated()] == [0, 0, 1, 1]
    for seat in (0, 1):
        lobby.set_ready(evening.at, evening.seat(seat), True)
    assert {(player.resigned, player.stand_in) for player in evening.at.table.players} == {(False, False)}


def test_a_stand_in_comes_as_promised_for_someone_who_does_not_hold_the_shared_phone():
    evening = Evening(sharing=True, clock=120)
    evening.play("p1 dice 1, p1 card 1")
    clocks.ask_for_stand_in(evening.at, evening.seat(0), 2)
    assert evening.left == [None, None, 15]
    evening.wait(16)
    assert (evening.replaced, evening.left) == ([False, False, True], [None, 120, None])


def test_a_slow_game_waits_out_its_clock_and_leaves_the_grace_as_it_was():
    evening = Evening(wait=True)
    evening.set(clock=DAY, slow=True)
    assert (evening.at.table.stand_in_wait, evening.at.table.grace) == (DAY, 15)
    evening.set(clock=None)
    assert evening.at.table.stand_in_wait == 15
    for times, seconds in (({}, 15), ({"slow": True}, DAY), ({"grace": DAY}, DAY)):
        evening = Evening(clock=DAY, **times)
        clocks.ask_for_stand_in(evening.at, evening.seat(1), 0)
        assert evening.left[0] == seconds


@pytest.mark.parametrize(
    ("agreed", "change"),
    [
        ({}, {"grace": 3600}),
        ({}, {"clock": 3600, "slow": True}),
        ({"clock": 30, "grace": 3600}, {"clock": None}),
        ({"clock": DAY, "slow": True}, {"clock": 60}),
        ({"clock": DAY, "slow": True}, {"clock": 7 * DAY}),
        ({"clock": DAY, "slow": True}, {"slow": False}),
        ({"clock": DAY, "grace": DAY}, {"grace": 15}),
    ],
)
def test_nobody_can_change_how_long_others_may_take_once_they_have_agreed_to_it(agreed, change):
    with pytest.raises(ValueError, match="cannot change until the game is over"):
        Evening(**agreed).set(**change)
    Evening(1, bots=["casual"], **agreed).set(**change)  # A lone player troubles nobody.
    lobby_evening = Evening(wait=True, **agreed)
    lobby.set_ready(lobby_evening.at, lobby_evening.seat(0), True)
    lobby_evening.set(**change)
    assert not lobby_evening.seat(0).ready


def test_someone_who_has_resigned_cannot_cut_the_time_of_the_one_who_is_left():
    evening = Evening(2, bots=["casual"], clock=DAY, slow=True)
    play.resign(evening.at, evening.seat(1))
    evening.set(by=0, clock=2 * DAY)
    with pytest.raises(ValueError, match="cannot change"):
        evening.set(by=1, clock=15, slow=False)


def test_nobody_stays_ready_for_a_clock_that_they_have_not_seen():
    evening = Evening(wait=True)
    lobby.set_ready(evening.at, evening.seat(0), True)
    evening.set(by=1, clock=15)
    assert not evening.seat(0).ready


def test_a_request_for_a_stand_in_holds_whatever_else_happens():
    evening = Evening(clock=120)
    evening.play("p1 dice 1, p1 card 1")
    clocks.ask_for_stand_in(evening.at, evening.seat(0), 1)
    evening.wait(5)
    evening.play("p3 card 1")
    for clock in (60, None):
        evening.set(clock=clock)
    assert (evening.left, evening.seat(1).hurried) == ([None, 10, None], True)
    evening.play("p2 card 1, p1 bet 1")
    assert (evening.left, evening.seat(1).hurried) == ([None] * 3, False)


@pytest.mark.parametrize(("before", "after"), [(None, 15), (120, 15), (15, 120), (15, None)])
def test_a_clock_that_is_set_in_a_turn_counts_for_it(before, after):
    evening = Evening(clock=before)
    evening.wait(10)
    evening.set(clock=after)
    assert evening.left == [after, None, None]


def test_play_pauses_when_every_person_has_timed_out_and_resumes_with_a_fresh_clock_for_all():
    evening = Evening(2, bots=["casual"], clock=15)
    evening.play("p1 dice 1")
    evening.wait(16)
    assert (evening.at.is_paused, evening.at.due_at) == (True, None)
    clocks.take_seat_back(evening.at, evening.seat(1))
    assert (evening.at.is_paused, evening.left, any(evening.replaced)) == (False, [15, 15, None], False)


def test_taking_a_seat_back_in_a_running_game_leaves_the_other_stand_ins():
    evening = Evening(clock=15)
    evening.play("p1 dice 1, p1 card 1")
    evening.wait(16)
    clocks.take_seat_back(evening.at, evening.seat(1))
    assert evening.replaced == [False, False, True]


def test_stand_ins_that_everyone_asked_for_play_on():
    evening = Evening(2, clock=15)
    for seat in (0, 1):
        clocks.ask_for_stand_in(evening.at, evening.seat(seat), seat)
    assert evening.at.due_at == evening.seconds


def test_a_paused_table_stays_as_it_is_until_it_is_skipped(live):
    table = live.table(seats=["open", "casual"], clock=0.05)
    assert eventually(lambda: table.get()["paused"])
    assert table.get()["view"]["history"] == []
    table.send("PATCH", who=0, skip=True)
    assert eventually(lambda: table.get()["is_over"])


@on_both_databases
@pytest.mark.parametrize("jump", [3600, -3600])
def test_neither_downtime_nor_a_jump_of_the_systems_clock_costs_time(live, monkeypatch, jump):
    def left():
        return table.get()["players"][0]["seconds_left"]

    def move_the_clock():
        monkeypatch.setattr(time, "time", lambda earlier=time.time: earlier() + jump)

    table, with_bot = live.table(clock=600), live.table(seats=["open", "casual"], pace=0.2)
    with_bot.play("p1 dice 1")
    move_the_clock()
    assert eventually(lambda: with_bot.get()["view"]["laid"][1])
    assert 500 < left() <= 600
    live.stop()
    move_the_clock()
    live.start()
    assert 500 < left() <= 602


def test_a_frozen_server_costs_no_more_than_the_stall(spawn):
    server = spawn()
    table = server.table(clock=uptime.STALL_SECONDS + 2)
    server.child.send_signal(signal.SIGSTOP)
    time.sleep(uptime.STALL_SECONDS + 2.5)
    server.child.send_signal(signal.SIGCONT)
    assert table.get()["players"][0]["seconds_left"] > 0
