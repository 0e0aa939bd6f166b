"""No input causes a 500, a crash or a hang."""

import json
import os
import time
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from websockets.exceptions import InvalidStatus

from bluffhouse import records
from bluffhouse.core import games
from bluffhouse.core.plain import plain
from bluffhouse.server.live.encoding import to_json
from bluffhouse.server.live.frames import table_frame
from bluffhouse.server.tables import lobby, play
from bluffhouse.server.tables.loaded_table import Host
from tests.live import TableClient, next_frame
from tests.server.people import Person
from tests.server.postgres import on_both_databases

RECORDS = [path.read_bytes() for path in sorted(Path(__file__).parent.glob("fixtures/*/*.toml"))]
RULES = [b"rounds = 5\nmay_check = true\n", b"[rules]\ngoal = 12\n[rules.cards.4]\ncost = 8\n"]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=110),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["token", "cards", "4"]), inner)
    ),
    max_leaves=6,
)
EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 15))


def fuzzed(times=1):
    return settings(
        max_examples=EXAMPLES * times,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


@st.composite
def damaged(draw, files):
    data = draw(st.sampled_from(files))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        patch = draw(st.binary(max_size=6) | st.text('[]{}"=.,#\n-0123456789e', max_size=6).map(str.encode))
        data = data[:start] + patch + data[start + draw(st.integers(0, 12)) :]
    return data


@pytest.fixture
def live(serve, caplog):
    yield serve(settings={"allowance": 0}, public_url="https://club.test/")
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@on_both_databases
def test_schemathesis_finds_no_server_error(live):
    api = schemathesis.openapi.from_dict(live.http.get("/openapi.json").json())
    statuses = set()
    for operation in (found.ok() for found in api.get_all_operations()):
        tables = [live.table(), live.table(wait=True, names=["North"])]
        cookie = Person(live).cookie
        modes = (operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode)

        @fuzzed()
        @given(st.one_of(*modes), st.sampled_from([*tables, None]))
        def check(case, table):
            headers = {"Cookie": cookie}  # noqa: B023 (it runs within the loop)
            if table and "id" in (case.path_parameters or {}):  # Or else nearly all would end in a 404.
                case.path_parameters["id"], headers["Authorization"] = table.id, f"Bearer {table.tokens[0]}"
                if isinstance(case.body, dict) and "invite" in case.body:
                    case.body["invite"] = table.invite
            answer = case.call(base_url=live.url, headers=headers, timeout=30, proxies={"http": ""})
            case.validate_response(answer, checks=[not_a_server_error])
            assert answer.status_code < 400 or answer.json().keys() == {"code", "params", "message"}
            statuses.add(answer.status_code)

        check()
    assert statuses >= {200, 201, 404, 422}


def test_any_frames_get_a_table_or_a_reason(live):
    table = live.table()
    frames = st.binary(min_size=1) | st.text(min_size=1) | VALUES.map(json.dumps) | st.just("[" * 4000)

    @fuzzed(5)
    @given(frames | st.just("{}"), st.lists(frames, max_size=2))
    def check(hello, later):
        with table.socket(hello=hello) as socket:
            first = json.loads(socket.recv(30))
            assert first.get("code", first["type"]) in ("table", "denied.hello", "denied.token")
            if first["type"] == "table":
                for frame in later:
                    socket.send(frame)
                table.send("POST", "/talk", 0, claim="nice")
                assert next_frame(socket)["version"] == first["version"] + 1

    check()
    with pytest.raises(InvalidStatus, match="403"), TableClient(live, "no/such", "").socket():
        pass


def test_damaged_records_and_rules_are_read_as_the_library_reads_them_or_refused_for_its_reason(live):
    readers = {
        "/api/replays": lambda data: {"record": records.parse(data).text()},
        "/api/games/all-in/rules": lambda data: records.parse_rules(data, "all-in").house_rules,
        "/api/games/gambler/rules": lambda data: records.parse_rules(data, "gambler").house_rules,
    }
    outcomes = set()

    @fuzzed(20)
    @given(st.sampled_from([*readers]), damaged(RECORDS + RULES) | st.binary())
    @example("/api/replays", RECORDS[0] + b"# A remark.")
    @example("/api/games/all-in/rules", RULES[0])
    @example("/api/games/gambler/rules", RULES[1])
    def check(path, data):
        answer = live.http.post(path, content=data, timeout=30)
        try:
            status, expected = 200, readers[path](data)
        except ValueError as refusal:
            status, expected = 422, {"message": str(refusal)}
        assert (answer.status_code, {key: answer.json().get(key) for key in expected}) == (status, expected)
        outcomes.add((path, status))

    check()
    assert outcomes == {(path, status) for path in readers for status in (200, 422)}


def test_any_house_rules_make_a_table_that_has_them_or_are_refused(live):
    keys = st.sampled_from(["rounds", "points", "may_check", "goal", "cards"]) | st.text(st.characters())
    statuses = set()

    @fuzzed(10)
    @given(
        st.sampled_from(["all-in", "gambler"]), st.dictionaries(keys, VALUES | st.integers(0, 30), max_size=2)
    )
    @example("all-in", {"rounds": 3, "may_check": True})
    @example("gambler", {"goal": 9})
    def check(game, rules):
        body = json.dumps({"game": game, "seats": ["open"] * 3, "rules": rules})
        answer = live.http.post("/api/tables", content=body, headers={"Content-Type": "application/json"})
        try:
            expected = games.configure(game, 3, rules).spell_out()
        except ValueError:
            assert answer.status_code == 422
        else:
            played = TableClient(live, **answer.json()).get()["view"]["game"]["rules"]
            assert (answer.status_code, played) == (201, json.loads(json.dumps(expected)))
        statuses.add(answer.status_code)

    check()
    assert statuses == {201, 422}


@pytest.mark.parametrize("game", ["all-in", "gambler"])
@fuzzed()
@given(st.randoms(use_true_random=True))
def test_a_frame_holds_exactly_the_view(game, source):
    loaded = lobby.new_table(
        game, ["casual"] * 3, {"rounds" if game == "all-in" else "max_rounds": 2}, Host(time.time)
    )
    for _ in range(2):
        while owing := loaded.players_to_move():
            player, loaded = source.choice(owing), loaded.copy()
            legal = loaded.state.legal_moves(loaded.table.seat_of(player.id))
            play.move(loaded, player, source.choice(legal), loaded.table.turn)
            for who in (0, 1, 2, None):
                frame = to_json(table_frame(loaded, who))
                view = loaded.state.view(loaded.table.seat_of(who))
                assert json.loads(frame)["view"] == json.loads(json.dumps(view, default=plain))
        play.start(loaded)
