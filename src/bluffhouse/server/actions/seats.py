"""What a person does with their own seat: sit down, talk, step away, and take it to another device."""

from collections.abc import Sequence

from bluffhouse.server.actions import answers
from bluffhouse.server.actions.services import Caller, Services
from bluffhouse.server.actions.tables import act_at_table
from bluffhouse.server.live.frames import table_frame
from bluffhouse.server.live.shapes import TableFrame
from bluffhouse.server.tables import clocks, handover, lobby, people, play, talk
from bluffhouse.server.tables.loaded_table import LoadedTable
from bluffhouse.server.tables.table import Player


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
) -> answers.Admission:
    """Join a table with its invite, and get a token. `people.join` explains the arguments."""

    def join(loaded: LoadedTable) -> str:
        token = people.join(loaded, name, invite, retry_key, stand_by, beside, portrait)
        people.check_in(loaded, token, caller.entrance)
        return token

    return _admission(*await server.tables.change(table_id, join))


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
) -> TableFrame:
    """Change what is one's own to say: name, portrait, resigning, taking the seat back, hints, being ready.

    Whatever is None stays as it is.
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

    return table_frame(*await act_at_table(server, caller, table_id, change))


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
    server: Services, table_id: str, code: str, retry_key: str | None = None, beside: Sequence[str] = ()
) -> answers.Admission:
    """Trade the code of a private link for a token. The seat has moved once that token is used."""

    def accept(loaded: LoadedTable) -> str:
        return handover.accept(loaded, code, retry_key, beside)

    return _admission(*await server.tables.change(table_id, accept))


async def undo_dismissal(server: Services, table_id: str, player_id: int, invite: str) -> None:
    """Bring back someone who has just been removed from a table."""
    await server.tables.change(
        table_id, lambda loaded: people.undo_dismissal(loaded.table, player_id, invite)
    )
