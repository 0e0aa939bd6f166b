"""Each limit gives a quick, clear refusal, and holds nobody else up."""

import json
import socket
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from prometheus_client import REGISTRY
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from bluffhouse.server import limits
from bluffhouse.server.http import guard, uvicorn_internals, webserver
from bluffhouse.server.http.routes import live as live_route
from bluffhouse.server.live import sockets
from tests.live import eventually, next_frame

TABLE = {"game": "all-in", "seats": ["open", "open"]}
AS_JSON = {"Content-Type": "application/json"}


def refusal(answer):
    return answer.status_code, answer.json()["code"]


def heard_on(line):
    """Until the server hangs up."""
    heard = b""
    with suppress(ConnectionError):
        while part := line.recv(4096):
            heard += part
    return heard


def all_that_is_said(live, request):
    with socket.create_connection(("127.0.0.1", live.port), 30) as line:
        with suppress(ConnectionError):
            line.sendall(request)
        return heard_on(line)


def test_bodies_names_and_chat_are_bounded(live):
    def post(path, content):
        return live.http.post(path, content=content, headers=AS_JSON)

    table = live.table(names=["x" * 40])
    assert refusal(post("/api/tables", iter([b" " * 9000] * 2))) == (413, "denied.too-big")
    assert refusal(post("/api/replays", b" " * 1_000_001)) == (413, "file.too-big")
    assert refusal(post("/api/tables", b"[" * 15_000)) == (422, "denied.too-deep")
    assert "at most 40" in table.join("x" * 41).json()["message"]
    assert "at most 200" in table.send("POST", "/talk", 0, text="x" * 201).json()["message"]
    assert table.send("POST", "/talk", 0, text='"[' * 100).status_code == 200  # Text is no nesting.


def test_a_client_that_asks_too_much_is_told_how_long_to_wait(serve):
    live = serve(settings={"allowance": 0.001})  # Four requests at once, and then one in five seconds.
    answers = [live.http.get("/api/tables/none") for _ in range(8)]
    assert [answer.status_code for answer in answers[:4]] == [404] * 4
    refused = next(answer for answer in answers if answer.status_code == 429)
    assert refused.json()["code"] == "denied.too-many"
    assert 1 <= int(refused.headers["Retry-After"]) == refused.json()["params"]["seconds"] <= 5
    assert [live.http.get(path).status_code for path in ("/", "/healthz", "/readyz")] == [200] * 3


def test_an_allowance_comes_back_with_time(monkeypatch):
    allowance, now = limits.RateLimit(rate=5, burst=2), 0
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: now))

    def is_allowed():
        with suppress(ValueError):
            return allowance.spend("club", 2) is None

    assert [is_allowed(), is_allowed()] == [True, None]
    now = 0.39
    assert not is_allowed()
    now = 0.41
    assert is_allowed()


@pytest.mark.parametrize(("proxies", "others"), [(("127.0.0.1",), 201), (("10.0.0.0/8",), 429)])
def test_new_tables_are_counted_by_client_and_only_a_trusted_proxy_names_one(serve, proxies, others):
    live = serve(settings={"allowance": 0.01, "proxies": proxies})

    def make(client):
        return live.http.post("/api/tables", json=TABLE, headers={"X-Forwarded-For": client}).status_code

    one_household = ["2001:db8::1", "2001:db8::2", "2001:db8::3", "192.0.2.9, 2001:db8::4"]
    assert [make(client) for client in one_household] == [201, 201, 429, 429]
    assert make("192.0.2.1") == others


def test_a_club_on_one_address_is_within_the_limits(live):
    tables = [live.table(seats=["open"] * 4) for _ in range(15)]
    with ExitStack() as stack:
        sockets = [stack.enter_context(table.socket(who)) for table in tables for who in range(4)]
        for table in tables:
            table.play("p1 dice 1, p1 card 1, p2 card 2, p3 card 3, p4 card 4")
        assert {next_frame(socket)["status"] for socket in sockets} == {"playing"}


def test_spectators_cannot_crowd_a_player_out(live, monkeypatch):
    monkeypatch.setattr(sockets, "SPECTATORS", 2)
    table = live.table()
    with ExitStack() as stack:
        for who in (None, None, *[0] * sockets.PLAYER_SOCKETS, 1):
            assert next_frame(stack.enter_context(table.socket(who)))["seat"] == who
        for who in (None, 0):
            assert next_frame(stack.enter_context(table.socket(who)), "error")["code"] == "denied.crowded"


