"""Timers for what falls due at a table: a bot's move, a premove, a reminder, or time running out.

Whichever process changes a table sets the timer for what follows. If that process dies, another takes the
work over. So the work may run twice, but it takes effect once.
"""

import asyncio
import logging

from bluffhouse.server.actions import moves, upkeep
from bluffhouse.server.actions.services import Services
from bluffhouse.server.storage.tables import Change
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.loaded_table import LoadedTable

log = logging.getLogger(__name__)
HEAD_START_SECONDS = 0.3  # A bot already thinks in the last so much of its pause.


class DueWork:
    """Has at most one timer, and one running task, for each table."""

    def __init__(self, server: Services) -> None:
        self._server = server
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._running: dict[str, asyncio.Task[None]] = {}
        server.tables.on_change.append(self._follow_change)

    async def take_on_overdue(self) -> None:
        """Start on the work that nobody has done in time."""
        for table_id in await upkeep.claim_overdue_tables(self._server):
            self._start(table_id)

    def close(self) -> None:
        """Cancel every timer and task. Their work stays due in the database."""
        self._server.tables.on_change.remove(self._follow_change)
        for timer in self._timers.values():
            timer.cancel()
        for task in self._running.values():
            task.cancel()

    def _follow_change(self, change: Change) -> None:
        """Set the timer for what follows from a change."""
        self._set_timer(change.after)

    def _set_timer(self, loaded: LoadedTable) -> None:
        """Replace a table's timer with one for whatever is due next there."""
        table_id, due_at = loaded.table.id, loaded.due_at
        self._cancel_timer(table_id)
        if due_at is None:
            return
        if due_at == loaded.table.bots_at:
            due_at -= HEAD_START_SECONDS
        delay = max(0, due_at - loaded.host.now()) + 0.002  # A timer may fire a moment early.
        self._timers[table_id] = asyncio.get_running_loop().call_later(delay, self._start, table_id)

    def _cancel_timer(self, table_id: str) -> None:
        """Cancel a table's timer, if it has one."""
        if timer := self._timers.pop(table_id, None):
            timer.cancel()

    def _start(self, table_id: str) -> None:
        """Start on a table's due work, unless that is under way."""
        self._cancel_timer(table_id)
        if table_id not in self._running:
            self._running[table_id] = asyncio.create_task(self._work(table_id))

    async def _work(self, table_id: str) -> None:
        """Do all that is due at a table, one move after another, and then set the timer for the rest."""
        try:
            while True:
                loaded = await moves.do_next_due_step(self._server, table_id)
                bot = next((player for player in loaded.players_to_move() if player.is_played_by_bot), None)
                is_early = loaded.host.now() < loaded.table.bots_at - HEAD_START_SECONDS
                if bot is None or loaded.is_paused or is_early:
                    self._set_timer(loaded)
                    return
                await moves.make_bot_move(self._server, loaded, bot)
        except Denied as denied:  # The table is gone, or a queue is full and the work stays due.
            log.info("Due work was put off.", extra={"code": denied.reason.code})
        except Exception:
            log.exception("Due work failed, and will be tried again.")
        finally:
            del self._running[table_id]
