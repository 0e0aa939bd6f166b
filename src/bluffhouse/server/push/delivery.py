"""Handing one notification to a push service."""

import asyncio
import json
import logging
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from ipaddress import ip_address
from typing import Literal, NamedTuple

import httpx

from bluffhouse.server.monitoring import metrics
from bluffhouse.server.push import addresses, encryption
from bluffhouse.server.push.addresses import Endpoint, Reach
from bluffhouse.server.storage.subscriptions import Subscription
from bluffhouse.server.tables.secret_codes import digest

log = logging.getLogger(__name__)
CONNECT_SECONDS = 3  # For each of a service's addresses.
DELIVERY_SECONDS = 10  # For all of one attempt, from looking the name up to the answer.
LOOKUP_THREADS = 8
TOPIC_LENGTH = 32
NO_CONTACT = "mailto:nobody@example.org"  # Services insist on one, and Apple's refuses localhost.

Outcome = Literal["sent", "gone", "refused", "not-public", "unreachable"]
"""How an attempt ended. Only `unreachable` is worth another."""


class Notification(NamedTuple):
    """What a device is to show. A tap opens the table, if it has one."""

    title: str
    body: str
    table: str | None
    keep_seconds: int  # How long the service keeps it for a device that is switched off.


class Delivery:
    """Posts notifications to push services, and only ever to public addresses."""

    def __init__(self, public_url: str | None) -> None:
        self.reach = Reach()
        self._contact = public_url if public_url and public_url.startswith("https://") else NO_CONTACT
        # A lookup cannot be interrupted, so a slow one must not take a thread that a move may need.
        self._threads = ThreadPoolExecutor(LOOKUP_THREADS, "push")

    async def send(self, subscription: Subscription, notification: Notification, private_key: str) -> Outcome:
        """Make one attempt to hand a notification over, and say how it ended.

        The log gets the cause of a failure, but never the address, which is a secret of its device.
        """
        cause: object
        try:
            async with asyncio.timeout(DELIVERY_SECONDS):
                cause = status = await self._post(subscription, notification, private_key)
            outcome = _outcome_of(status)
        except (OSError, httpx.HTTPError) as error:
            outcome, cause = "unreachable", type(error).__name__
        metrics.NOTIFICATIONS.labels(outcome).inc()
        if outcome not in ("sent", "gone"):
            log.warning("A notification was not delivered.", extra={"outcome": outcome, "cause": cause})
        return outcome

    def close(self) -> None:
        """Drop the lookups that have not begun."""
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def _post(self, subscription: Subscription, notification: Notification, key: str) -> int | None:
        """Post a notification, and give the status of the answer, or None if the service is not public.

        The name is looked up once, and the connection goes to the very address that was checked. No proxy is
        used, no redirect is followed, and the answer's body is never read.
        """
        endpoint, loop = addresses.parse(subscription.endpoint, self.reach), asyncio.get_running_loop()
        found = await loop.run_in_executor(self._threads, _look_up, endpoint)
        if not all(self.reach.allows(ip_address(address)) for address in found):
            return None
        tls = await loop.run_in_executor(self._threads, _tls_context, self.reach.authorities)
        content = encryption.encrypt(_payload(notification, subscription.language), subscription)
        headers = {
            "Host": endpoint.authority,
            "Authorization": encryption.authorization(key, f"https://{endpoint.authority}", self._contact),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(notification.keep_seconds),
            "Urgency": "high",  # A sleeping phone would otherwise hear of it only when it next wakes.
            # The service keeps only the latest of a topic. The digest tells it nothing of the table.
            "Topic": digest(f"{subscription.auth} {notification.table}")[:TOPIC_LENGTH],
        }
        timeout = httpx.Timeout(None, connect=CONNECT_SECONDS)
        async with httpx.AsyncClient(verify=tls, trust_env=False, timeout=timeout) as client:
            for address in found:
                url = httpx.URL(
                    scheme="https", host=address, port=endpoint.port, raw_path=endpoint.path.encode()
                )
                by_name = {"sni_hostname": endpoint.host}  # The certificate is checked against this.
                try:
                    async with client.stream(
                        "POST", url, content=content, headers=headers, extensions=by_name
                    ) as answer:
                        return answer.status_code
                except (httpx.ConnectError, httpx.ConnectTimeout):
                    continue  # Many hosts cannot reach a service's IPv6 addresses, for example.
        raise ConnectionError("None of the service's addresses could be reached.")


def _look_up(endpoint: Endpoint) -> list[str]:
    """List the IP addresses of an endpoint's host, in the order in which the system would try them."""
    found = socket.getaddrinfo(endpoint.host, endpoint.port, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


@cache
def _tls_context(authorities: str | None) -> ssl.SSLContext:
    """Load the certificates to trust, which is too slow to do for each notification."""
    if authorities:
        return ssl.create_default_context(cafile=authorities)
    return httpx.create_ssl_context(trust_env=False)


def _payload(notification: Notification, language: str) -> bytes:
    """Encode a notification as `web/notifier.js` reads it."""
    title, body, table, _ = notification
    return json.dumps({"title": title, "body": body, "table": table, "language": language}).encode()


def _outcome_of(status: int | None) -> Outcome:
    """Say what the status of a push service's answer means."""
    if status is None:
        return "not-public"
    if 200 <= status < 300:
        return "sent"
    if status in (404, 410):
        return "gone"
    return "unreachable" if status == 429 or status >= 500 else "refused"
