"""Turning changes at tables into notifications.

The process that stores a change sends its news, and so each is sent once. All of that happens in the
background, where no move waits for it. News that is still unsent when the process stops is lost.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Coroutine
from typing import NamedTuple

from bluffhouse.server.limits import RateLimit
from bluffhouse.server.live.sockets import Sockets
from bluffhouse.server.monitoring import metrics
from bluffhouse.server.push import wording
from bluffhouse.server.push.delivery import Delivery, Notification, Outcome
from bluffhouse.server.storage import presence, subscriptions
from bluffhouse.server.storage.cache import TableCache
from bluffhouse.server.storage.subscriptions import Subscription
from bluffhouse.server.storage.tables import Change
from bluffhouse.server.storage.transactions import Database, Transaction
from bluffhouse.server.tables import news
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.news import News
from bluffhouse.server.tables.table import Table

log = logging.getLogger(__name__)
MOST_CHANGES_WAITING = 5000
MOST_DELIVERIES = 500  # Under way at once. Each takes a connection, or waits to be tried again.
RETRY_WAITS_SECONDS = (5, 60)
PAUSE_REQUESTS_AT_ONCE, SECONDS_PER_PAUSE_REQUEST = 3, 3600  # So that nobody can pester a rival with them.


class Channel(NamedTuple):
    """One device's notifications of one table. They are sent in order, and only the latest one matters."""

    subscription: Subscription
    table: str


class Notifier:
    """Tells people the news of their tables, on each device that has subscribed, unless they are looking."""

    def __init__(
        self, cache: TableCache, database: Database, sockets: Sockets, public_url: str | None
    ) -> None:
        self.delivery = Delivery(public_url)
        self._database, self._sockets = database, sockets
        self._waiting: deque[tuple[Table, dict[int, News]]] = deque()  # The first is being addressed.
        self._latest: dict[Channel, Notification] = {}  # For each channel that is being served.
        self._tasks: set[asyncio.Task[None]] = set()
        self._pause_requests = RateLimit(1 / SECONDS_PER_PAUSE_REQUEST, PAUSE_REQUESTS_AT_ONCE)
        cache.on_change.append(self._hear_of_change)

    async def send_once(self, subscription: Subscription, notification: Notification) -> Outcome:
        """Make one attempt to deliver a notification, and delete a subscription that turns out to be gone."""
        private_key = await self._database.read(subscriptions.private_key)
        outcome = await self.delivery.send(subscription, notification, private_key)
        if outcome == "gone":
            await self._database.write(subscriptions.delete_endpoint, subscription.endpoint)
        return outcome

    async def close(self, seconds: float = 2) -> None:
        """Give the notifications that are under way a moment to leave, and then drop them."""
        await self.wait_until_sent(seconds)
        for task in self._tasks:
            task.cancel()
        self.delivery.close()

    async def wait_until_sent(self, seconds: float) -> None:
        """Wait until no notification is under way, but for so many seconds at most."""
        loop = asyncio.get_running_loop()
        ends_at = loop.time() + seconds
        while self._tasks and loop.time() < ends_at:
            await asyncio.wait(self._tasks, timeout=ends_at - loop.time())

    def _hear_of_change(self, change: Change) -> None:
        """Queue the news of a change, for those who are not looking at the table through this process."""
        before, after, _ = change
        if before is None:
            return
        table, looking = after.table, self._sockets.looking_at(after.table.id)
        unseen = {
            player_id: item
            for player_id, item in news.for_each_person(before, after, looking).items()
            if not self._is_pestering(table, player_id, item)
        }
        if not unseen:
            return
        if len(self._waiting) >= MOST_CHANGES_WAITING:
            metrics.NOTIFICATIONS.labels("dropped").inc()
            return
        self._waiting.append((table, unseen))
        if len(self._waiting) == 1:
            self._start(self._address_all())

    def _is_pestering(self, table: Table, player_id: int, item: News) -> bool:
        """Count a request for a pause, and say whether a player has had too many of those lately."""
        try:
            if item.kind == "pause-asked":
                self._pause_requests.spend(f"{table.id} {player_id}")
        except Denied:
            return True
        return False

    async def _address_all(self) -> None:
        """Find the devices for each waiting change in turn, and give each its notification."""
        while self._waiting:
            table, unseen = self._waiting[0]
            try:
                found = await self._database.read(self._subscriptions_of_absent, table, set(unseen))
                for player_id, devices in found.items():
                    for each in devices:
                        notification = wording.of_news(unseen[player_id], table, player_id, each.language)
                        self._queue(Channel(each, table.id), notification)
            except Exception:
                log.exception("The news of a table could not be addressed.")
            self._waiting.popleft()

    def _subscriptions_of_absent(
        self, db: Transaction, table: Table, player_ids: set[int]
    ) -> dict[int, list[Subscription]]:
        """Find these players' subscriptions, leaving out anyone who is looking through another process."""
        found = subscriptions.of_players(db, table, player_ids)
        if not found:
            return found
        looking = presence.looking_elsewhere(
            db, self._database.process, self._database.uptime.now(), table.id
        )
        return {player_id: devices for player_id, devices in found.items() if player_id not in looking}

    def _queue(self, channel: Channel, notification: Notification) -> None:
        """Make a notification the next to be sent on its channel."""
        if channel not in self._latest:
            if len(self._latest) >= MOST_DELIVERIES:
                metrics.NOTIFICATIONS.labels("dropped").inc()
                return
            self._start(self._serve(channel))
        self._latest[channel] = notification

    async def _serve(self, channel: Channel) -> None:
        """Send a channel's latest notification, and then any that has taken its place meanwhile."""
        waits = list(RETRY_WAITS_SECONDS)
        try:
            while True:
                notification = self._latest[channel]
                outcome = await self.send_once(channel.subscription, notification)
                if outcome == "unreachable" and waits:
                    await asyncio.sleep(waits.pop(0))
                elif outcome == "gone" or self._latest[channel] is notification:
                    return
        except Exception:
            log.exception("A notification could not be sent.")
        finally:
            del self._latest[channel]

    def _start(self, work: Coroutine[None, None, None]) -> None:
        """Run some work in the background."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
