import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from bluffhouse import records
from bluffhouse.server.storage import tables
from bluffhouse.server.tables import play
from bluffhouse.server.workers.solver_workers import shared_bot
from tests.live import eventually, next_frame
from tests.server.postgres import on_both_databases

DRAFT = "p1 draft 1, p2 draft 1, p3 draft 2, p3 draft 3, p2 draft 2, p1 draft 2"


@pytest.mark.parametrize(
    ("game", "seats"), [("all-in", ["open", "casual"]), ("gambler", ["random", "open", "casual", "open"])]
)
@on_both_databases
def test_a_whole_game_ends_as_its_record_replays(live, game, seats):
    table = live.table(game, seats)
    end = table.finish()
    state = records.parse(table.send("GET", "/record").content).state
    assert (end["status"], end["to_move"]) == ("over", [])
    assert (list(state.points), state.pot, list(state.winners)) == (end["points"], end["pot"], end["winners"])


def test_a_table_of_bots_plays_itself(live):
    table = live.table("gambler", ["casual"] * 3)
    assert eventually(lambda: table.get()["winners"])


def test_play_starts_when_no_seat_is_open(live):
    table = live.table(names=["North"])
    assert (table.get(0)["status"], table.get(0)["to_move"], table.get(0)["legal_moves"]) == (
        "waiting",
        [],
        [],
    )
    assert table.move(0, "dice 1").status_code == 409
    assert table.join("South").json()["seat"] == 1
    assert (table.get(0)["seat"], table.get(0)["legal_moves"]) == (0, ["dice 1", "dice 2", "dice 3"])
    assert (table.get()["seat"], table.get()["legal_moves"], table.get()["to_move"]) == (None, [], [0])


def test_an_illegal_move_names_the_rule_and_changes_nothing(live):
    table = live.table()
    table.play("p1 dice 1")
    before = table.get(0)
    answer = table.move(0, "card 9")
    assert answer.status_code == 422
    assert answer.json().keys() == {"code", "params", "message"}
    assert answer.json()["message"] == "With 1 die the card is at most 6. Legal: card 1 to 6."
    assert table.get(0) == before


def test_a_move_is_answered_with_the_movers_own_table_however_it_is_sent(live):
    def post(body, kind="application/json"):
        return live.http.post(url, content=body, headers={"Content-Type": kind, "Authorization": bearer})

    table = live.table()
    url, bearer = f"/api/tables/{table.id}/moves", f"Bearer {table.tokens[0]}"
    assert post('{"move": "dice 1", "turn": 1}', "text/plain").status_code == 422
    assert "turn" in post('{"move": "dice 1", "turn": "1"}').json()["message"]
    assert post('{"move": "dice 1", "turn": 1}', "application/json; charset=utf-8").json() == table.get(0)
    with table.socket(0) as own, table.socket(1) as other:
        assert next_frame(own)["version"] == next_frame(other)["version"]
        assert post('{"move": "card 4", "turn": 2}').json() == next_frame(own) == table.get(0)
        assert table.get(0)["view"]["card"] == 4


def test_a_move_needs_the_token_of_a_seat_that_is_asked(live):
    table = live.table()
    table.join("Late", stand_by=True)
    table.tokens.append(live.table().tokens[0])
    assert [table.move(who, "dice 1").status_code for who in (None, 3, 2, 1)] == [401, 401, 403, 422]
    assert table.send("GET", who=3).status_code == 401


@on_both_databases
def test_the_same_move_again_is_fine_even_later_and_another_is_a_conflict(live):
    table = live.table(rules={"rounds": 1})
    turn = table.get()["turn"]
    assert table.move(0, "dice 1", turn + 1).status_code == 409
    table.play("p1 dice 1, p1 card 2")
    assert [table.move(0, card, turn + 1).status_code for card in ("card 2", "card 3")] == [200, 409]
    version = table.finish()["version"]
    assert [table.move(0, dice, turn).status_code for dice in ("DICE  1", "dice 2", "x")] == [200, 409, 409]
    assert table.get()["version"] == version


@pytest.mark.parametrize("servers", [1, 2])
@on_both_databases
def test_simultaneous_moves_all_count_and_a_double_tap_makes_one(serve, servers):
    lives = [serve() for _ in range(servers)]
    table = lives[0].table(seats=["open"] * 4)
    table.play("p1 dice 2")
    turn = table.get()["turn"]

    def lay(tap):
        who, http = tap // 2, lives[tap % servers].http
        body, auth = {"move": f"card {who + 1}", "turn": turn}, f"Bearer {table.tokens[who]}"
        return http.post(
            f"/api/tables/{table.id}/moves", json=body, headers={"Authorization": auth}
        ).status_code

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lay, range(8))) == [200] * 8
    assert [table.get(who)["view"]["card"] for who in range(4)] == [1, 2, 3, 4]
    assert [seat for seat, _ in table.get()["view"]["history"]] == [0, 0, 1, 2, 3, -1]


