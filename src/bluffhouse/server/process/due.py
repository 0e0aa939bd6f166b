"""Work that falls due: bots' moves and clocks. It may run twice, but takes effect once."""

import asyncio
import logging
from functools import partial

from bluffhouse.records import Record
from bluffhouse.server.process.bot_workers import BotWorkers
from bluffhouse.server.process.recollection import Recollection
from bluffhouse.server.storage.cache import TableCache
from bluffhouse.server.storage.store import Store
from bluffhouse.server.storage.threads import DatabaseThreads
from bluffhouse.server.tables import clocks, play, talk
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.table import LoadedTable, Player

log = logging.getLogger(__name__)

HEAD_START = 0.3  # Seconds of a bot's pause in which it already thinks.


class DueWork:
    def __init__(
        self,
        tables: TableCache,
        database: DatabaseThreads,
        bot_workers: BotWorkers,
        recollection: Recollection,
    ) -> None:
        self._recollection = recollection
        self._tables, self._database, self._bot_workers = tables, database, bot_workers
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._running: dict[str, asyncio.Task[None]] = {}
        tables.on_change.append(self._schedule)  # Whoever changes a table does what follows from it.

    async def catch_up(self) -> None:
        """Take on overdue work, such as that of a process that has died."""
        for table_id in await self._database.write(Store.claim_overdue):
            self._begin(table_id)

    def _schedule(self, loaded: LoadedTable) -> None:
        table_id = loaded.table.id
        if timer := self._timers.pop(table_id, None):
            timer.cancel()
        if (due_at := loaded.due_at) is not None:
            due_at -= HEAD_START * (due_at == loaded.table.bots_at)
            delay = max(0, due_at - loaded.now()) + 0.002  # A timer may fire a moment early.
            self._timers[table_id] = asyncio.get_running_loop().call_later(delay, self._begin, table_id)

    def _begin(self, table_id: str) -> None:
        if timer := self._timers.pop(table_id, None):
            timer.cancel()
        if table_id not in self._running:
            self._running[table_id] = asyncio.create_task(self._work(table_id))

    async def _work(self, table_id: str) -> None:
        try:
            while True:
                loaded, _ = await self._tables.change(table_id, clocks.run_out)
                bot = next((player for player in loaded.owing() if player.bot or player.stand_in), None)
                if bot is None or loaded.is_paused or loaded.now() < loaded.table.bots_at - HEAD_START:
                    return self._schedule(loaded)
                await self._move(loaded, bot)
        except Denied as denied:  # The table is gone, or a queue is full and the work stays due.
            log.info("Due work was put off.", extra={"code": denied.reason.code})
        except Exception:
            log.exception("Due work failed, and will be tried again.")
        finally:
            del self._running[table_id]

    async def _move(self, asked: LoadedTable, bot: Player) -> None:
        table_id, name, seat = asked.table.id, bot.bot or play.STAND_IN, asked.table.seat_of(bot.id)
        recall = partial(
            self._recollection.memory, asked.maker, asked.table, asked.table.games, Record.of(asked.state)
        )
        move, has_failed = await self._bot_workers.choose(
            asked.maker, name, asked.state.view(seat), recall if name == "reader" else None
        )
        if (early := asked.table.bots_at - asked.now()) > 0:
            await asyncio.sleep(early)

        def make(loaded: LoadedTable) -> bool:
            # While the bot was thinking, the table may have moved on, or the seat's owner come back.
            is_asked = any(p.id == bot.id and (p.bot or p.stand_in) for p in loaded.owing())
            if is_wanted := is_asked and not loaded.is_paused and loaded.table.turn == asked.table.turn:
                play.move(loaded, bot, move, asked.table.turn, is_aided=has_failed or not bot.bot)
                if has_failed:
                    loaded.table.update(bot, failures=loaded.table.player(bot.id).failures + 1)
            return is_wanted

        after, has_moved = await self._tables.change(table_id, make)
        is_own_move = has_moved and bot.bot and not has_failed
        if is_own_move and (
            claim := await self._bot_workers.claim(asked.maker, name, after.state.view(seat))
        ):
            await self._tables.change(table_id, lambda loaded: talk.say(loaded, bot, claim))

    def close(self) -> None:
        self._tables.on_change.remove(self._schedule)
        for timer in self._timers.values():
            timer.cancel()
        for task in self._running.values():
            task.cancel()
