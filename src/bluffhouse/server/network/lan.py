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
# Python counts these as neither private nor public (RFC 6598). Tailscale and some Wi-Fi networks use them.
SHARED_ADDRESS_SPACE = ipaddress.ip_network("100.64.0.0/10")


def addresses() -> list[str]:
    """List this machine's private IPv4 addresses, with the one that a friend most likely can reach first.

    That is the default route's, unless a VPN has taken that route. The bridges of containers come last, since
    no other machine is on them.
    """
    ranked, default_route = [], _default_route()
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        is_tunnel = name.startswith(TUNNELS) or any(word in name for word in TUNNEL_WORDS)
        for text in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            address = ipaddress.ip_address(text)
            is_private = address.is_private or address in SHARED_ADDRESS_SPACE
            if is_private and not (address.is_loopback or address.is_link_local):
                is_default = default_route in (adapter.name, text)
                is_bridge = (name.startswith(BRIDGES) or "virtual" in name) and not is_default
                ranked.append((is_bridge, is_tunnel, not is_default, not text.startswith("192.168."), text))
    return list(dict.fromkeys(text for *_, text in sorted(ranked)))


def _default_route() -> str | None:
    """Find the interface by which this machine reaches the internet, and give its name or its address."""
    with suppress(OSError):
        if sys.platform == "linux":
            rows = (line.split() for line in Path("/proc/net/route").read_text(errors="replace").splitlines())
            defaults = [(int(row[6]), row[0]) for row in rows if row[1] == row[7] == "00000000"]
            return min(defaults)[1] if defaults else None
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # This picks a route and sends nothing. The address is nobody's.
            return str(probe.getsockname()[0])
    return None
