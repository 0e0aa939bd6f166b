"""A person's tables: their list on the home page, and the tokens for the seats that they may use there.

A device may use its owner's seats, and any other seat that it was given a token for, such as a guest's.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from bluffhouse.server.actions import answers
from bluffhouse.server.actions.services import Services
from bluffhouse.server.live.frames import table_frame
from bluffhouse.server.storage import held_tokens, listed_tables, profiles, seats, tables
from bluffhouse.server.storage.devices import Device
from bluffhouse.server.storage.held_tokens import HeldToken
from bluffhouse.server.storage.listed_tables import Listing
from bluffhouse.server.storage.transactions import Transaction
from bluffhouse.server.tables import handover
from bluffhouse.server.tables.loaded_table import LoadedTable
from bluffhouse.server.tables.secret_codes import digest
from bluffhouse.server.tables.table import Player, Table


class Access(NamedTuple):
    """What one device has at one table."""

    own_ids: set[int]  # The players who are the device's owner.
    held: list[HeldToken]

    def players(self, table: Table) -> list[Player]:
        """List the players whose seats the device has, or gets as soon as it opens the table.

        Its owner's seat does not come by itself to a device that has had anybody else's seat there. That
        device may well be in the other person's hands.
        """
        digests = {each.token for each in self.held}
        is_lent = any(each.player not in self.own_ids for each in self.held)
        comes_by_itself = set() if is_lent else self.own_ids
        return [each for each in table.players if each.id in comes_by_itself or digests & set(each.tokens)]

    def own(self, table: Table) -> list[Player]:
        """List the player who is the device's owner, if they are at the table. A join can make that two."""
        return [each for each in table.players if each.id in self.own_ids]

    def is_shared(self, table: Table) -> bool:
        """Say whether those seats need a cover, because the device has been passed round at the table."""
        given = {each.player for each in self.held}
        has_shared = any(each.shares_device for each in self.players(table))
        return len(given & set(table.seats)) > 1 or (len(given) > 1 and has_shared)


class MyTable(NamedTuple):
    """One table of a person's list, as it is now, with what their device has there."""

    loaded: LoadedTable
    own: list[Player]  # The person's own player.
    players: list[Player]  # Those whose seats this device has.
    is_shared: bool
    is_hidden: bool
    idle_seconds: float

    @property
    def is_my_turn(self) -> bool:
        """Whether the table waits for a move by someone on this device."""
        is_asked = any(each in self.players and not each.resigned for each in self.loaded.players_to_move())
        return is_asked and not self.loaded.table.is_paused_by_agreement


def access_of(db: Transaction, device: Device, table_id: str) -> Access:
    """Read what a device has at a table."""
    own_ids = {player for player, profile in seats.people(db, table_id).items() if profile == device.profile}
    return Access(own_ids, held_tokens.at_table(db, device.id, table_id))


async def open_tables(server: Services, device: Device) -> list[MyTable]:
    """List a person's tables that are in their lobby or in play."""
    found = await _load(server, device, lambda db: listed_tables.open_tables(db, device.profile))
    return [each for each in found if each.own or each.players]


async def list_tables(server: Services, device: Device, finished: int) -> answers.TableList:
    """List a person's open tables, and so many of the finished ones. Each is as a spectator sees it."""
    over = await _load(
        server, device, lambda db: listed_tables.finished_tables(db, device.profile, finished + 1)
    )
    shown = [*reversed(await open_tables(server, device)), *over[:finished]]
    return {
        "tables": [_summary(each) for each in shown if (each.own or each.players) and not each.is_hidden],
        "has_more": len(over) > finished,
    }


def _summary(mine: MyTable) -> answers.TableSummary:
    """Describe one table for the home page."""
    table = mine.loaded.table
    return {
        "id": table.id,
        "table": table_frame(mine.loaded, None),
        "played_at": table.played_at,
        "seat": table.seat_of(mine.own[-1].id) if mine.own else None,
        "is_my_turn": mine.is_my_turn,
    }


async def _load(
    server: Services, device: Device, find: Callable[[Transaction], list[Listing]]
) -> list[MyTable]:
    """Load the tables of a person's list that `find` gives."""

    def read(db: Transaction) -> list[tuple[Listing, Access]]:
        return [(listing, access_of(db, device, listing.id)) for listing in find(db)]

    found = []
    for listing, access in await server.database.read(read):
        loaded = await server.tables.read(listing.id, at_least=listing.version)
        own, players = access.own(loaded.table), access.players(loaded.table)
        idle_seconds = loaded.host.now() - listing.changed_at
        is_shared = access.is_shared(loaded.table)
        found.append(MyTable(loaded, own, players, is_shared, listing.is_hidden, idle_seconds))
    return found


async def hide_table(server: Services, device: Device, table_id: str, is_hidden: bool) -> None:
    """Take a table off a person's list, or put it back. That changes nothing at the table."""
    await server.database.write(listed_tables.set_hidden, device.profile, table_id, is_hidden)


async def get_tokens(
    server: Services, device: Device, table_id: str, has: Sequence[str] = (), brings_own_seat: bool = False
) -> answers.Keys:
    """Give a device a token for each seat that it may use at a table, but for those that it `has` one for.

    With `brings_own_seat`, that includes its owner's seat even on a device that others have played on.
    """

    def issue(db: Transaction) -> answers.Keys:
        table = tables.lock(db, table_id)
        profiles.lock_for(db, device)
        access = access_of(db, device, table_id)
        players = {each.id: each for each in access.players(table)}
        players |= {each.id: each for each in access.own(table) if brings_own_seat}
        opened = {player.id for token in has if (player := table.player_with(token))}
        tokens = [give_token(db, device, table, player) for id, player in players.items() if id not in opened]
        together = [player for player in table.seated_people() if player.id in players.keys() | opened]
        if tokens and len(together) > 1:
            tables.change_tokens(db, table, partial(handover.note_together, players=together))
        return {"tokens": tokens, "is_shared": access_of(db, device, table_id).is_shared(table)}

    keys = await server.database.write(issue)
    if keys["tokens"]:
        await server.tables.read(table_id)  # A socket is checked against the table in memory.
    return keys


def give_token(db: Transaction, device: Device, table: Table, player: Player) -> str:
    """Make a device's token for a player's seat at a locked table. A repeat gives the same one."""
    token = table.new_token(device.secret, str(player.id))
    tables.change_tokens(db, table, partial(handover.add_token, player=player, token=token))
    note_token(db, device, table, HeldToken(player.id, digest(token)))
    return token


def note_token(db: Transaction, device: Device, table: Table, held: HeldToken) -> None:
    """Note that a device has a token of a locked table, and put the table on its owner's list."""
    held_tokens.add(db, device.id, table.id, held)
    listed_tables.add(db, device.profile, table)
