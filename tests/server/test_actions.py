"""The actions, called directly."""

import pytest

from bluffhouse.coach.review import Mark
from bluffhouse.server.actions import (
    devices,
    history,
    moves,
    my_tables,
    network,
    old_pages,
    profiles,
    seats,
    tables,
)
from bluffhouse.server.actions.services import Caller
from bluffhouse.server.tables.people import MOST_PEOPLE
from bluffhouse.server.workers.solver_workers import shared_bot
from tests.server.club import ANYONE


def test_during_a_game_only_someone_with_a_seat_changes_the_table(club):
    north, _ = club.open("open", "open")
    with pytest.raises(ValueError, match="Only a player with a seat"):
        club(tables.change_table, club.join("Late", stand_by=True), club.id, pace=10)
    for settings in ({"pace": 2, "skip": True, "chat": False}, {"pace": 0, "skip": False, "chat": True}):
        table = club(tables.change_table, north, club.id, **settings)
        assert {key: table[key] for key in settings} == settings


def test_only_the_host_is_told_the_addresses_and_has_an_invitation_shown_in_the_terminal(club):
    club.open("open", "open", wait=True)
    assert (club.announced, club(network.read_addresses, False)["urls"]) == ([], [])
    club.open("open", "open", wait=True, is_host=True)
    assert club.announced == [f"#/t/{club.id}/{club.invite}"]
    assert club(network.read_addresses, True)["urls"] == ["http://192.168.1.2:1/"]


def test_a_move_sends_the_stand_in_away_and_is_the_persons_own(club):
    north, _ = club.open("open", "open")
    club(seats.ask_for_stand_in, north, club.id, 0)
    table = club.play(north, "dice 1")
    assert (table["players"][0]["stand_in"], table["stand_in_moves"]) == (False, ())


def test_a_stand_in_makes_no_move_for_someone_who_came_back_while_it_thought(club):
    north, _ = club.open("open", "open")
    club(seats.ask_for_stand_in, north, club.id, 0)
    asked = club.loaded()
    club(seats.change_own_seat, north, club.id, stand_in=False)
    club(moves.make_bot_move, asked, asked.players_to_move()[0])
    assert club.look()["view"].history == ()


def test_a_bot_moves_no_sooner_than_its_pause_allows(club):
    club.open("casual", "open", pace=0.2)
    asked = club.loaded()
    club(moves.make_bot_move, asked, asked.players_to_move()[0])
    assert club.look()["view"].dice and asked.host.now() > asked.table.bots_at - 0.01


def test_a_bot_talks_but_a_stand_in_puts_no_words_in_a_persons_mouth(club, monkeypatch):
    monkeypatch.setattr(shared_bot("casual"), "claim", lambda view: "trust")
    (north,) = club.open("open", "casual")
    club(seats.ask_for_stand_in, north, club.id, 0)
    for _ in range(3):  # The dice, and both cards.
        club(moves.make_bot_move, asked := club.loaded(), asked.players_to_move()[0])
    assert [remark.player for remark in club.look()["talk"]] == [club.look()["seats"][1]]


def test_a_table_takes_so_many_people_and_no_more(club):
    club.open("open", "open")
    for n in range(MOST_PEOPLE - 2):
        club.join(f"Guest {n}", stand_by=True)
    with pytest.raises(ValueError, match="full"):
        club.join("One more", stand_by=True)


def test_a_newcomer_on_a_shared_phone_does_not_get_the_wins_of_someone_who_was_removed_from_it(club):
    north, south = club.open("open", "open")
    club(seats.change_own_seat, south, club.id, resigned=True)
    club(tables.change_table, south, club.id, seats=["open", 1])
    club(tables.change_table, south, club.id, dismiss=0)
    club.join("Cousin", beside=[north.token, south.token])
    assert [player["wins"] for player in club.look()["players"]] == [0, 0]


def test_nobody_is_told_that_it_is_their_turn_in_a_game_that_they_have_resigned(club):
    north, *_ = club.open("open", "open", "open", owner=(device := club.newcomer()))
    turns = [club(profiles.read_overview, device)["tables"][0]["is_my_turn"]]
    club(seats.change_own_seat, north, club.id, resigned=True)
    assert [*turns, club(profiles.read_overview, device)["tables"][0]["is_my_turn"]] == [True, False]


def test_a_page_cannot_give_its_own_marks_to_a_rated_game_or_adopt_one_that_is_not_over(club):
    device, perfect = club.newcomer(), [Mark(0, None)] * 9
    _, south = club.open("open", "open", owner=device)
    with pytest.raises(ValueError, match="has not played that game"):
        club(old_pages.take_in_game, device, club.id, 1, 0, None)
    club(seats.change_own_seat, south, club.id, resigned=True)
    club(old_pages.take_in_game, device, club.id, 1, 0, perfect)
    assert club(history.read_result, device, club.id, 1)["accuracy"] is None


def test_a_seat_that_leaves_a_shared_device_leaves_the_devices_that_are_linked_to_it_too(club):
    north, _ = club.open("open", "open", owner=(tablet := club.newcomer()))
    phone = club(devices.sign_in, ANYONE, club(devices.make_code, tablet, "link")["code"], "Phone", None)
    (copy,) = club(my_tables.get_tokens, phone, club.id)["tokens"]
    moved = club(seats.accept_handover, club.id, club(seats.offer_handover, north, club.id, True)["code"])
    assert club.look(Caller(token=moved["token"]))["seat"] == 0
    with pytest.raises(ValueError, match="does not know that token"):
        club.look(Caller(token=copy))


def test_a_lobby_keeps_the_rules_of_the_game_that_it_left_and_forgets_who_resigned_from_it(club):
    north, _ = club.open("open", "open", rules={"rounds": 3})
    club(seats.change_own_seat, north, club.id, resigned=True)
    table = club(tables.change_table, north, club.id, game="gambler", seats=[0, 1, "open"])
    assert (table["rules_by_game"], table["players"][0]["resigned"]) == ({"all-in": {"rounds": 3}}, False)
