"""This machine's addresses on the home network."""

import ipaddress
import socket
import sys
from contextlib import suppress
from pathlib import Path

import ifaddr

# The starts of interfaces' names, and on Windows words in their descriptions.
TUNNELS = ("tun", "tap", "utun", "wg", "ppp", "ipsec", "zt", "tailscale", "nordlynx", "proton", "wintun")
TUNNEL_WORDS = ("vpn", "tunnel", "wireguard", "anyconnect", "zerotier")
BRIDGES = ("docker", "br-", "bridge", "veth", "virbr", "lxc", "lxd", "cni", "podman", "vmnet", "vbox")


def addresses() -> list[str]:
    """The private IPv4 ones, the likeliest first: the default route's, unless a VPN has taken that."""
    ranks, way_out = [], _default_route()
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        is_tunnel = name.startswith(TUNNELS) or any(word in name for word in TUNNEL_WORDS)
        is_bridge = name.startswith(BRIDGES) or "virtual" in name
        for text in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            address = ipaddress.ip_address(text)
            if address.is_private and not (address.is_loopback or address.is_link_local):
                is_default = way_out in (adapter.name, text)
                ranks.append((is_tunnel, not is_default, is_bridge, not text.startswith("192.168."), text))
    return list(dict.fromkeys(text for *_, text in sorted(ranks)))


def _default_route() -> str | None:
    """Its interface's name or address."""
    with suppress(OSError):
        if sys.platform == "linux":
            rows = (line.split() for line in Path("/proc/net/route").read_text(errors="replace").splitlines())
            defaults = [(int(row[6]), row[0]) for row in rows if row[1] == row[7] == "00000000"]
            return min(defaults)[1] if defaults else None
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # This picks a route and sends nothing. The address is nobody's.
            return str(probe.getsockname()[0])
    return None
