"""The listening socket, and the heads of requests."""

import asyncio
import errno
import re
import socket
from contextlib import suppress

import httpx
import pytest

from bluffhouse.server.http import uvicorn_internals, webserver
from bluffhouse.server.http.acceptor import Acceptor
from bluffhouse.server.network.home_network import Network
from bluffhouse.server.network.listening import listen
from bluffhouse.server.process.app import create_app
from bluffhouse.server.settings import Settings

LIMIT = uvicorn_internals.HEADER_BYTES
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n"
CHUNKED = b"POST /api/tables HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\n"


def head(size, filler=b"x"):
    return (HEALTH + b"Connection: close\r\nX:").ljust(size - 5, filler) + b"x\r\n\r\n"


def statuses(live, data, piece):
    heard = b""
    with socket.create_connection(("127.0.0.1", live.port), 30) as line, suppress(ConnectionError):
        with suppress(ConnectionError):
            for start in range(0, len(data), piece):
                line.sendall(data[start : start + piece])
                live.http.get("/healthz")  # So the server has read this piece before the next is sent.
        while part := line.recv(4096):
            heard += part
    return [int(status) for status in re.findall(rb"HTTP/1.1 (\d+)", heard)]


@pytest.mark.parametrize("piece", [10**6, LIMIT - 1, 9000])
def test_the_limit_on_headers_holds_however_they_arrive(live, piece):
    assert statuses(live, head(LIMIT), piece) == [200]
    assert statuses(live, head(LIMIT + 1), piece) == [400]
    assert statuses(live, head(70_000, b" "), piece) == [400]
    assert statuses(live, HEALTH + b"\r\n" + head(LIMIT + 1), piece)[-1] == 400
    assert statuses(live, CHUNKED + b"X: " + b"x" * 70_000 + b"\r\n\r\n" + head(99), piece) == [400]


def test_many_small_heads_in_a_row_are_not_one_large_one(live):
    small = HEALTH + b"X: " + b"x" * 999 + b"\r\n\r\n"
    assert statuses(live, small * 70 + head(99), 10**6) == [200] * 71


def test_a_connection_sends_small_answers_at_once_on_any_loop():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        accepted.close()


def test_a_failed_accept_is_logged_and_the_listener_goes_on(caplog):
    failures = [OSError(errno.EINVAL, "The specified network name is no longer available")] * 2

    class Unlucky(socket.socket):
        def accept(self):
            if failures:
                raise failures.pop()
            return super().accept()

    class Greeter(asyncio.Protocol):
        def connection_made(self, transport):
            transport.write(b"hello")
            transport.close()

    async def visit():
        listener = Unlucky(fileno=listen("127.0.0.1", 0).detach())
        acceptor = Acceptor(listener, Greeter)
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        heard = await asyncio.wait_for(reader.read(), 30)
        writer.close()
        acceptor.close()
        await acceptor.wait_closed()
        return heard, listener.fileno()

    assert asyncio.run(visit()) == (b"hello", -1)
    assert [record.cause for record in caplog.records] == [
        "The specified network name is no longer available"
    ]


def test_an_ipv4_peer_of_an_ipv6_socket_is_still_the_host_or_a_trusted_proxy(db):
    server = webserver.web_server(
        create_app(Settings(db, allowance=0.005), Network("::", 1, find_addresses=list))
    )
    server.config.load()

    async def ask():
        transport = httpx.ASGITransport(server.config.loaded_app, client=("::ffff:127.0.0.1", 1))
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as http:
            assert (await http.get("/api/network")).json()["is_host"]
            clients = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in range(30))
            return {(await http.get("/api/games", headers=each)).status_code for each in clients}

    assert asyncio.run(ask()) == {200}