@on_both_databases
def test_a_socket_gets_the_table_at_once_and_on_each_change_even_from_another_server(serve):
    table = serve().table()
    with table.socket(1) as socket:
        first = next_frame(socket)
        assert first == table.get(1)
        assert next_frame(socket, "presence")["here"] == [first["me"]]
        table.live = serve()
        table.play("p1 dice 3")
        second = next_frame(socket)
    assert (second["version"], second["legal_moves"][-1]) == (first["version"] + 1, "card 13")


@pytest.mark.parametrize(("hello", "code"), [('{"token": "x"}', "token"), ("[1", "hello"), ("7", "hello")])
def test_a_bad_first_frame_is_told_why(live, hello, code):
    with live.table().socket(hello=hello) as socket:
        assert next_frame(socket, "error")["code"] == f"denied.{code}"


@pytest.mark.parametrize(
    ("game", "seats", "opening", "secrets"),
    [
        ("all-in", 3, "p1 dice 2, p1 card 4", ("p2 card 1", "p2 card 12")),
        ("gambler", 3, f"{DRAFT}, p1 fate 1, p3 fate 0", ("p2 fate 0", "p2 fate 1")),
    ],
)
def test_games_that_differ_in_a_face_down_card_send_everyone_else_the_same_bytes(
    live, game, seats, opening, secrets
):
    def overheard(secret):
        table, heard = live.table(game, ["open"] * seats), []
        table.play(opening)
        with table.socket(0) as socket:
            heard += [socket.recv(), socket.recv()]
            table.play(secret)
            heard.append(socket.recv())
            live.restart()
        for who in (None, 0, 2):
            with table.socket(who) as socket:
                heard.append(socket.recv())
            heard += [
                table.send("GET", path, who).text for path in ("", "/record", "/replay", "/record?game=1")
            ]
            heard += [table.move(who, move).text for move in ("bet 99", "card 1x", secrets[0][3:] + "9")]
        return [text.replace(table.invite, "") for text in heard], table.get(1)["view"]

    (heard, own), (heard_otherwise, own_otherwise) = map(overheard, secrets)
    assert heard == heard_otherwise
    assert own != own_otherwise


@on_both_databases
def test_the_record_stops_at_the_last_finished_round(live):
    table = live.table()
    table.play("p1 dice 1, p1 card 5, p2 card 2, p1 bet 1, p2 fold, p2 dice 1, p1 card 3")
    record = records.parse(table.send("GET", "/record").content)
    assert (record.names, len(record.moves), record.moves[-1].move) == (("North", "East"), 6, "fold")


@on_both_databases
def test_a_restart_loses_nothing_and_the_bots_carry_on(live, monkeypatch):
    monkeypatch.setattr(tables, "LEASE_SECONDS", 0)
    table = live.table(seats=["open", "casual"], pace=1)
    table.play("p1 dice 1, p1 card 4")
    live.restart()
    assert eventually(lambda: table.get(0)["legal_moves"]) == ["bet 1", "bet 2"]
    assert table.get(0)["view"]["card"] == 4


def test_a_frame_says_what_the_latest_moves_made_happen_even_after_a_restart(live):
    table = live.table(rules={"points": 3})
    table.play("p1 dice 1, p1 card 2, p2 card 3, p1 bet 2, p2 fold")
    before = table.get(0)["events"]
    live.restart()
    assert table.get()["events"] == before
    assert [events[0]["move"] for events in before[:3]] == ["dice 1", "card ?", "card ?"]
    told = [(event["kind"], event.get("changes")) for events in before[4:] for event in events]
    bluff = [] if before[3][0]["move"] == "roll 2" else [("bluff", None)]  # Only then is the 2 the best card.
    assert told == [
        ("moved", None), ("staked", [-2, 0]), ("all-in", None),
        ("moved", None), ("cards-shown", None), ("pot-won", [4, 0]), *bluff,
        ("round-began", None), ("antes-paid", [-1, -1]),
    ]  # fmt: skip


def test_live_dice_and_bots_draw_from_the_secure_source():
    assert isinstance(play.SECURE_RANDOM, random.SystemRandom)
    assert isinstance(shared_bot("casual").random, random.SystemRandom)
