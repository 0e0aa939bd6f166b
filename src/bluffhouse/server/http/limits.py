"""How much one client may ask of one process."""

import ipaddress
import math
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from starlette.types import Scope

from bluffhouse.server.tables.denied import Denied

REMEMBERED = 50_000  # Clients. The one that has been quiet for longest is forgotten first.
SOCKETS = 1000


def client_of(scope: Scope) -> str:
    """An address, or for IPv6 the /64 that one household is given."""
    host: str = scope["client"][0] if scope.get("client") else ""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or int(address) >> 64)


class Allowance:
    """A leaky bucket for each client: `burst` at once, and then `rate` a second. A rate of 0 is no limit."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._empty_at: OrderedDict[str, float] = OrderedDict()

    def spend(self, client: str, cost: float = 1) -> None:
        if not self._rate:
            return
        now, depth = time.monotonic(), self._burst / self._rate
        owed = max(self._empty_at.get(client, now) - now, 0) + min(cost / self._rate, depth)
        if owed > depth:
            raise Denied(429, "too-many", seconds=math.ceil(owed - depth))
        self._empty_at[client] = now + owed
        self._empty_at.move_to_end(client)
        if len(self._empty_at) > REMEMBERED:
            self._empty_at.popitem(last=False)


class Limits:
    def __init__(self, scale: float) -> None:
        self.requests = Allowance(200 * scale, 4000 * scale)
        self.tables = Allowance(0.2 * scale, 200 * scale)
        self.profiles = Allowance(scale / 60, 60 * scale)
        self._most_sockets = math.ceil(SOCKETS * scale)
        self._sockets: Counter[str] = Counter()

    @contextmanager
    def socket(self, client: str) -> Iterator[None]:
        if 0 < self._most_sockets <= self._sockets[client]:
            raise Denied(429, "sockets", limit=self._most_sockets)
        self._sockets[client] += 1
        try:
            yield
        finally:
            self._sockets[client] -= 1
            if not self._sockets[client]:
                del self._sockets[client]
