"""What a person does with their own seat: sit down, talk, step away, and take it to another device."""

from collections.abc import Sequence
from functools import partial

from bluffhouse.server.actions import answers, my_tables, profiles
from bluffhouse.server.actions.services import Caller, Services
from bluffhouse.server.actions.tables import act_at_table
from bluffhouse.server.live.frames import table_frame
from bluffhouse.server.live.shapes import TableFrame
from bluffhouse.server.storage import devices, seats
from bluffhouse.server.storage.devices import Device
from bluffhouse.server.storage.held_tokens import HeldToken
from bluffhouse.server.storage.transactions import Transaction
from bluffhouse.server.tables import clocks, handover, lobby, people, play, talk
from bluffhouse.server.tables.loaded_table import LoadedTable
from bluffhouse.server.tables.secret_codes import digest
from bluffhouse.server.tables.table import Player, Table


async def sit_down(
    server: Services,
    caller: Caller,
    table_id: str,
    name: str,
    invite: str,
    retry_key: str | None = None,
    stand_by: bool = False,
    beside: Sequence[str] = (),
    portrait: str | None = None,
    hints: bool = False,
    device: Device | None = None,
    guest: bool = False,
) -> answers.Admission:
    """Join a table with its invite, and get a token. `people.join` explains most of the arguments.

    The seat is that of the device's owner, for good. It is a guest's if `guest` says so, if there is no
    device, or if the owner is at the table already.
    """

    def join(loaded: LoadedTable) -> str:
        token = people.join(loaded, name, invite, retry_key, stand_by, beside, portrait, hints)
        people.check_in(loaded, token, caller.entrance)
        return token

    def note_who(table: Table, token: str, db: Transaction) -> None:
        player, occupants = table.authenticate(token), seats.occupants(db, table_id)
        if player.id not in occupants:  # Otherwise this is a retry.
            owner = _note_holder(device, table, token, db)
            is_there = any(occupants.get(each.id) == owner for each in table.players)
            seats.add(db, table_id, player.id, None if guest or is_there else owner)

    return _admission(*await server.tables.change(table_id, join, note_who))


def _note_holder(device: Device | None, table: Table, token: str, db: Transaction) -> str | None:
    """Note that a device has got a token, and give its profile. One that was just revoked has none."""
    if device is None or devices.find(db, [device.secret]) != device:
        return None
    my_tables.note_token(db, device, table, HeldToken(table.authenticate(token).id, digest(token)))
    return device.profile


def _admission(loaded: LoadedTable, token: str) -> answers.Admission:
    """Give a new token with the seat that it opens."""
    return {"seat": loaded.table.seat_of(loaded.table.authenticate(token).id), "token": token}


async def change_own_seat(
    server: Services,
    caller: Caller,
    table_id: str,
    name: str | None = None,
    portrait: str | None = None,
    resigned: bool | None = None,
    stand_in: bool | None = None,
    hints: bool | None = None,
    ready: bool | None = None,
    device: Device | None = None,
) -> TableFrame:
    """Change what is one's own to say: name, portrait, resigning, taking the seat back, hints, being ready.

    Whatever is None stays as it is. If the seat is that of the device's owner, their profile takes the new
    name or portrait too.
    """

    def change(loaded: LoadedTable, player: Player) -> None:
        people.change_looks(loaded.table, player, name, portrait)
        if resigned:
            play.resign(loaded, player)
        if stand_in is False:
            clocks.take_seat_back(loaded, loaded.table.player(player.id))
        if hints is not None:
            lobby.choose_hints(loaded.table, player, hints)
        if ready is not None:
            lobby.set_ready(loaded, player, ready)

    loaded, player_id = await act_at_table(server, caller, table_id, change)
    if device and (name or portrait):
        access = await server.database.read(my_tables.access_of, device, table_id)
        if player_id in access.own_ids:
            await profiles.change_looks(server, device, name, portrait)
    return table_frame(loaded, player_id)


async def ask_for_stand_in(server: Services, caller: Caller, table_id: str, seat: int) -> TableFrame:
    """Ask for a bot to play a seat: one's own, or that of someone who keeps the table waiting."""

    def ask(loaded: LoadedTable, player: Player) -> None:
        clocks.ask_for_stand_in(loaded, player, seat)

    return table_frame(*await act_at_table(server, caller, table_id, ask))


async def say(
    server: Services,
    caller: Caller,
    table_id: str,
    claim: str | None = None,
    text: str | None = None,
    retry_key: str | None = None,
) -> TableFrame:
    """Say something to the table: a one-tap claim, or a line of chat."""

    def speak(loaded: LoadedTable, player: Player) -> None:
        talk.say(loaded, player, claim, text, retry_key)

    return table_frame(*await act_at_table(server, caller, table_id, speak))


async def offer_handover(
    server: Services, caller: Caller, table_id: str, leave: bool
) -> answers.HandoverCode:
    """Get the code of a private link that takes one's seat to another device.

    With `leave`, it leaves this one.
    """

    def offer(loaded: LoadedTable) -> str:
        people.check_in(loaded, caller.token, caller.entrance)
        return handover.offer(loaded, caller.token or "", leave)

    _, code = await server.tables.change(table_id, offer)
    return {"code": code}


async def accept_handover(
    server: Services,
    table_id: str,
    code: str,
    retry_key: str | None = None,
    beside: Sequence[str] = (),
    device: Device | None = None,
) -> answers.Admission:
    """Trade the code of a private link for a token. The seat has moved once that token is used.

    It stays the seat of whoever sat down in it, and does not become that of this device's owner.
    """

    def accept(loaded: LoadedTable) -> str:
        return handover.accept(loaded, code, retry_key, beside)

    return _admission(*await server.tables.change(table_id, accept, partial(_note_holder, device)))


async def undo_dismissal(server: Services, table_id: str, player_id: int, invite: str) -> None:
    """Bring back someone who has just been removed from a table."""
    await server.tables.change(
        table_id, lambda loaded: people.undo_dismissal(loaded.table, player_id, invite)
    )
