"""What the reader knows of the players at a table besides its view: their earlier games, and their word."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection

from bluffhouse.bots.evidence import Memory, ObservedDecision, PlayerHistory, observed_decisions
from bluffhouse.core import Seat
from bluffhouse.records import Record
from bluffhouse.server.process.bot_workers import BotWorkers
from bluffhouse.server.storage import claims, results
from bluffhouse.server.storage.store import Sitting, Store
from bluffhouse.server.storage.threads import DatabaseThreads
from bluffhouse.server.tables import talk
from bluffhouse.server.tables.table import Table

EARLIER, KEPT = 5, 2048  # Games of each player, and of all.


class Recollection:
    def __init__(self, database: DatabaseThreads, bot_workers: BotWorkers) -> None:
        self._read, self._ask, self._bot_workers = database.read, database.ask, bot_workers
        self._seen: dict[tuple[Sitting, str], tuple[ObservedDecision, ...]] = {}

    async def memory(
        self, client: str, table: Table, number: int, record: Record, only: Collection[str] | None = None
    ) -> Memory:
        """For one of a table's games, which has come as far as the record.

        People with a profile are known from other tables too. `only` limits that to some profiles.
        """
        sittings = await self._read(Store.sittings, table.id, number - EARLIER, number)
        histories = await self._ask(_histories, table, number, record.game.name, only)
        is_on = number == table.games and table.status == "playing"
        seats = {each: own[-1].seat for each, own in sittings.items() if own[-1].number == number}
        people, memory = {each.id: each for each in table.players}, {}
        for player_id, seat in (
            {each.id: seat for seat, each in enumerate(table.seated())} if is_on else seats
        ).items():
            here = [each for each in sittings.get(player_id, ()) if each.number < number]
            earlier = histories.get(player_id) or here
            aided = await self._read(Store.aided, Sitting(table.id, number, seat))
            memory[seat] = PlayerHistory(await self._of(client, earlier, record), _rounds(record, aided))
            if player := people.get(player_id):
                claim = talk.card_named(table, player_id, record.state.round) if is_on else None
                memory[seat] = memory[seat]._replace(truths=player.truths, lies=player.lies, claim=claim)
        return memory

    async def _of(
        self, client: str, sittings: Sequence[Sitting], like: Record
    ) -> tuple[ObservedDecision, ...]:
        found: list[ObservedDecision] = []
        for sitting in sittings:
            key = sitting, like.game.name
            if (seen := self._seen.pop(key, None)) is None:
                record = await self._read(Store.record, sitting.table, sitting.number)
                aided, seen = await self._read(Store.aided, sitting), ()
                if record.game.name == like.game.name:
                    seen = await self._bot_workers.run(client, _sightings, record, sitting.seat, aided)
            self._seen[key] = seen
            found += seen
            if len(self._seen) > KEPT:
                del self._seen[next(iter(self._seen))]
        return tuple(found)


def _histories(
    db: Connection, table: Table, number: int, game: str, only: Collection[str] | None
) -> dict[int, list[Sitting]]:
    """By player: the latest games of their profile before this one, the oldest first."""
    found = {}
    for profile, (owner, *_) in claims.held(table, claims.at(db, table.id)).items():
        if only is None or profile in only:
            ended = results.find(db, profile, table.id, number)
            latest = results.latest(db, profile, ended.ended_at if ended else None, game, EARLIER)
            found[owner.id] = [Sitting(each.table, each.number, each.seat) for each in reversed(latest)]
    return found


def _sightings(record: Record, seat: Seat, aided: Collection[int]) -> tuple[ObservedDecision, ...]:
    return observed_decisions(record.state.view(None), seat, _rounds(record, aided))


def _rounds(record: Record, plies: Collection[int]) -> tuple[int, ...]:
    return tuple({state.round for ply, state in enumerate(record.states()) if ply in plies}) if plies else ()
