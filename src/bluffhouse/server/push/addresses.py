"""Where notifications may be sent.

A subscription's address comes from a user. Unchecked, it would let anyone make the server call the host's
own network, which is known as server-side request forgery.
"""

import re
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import NamedTuple

from bluffhouse.server.tables.denied import Denied

HTTPS_PORT = 443
# This is narrower than a URL may be, so that no two parsers can read one differently. A host's last part
# starts with a letter, and so it is never an IP address, however that is spelled.
ENDPOINT = re.compile(
    r"https://(?P<host>(?:[a-z0-9-]{1,63}\.)*[a-z][a-z0-9-]{0,62})(?::(?P<port>[0-9]{1,5}))?"
    r"(?P<path>/[\w.~%!$&'()*+,;=:@/?-]*)",
    re.ASCII,
)
GLOBAL_UNICAST = ip_network("2000::/3")
NAT64 = ip_network("64:ff9b::/96")  # How a host that has only IPv6 reaches an IPv4 address.
# Python counts some of these as global. They are for protocols' own use, or are tunnels to other addresses.
NOT_PUBLIC = [ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16")]


def is_public(address: IPv4Address | IPv6Address) -> bool:
    """Say whether an IP address is that of one machine on the open internet."""
    if address in NAT64:
        return is_public(ip_address(address.packed[-4:]))
    if address.version == 6 and address not in GLOBAL_UNICAST:
        return False
    return address.is_global and not address.is_multicast and not any(address in each for each in NOT_PUBLIC)


class Reach(NamedTuple):
    """Which servers may be called. No setting or request changes it: only tests do, for their stand-in."""

    allows: Callable[[IPv4Address | IPv6Address], bool] = is_public
    port: int = HTTPS_PORT
    authorities: str | None = None  # A file of the certificates to trust, in place of the usual ones.


class Endpoint(NamedTuple):
    """The parts of a subscription's address."""

    host: str
    port: int
    path: str

    @property
    def authority(self) -> str:
        """The host, with its port unless that is the usual one."""
        return self.host if self.port == HTTPS_PORT else f"{self.host}:{self.port}"


def parse(endpoint: str, reach: Reach) -> Endpoint:
    """Split a subscription's address, or refuse one that is not HTTPS, to a host name, on the usual port.

    What the name stands for can change at any time, so that is checked whenever something is sent.
    """
    match = ENDPOINT.fullmatch(endpoint)
    if not match or int(match["port"] or HTTPS_PORT) != reach.port:
        raise Denied(422, "push-address")
    return Endpoint(match["host"], reach.port, match["path"])
