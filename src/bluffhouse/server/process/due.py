"""Work that falls due: bots' moves and clocks. It may run twice, but takes effect once."""

import asyncio
import logging

from bluffhouse.server import clocks, play, talk
from bluffhouse.server.clerk import Clerk
from bluffhouse.server.denied import Denied
from bluffhouse.server.house import House
from bluffhouse.server.store import Store
from bluffhouse.server.table import Player, Sitting
from bluffhouse.server.thinking import Thinker

log = logging.getLogger(__name__)


class DueWork:
    def __init__(self, house: House, clerk: Clerk, thinker: Thinker) -> None:
        self._house, self._clerk, self._thinker = house, clerk, thinker
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._running: dict[str, asyncio.Task[None]] = {}
        house.on_change.append(self._schedule)  # Whoever changes a table does what follows from it.

    async def catch_up(self) -> None:
        """Take on overdue work, such as that of a process that has died."""
        for table_id in await self._clerk.write(Store.claim_overdue):
            self._begin(table_id)

    def _schedule(self, sitting: Sitting) -> None:
        table_id = sitting.table.id
        if timer := self._timers.pop(table_id, None):
            timer.cancel()
        if (due_at := sitting.due_at) is not None:
            delay = max(0, due_at - sitting.now()) + 0.002  # A timer may fire a moment early.
            self._timers[table_id] = asyncio.get_running_loop().call_later(delay, self._begin, table_id)

    def _begin(self, table_id: str) -> None:
        if timer := self._timers.pop(table_id, None):
            timer.cancel()
        if table_id not in self._running:
            self._running[table_id] = asyncio.create_task(self._work(table_id))

    async def _work(self, table_id: str) -> None:
        try:
            while True:
                sitting, _ = await self._house.change(table_id, clocks.run_out)
                bot = next((player for player in sitting.owing() if player.bot or player.stand_in), None)
                if bot is None or sitting.is_paused or sitting.now() < sitting.table.bots_at:
                    return self._schedule(sitting)
                await self._move(sitting, bot)
        except Denied as denied:  # The table is gone, or a queue is full and the work stays due.
            log.info("Due work was put off.", extra={"code": denied.reason.code})
        except Exception:
            log.exception("Due work failed, and will be tried again.")
        finally:
            del self._running[table_id]

    async def _move(self, asked: Sitting, bot: Player) -> None:
        table_id, name, seat = asked.table.id, bot.bot or play.STAND_IN, asked.table.seat_of(bot.id)
        move, has_failed = await self._thinker.choose(asked.maker, name, asked.state.view(seat))

        def make(sitting: Sitting) -> bool:
            # While the bot was thinking, the table may have moved on, or the seat's owner come back.
            is_asked = any(p.id == bot.id and (p.bot or p.stand_in) for p in sitting.owing())
            if is_wanted := is_asked and not sitting.is_paused and sitting.table.turn == asked.table.turn:
                play.move(sitting, bot, move, asked.table.turn)
                if has_failed:
                    sitting.table.update(bot, failures=sitting.table.player(bot.id).failures + 1)
            return is_wanted

        after, has_moved = await self._house.change(table_id, make)
        is_own_move = has_moved and bot.bot and not has_failed
        if is_own_move and (claim := await self._thinker.claim(asked.maker, name, after.state.view(seat))):
            await self._house.change(table_id, lambda sitting: talk.say(sitting, bot, claim))

    def close(self) -> None:
        self._house.on_change.remove(self._schedule)
        for timer in self._timers.values():
            timer.cancel()
        for task in self._running.values():
            task.cancel()
