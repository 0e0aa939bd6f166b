"""Just enough HTTP and WebSocket to load a server. An ordinary client would cost more CPU than the server."""

import asyncio
import json
import re
from pathlib import Path


def cpu_seconds(pid):
    """Of every thread, in the kernel too."""
    return (
        sum(int(path.read_text().split()[0]) for path in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9
    )


def seconds_without_a_core(pid):
    """For which the main thread was ready to run, while other work had the cores."""
    return int(Path(f"/proc/{pid}/schedstat").read_text().split()[1]) / 1e9


def with_children(pid):
    """A process, and then those that it has started."""
    lists = (path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    return [pid, *(int(child) for children in lists for child in children.split())]


def peak_megabytes(pid):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(len(values) * share))]


async def dial(kind, port, *args):
    return (await asyncio.get_running_loop().create_connection(lambda: kind(*args), "127.0.0.1", port))[1]


class Http(asyncio.Protocol):
    """A server drops a connection that has been idle, so this one dials again, as a browser does."""

    def connection_made(self, transport):
        self.transport, self.buffer, self.answer = transport, b"", None
        self.peer = transport.get_extra_info("peername")

    def connection_lost(self, error):
        if self.answer and not self.answer.done():
            self.answer.set_result((None, None))

    async def ask(self, method, path, body, token=""):
        if self.transport.is_closing():
            await asyncio.sleep(0)  # Its loss is reported first.
            await asyncio.get_running_loop().create_connection(lambda: self, *self.peer)
        data, self.answer = json.dumps(body), asyncio.Future()
        self.transport.write(
            f"{method} {path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token}\r\n"
            "Accept-Encoding: gzip\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n{data}".encode()
        )
        head, answer = await self.answer
        if head is None:  # It was dropped just as it was used, and every request here is safe to repeat.
            return await self.ask(method, path, body, token)
        assert head.startswith(b"HTTP/1.1 200"), answer
        return answer

    def data_received(self, data):
        self.buffer += data
        head, end, body = self.buffer.partition(b"\r\n\r\n")
        if end and len(body) >= int(re.search(rb"content-length: (\d+)", head)[1]):
            self.buffer = b""
            self.answer.set_result((head, body))


class Socket(asyncio.Protocol):
    """Sends `hello` once it is open, and hands each text frame to `hear`."""

    def __init__(self, path, hello, hear):
        self.path, self.hello, self.hear, self.buffer, self.is_open = path, hello, hear, b"", False

    def connection_made(self, transport):
        self.transport = transport
        transport.write(
            f"GET {self.path} HTTP/1.1\r\nHost: bench\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
        )

    def send(self, data, opcode=1):
        size = bytes([128 | len(data)]) if len(data) < 126 else b"\xfe" + len(data).to_bytes(2)
        self.transport.write(
            bytes([128 | opcode]) + size + bytes(4) + data
        )  # A mask of zeros changes nothing.

    def data_received(self, data):
        self.buffer += data
        if not self.is_open:
            if b"\r\n\r\n" not in self.buffer:
                return
            self.is_open, self.buffer = True, self.buffer.partition(b"\r\n\r\n")[2]
            if self.hello:
                self.send(self.hello)
        while len(buffer := self.buffer) >= 2:
            start = {126: 4, 127: 10}.get(buffer[1], 2)
            end = start + (buffer[1] if start == 2 else int.from_bytes(buffer[2:start]))
            if len(buffer) < end:
                return
            self.buffer = buffer[end:]
            if buffer[0] & 15 == 9:
                self.send(buffer[start:end], opcode=10)
            elif buffer[0] & 15 == 1:
                self.hear(buffer[start:end])
