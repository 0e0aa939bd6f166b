"""Where the server can be reached, and opening it to the home network."""

import errno
import ipaddress
import socket
import sys
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

import ifaddr

from bluffhouse.core import Refusal, message

VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vethernet", "utun", "tun", "tailscale", "wg")


def lan_addresses() -> list[str]:
    """This machine's private IPv4 addresses, the likeliest to be the home Wi-Fi first."""
    found = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(VIRTUAL) or "virtual" in adapter.nice_name.lower()
        for address in (ipaddress.ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if address.is_private and not (address.is_loopback or address.is_link_local):
                found.append((is_virtual, not str(address).startswith("192.168."), str(address)))
    return [address for *_, address in sorted(set(found))]


def is_local(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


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
    if sys.platform == "linux":  # Otherwise a closed connection waits for ever for a peer that never reads.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)
    return listener


@dataclass
class Network:
    host: str
    port: int
    public_url: str | None = None
    find_addresses: Callable[[], list[str]] = lan_addresses
    announce: Callable[[list[str], str], None] = lambda urls, invitation: None
    serve: Callable[[socket.socket], Awaitable[None]] | None = None  # Set once the server runs.
    invitation: str = ""  # The end of the link to the host's latest table for friends.
    _opened: list[str] = field(default_factory=list)

    def urls(self) -> list[str]:
        """The addresses that a friend can use, which localhost never is."""
        if self.public_url:
            return [self.public_url.rstrip("/") + "/"]
        if is_wildcard(self.host):
            hosts = self.find_addresses()
        else:
            hosts = self._opened if is_local(self.host) else [self.host]
        return [url(host, self.port) for host in hosts]

    async def open(self) -> None:
        """Listen on the private addresses too, and on no public one."""
        if is_local(self.host) and self.serve:
            for address in self.find_addresses():
                if address not in self._opened:
                    await self.serve(listen(address, self.port))
                    self._opened.append(address)
        if not self.urls():
            raise Refusal(message("denied.no-network"))
        self.tell_host()

    def tell_host(self) -> None:
        if urls := self.urls():
            self.announce(urls, self.invitation)
