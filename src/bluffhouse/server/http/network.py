"""Where the server can be reached, and opening it to the home network."""

import errno
import ipaddress
import logging
import socket
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from bluffhouse.core import Refusal, message
from bluffhouse.server.http import lan

log = logging.getLogger(__name__)


def is_local(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address((host or "").removeprefix("::ffff:")).is_loopback
    except ValueError:
        return False


def with_mapped(networks: Iterable[str]) -> Iterator[str]:
    """To a socket that listens on `::`, the IPv4 peer 10.0.0.1 is ::ffff:10.0.0.1."""
    for network in map(ipaddress.ip_network, networks):
        yield str(network)
        if network.version == 4:
            yield f"::ffff:{network.network_address}/{96 + network.prefixlen}"


def is_wildcard(host: str) -> bool:
    return host in ("", "0.0.0.0", "::")


def url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            backlog=2048,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except (OSError, TypeError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Refusal(message("serve.port-taken", port=port, other=port % 65535 + 1)) from None
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise Refusal(message("serve.cannot-listen", host=host, port=port, cause=cause)) from None
    # Connections inherit this. Only uvloop would set it, and without it an answer waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":  # Otherwise a closed connection waits for ever for a peer that never reads.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)
    return listener


@dataclass
class Network:
    host: str
    port: int
    public_url: str | None = None
    find_addresses: Callable[[], list[str]] = lan.addresses
    announce: Callable[[list[str], str], None] = lambda urls, invitation: None
    serve: Callable[[socket.socket], None] | None = None  # Set once the server runs.
    invitation: str = ""  # The end of the link to the host's latest table for friends.
    _opened: list[str] = field(default_factory=list)

    def urls(self) -> list[str]:
        """The addresses that a friend can use, which localhost never is."""
        if self.public_url:
            return [self.public_url.rstrip("/") + "/"]
        if is_wildcard(self.host):
            hosts = self.find_addresses()
        elif is_local(self.host):
            hosts = [host for host in self.find_addresses() if host in self._opened] if self._opened else []
        else:
            hosts = [self.host]
        return [url(host, self.port) for host in hosts]

    def open(self) -> None:
        """Listen on the private addresses too, and on no public one."""
        failures = self._listen()
        if not self.urls():
            raise failures[0] if failures else Refusal(message("denied.no-network"))
        self.tell_host()

    def follow(self) -> None:
        """Once it is open, listen on the addresses that a change of network has brought."""
        if before := len(self._opened):
            self._listen()
            if len(self._opened) > before:
                self.tell_host()

    def _listen(self) -> list[Refusal]:
        """An address that fails does not keep the others shut."""
        failures = []
        if is_local(self.host) and self.serve:
            for address in self.find_addresses():
                try:
                    if address not in self._opened:
                        self.serve(listen(address, self.port))
                        self._opened.append(address)
                except Refusal as error:
                    log.warning("An address stays closed.", extra={"address": address, "cause": str(error)})
                    failures.append(error)
        return failures

    def tell_host(self) -> None:
        if urls := self.urls():
            self.announce(urls, self.invitation)