def test_a_client_has_only_so_many_sockets_and_gets_each_back(serve):
    table = serve(settings={"allowance": 0.002}).table(names=[])

    def first_frame():
        with table.socket() as socket:
            return json.loads(socket.recv(30))

    with table.socket() as one, table.socket() as other:
        assert next_frame(one) == next_frame(other)
        assert first_frame()["code"] == "denied.sockets"
    assert eventually(lambda: first_frame()["type"] == "table")


def test_a_socket_from_another_sites_page_is_refused(serve):
    live = serve(public_url="https://club.test/games/")
    table = live.table()
    for origin in (live.url, "https://club.test"):
        with table.socket(origin=origin) as socket:
            assert next_frame(socket)["status"] == "playing"
    for origin in (
        "https://elsewhere.test",
        "https://club.test.elsewhere.test",
        "http://127.0.0.1:1",
        "null",
    ):
        with table.socket(0, origin=origin) as socket:
            assert json.loads(socket.recv(30))["code"] == "denied.origin"


def test_a_frame_that_is_too_large_closes_the_socket(live):
    with live.table().socket(hello=" " * 4097) as socket, pytest.raises(ConnectionClosed) as closed:
        socket.recv(30)
    assert closed.value.rcvd.code == 1009


def test_a_silent_or_endless_request_is_dropped(live, monkeypatch):
    head = b"POST /api/tables HTTP/1.1\r\nHost: x\r\n"
    assert b"too large" in all_that_is_said(live, head + b"X: " + b"x" * 64_001)
    monkeypatch.setattr(guard, "BODY_SECONDS", 0.1)
    monkeypatch.setattr(live_route, "HELLO_SECONDS", 0.1)
    assert b"denied.too-slow" in all_that_is_said(
        live, head + b"Connection: close\r\nContent-Length: 9\r\n\r\n{"
    )
    with connect(f"ws://127.0.0.1:{live.port}/api/tables/any/live", proxy=None) as socket:
        assert next_frame(socket, "error")["code"] == "denied.hello"
    with closing(HTTPConnection("127.0.0.1", live.port, timeout=30)) as kept_alive:
        kept_alive.request("GET", "/healthz")
        kept_alive.getresponse().read()
        # Only now, so that no whole request can be late on a busy machine.
        monkeypatch.setattr(uvicorn_internals, "HEADER_SECONDS", 0.1)
        kept_alive.send(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n" + head)
        assert heard_on(kept_alive.sock).count(b"200 OK") == 1
    assert [all_that_is_said(live, start) for start in (b"", head)] == [b"", b""]


def deaf_socket(table, who):
    """One that says hello, and never reads again."""
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    line.connect(("127.0.0.1", table.live.port))
    line.sendall(
        f"GET /api/tables/{table.id}/live HTTP/1.1\r\nHost: x\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
    )
    assert b"101" in line.recv(1024)
    hello = json.dumps({"token": table.tokens[who]}).encode()
    line.sendall(bytes([0x81, 0x80 | len(hello), 0, 0, 0, 0]) + hello)
    return line


def test_a_socket_that_falls_behind_is_dropped_while_the_others_get_every_frame(live):
    table, before = live.table(), REGISTRY.get_sample_value("bluffhouse_slow_sockets_total")
    with deaf_socket(table, 1), table.socket(0) as keen:
        version = next_frame(keen)["version"]
        eventually(lambda: next_frame(keen, "presence")["here"] == [0, 1])
        for said in range(1, 2000):
            table.send("POST", "/talk", 0, text="🎲" * 200)
            if (frame := json.loads(keen.recv(30)))["type"] == "presence":
                break
            assert frame["version"] == version + said
            if REGISTRY.get_sample_value("bluffhouse_slow_sockets_total") > before:
                frame = next_frame(keen, "presence")
                break
    assert frame["here"] == [0]


def test_a_socket_that_answers_no_ping_is_dropped_and_a_quiet_one_gets_heartbeats(serve, monkeypatch):
    monkeypatch.setattr(webserver, "PING_SECONDS", 2)  # The keen socket has so long for each answer too.
    monkeypatch.setattr(sockets, "HEARTBEAT_SECONDS", 0.1)
    table = serve().table()
    with table.socket() as keen, deaf_socket(table, 1):
        eventually(lambda: next_frame(keen, "presence")["here"] == [1])
        assert next_frame(keen, "presence")["here"] == []
        assert next_frame(keen, "heartbeat") == {"type": "heartbeat"}


def test_table_ids_are_long_and_random(live):
    ids = [live.table(names=[]).id for _ in range(20)]
    assert min(map(len, ids)) >= 16
    assert min(len(set(letters)) for letters in zip(*ids, strict=True)) > 5
