"""Keeping a browser's seats and its profile's in step, so that either can give the seats back
to the other.
"""

from collections.abc import Sequence
from functools import partial

from bluffhouse.server.actions import answers
from bluffhouse.server.actions.services import Services
from bluffhouse.server.profiles import scoring
from bluffhouse.server.storage import claims, devices, games, profiles, results, tables
from bluffhouse.server.storage.devices import Device
from bluffhouse.server.storage.games import Sitting
from bluffhouse.server.storage.transactions import Transaction
from bluffhouse.server.tables import handover
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.table import Player, Table


async def keep_seats(server: Services, device: Device, table_id: str, tokens: Sequence[str]) -> answers.Keys:
    """Let a profile adopt the seats of these tokens.

    With none, the device gets tokens for the profile's seats.
    """

    def keep(db: Transaction) -> answers.Keys:
        table = tables.lock(db, table_id)
        profiles.lock(db, [device.profile])
        if devices.find(db, [device.secret]) != device:  # It was revoked while it asked.
            raise Denied(403, "no-profile")
        held = list(tokens) or _issue_tokens(db, device, table)
        _adopt(db, device, table, held)
        is_shared = any(player.shares_device for player in _players_held(db, device, table))
        return {"tokens": held, "is_shared": is_shared}

    return await server.database.write(keep)


def take_over_seats(db: Transaction, device: Device, other_id: str, table: Table) -> None:
    """Give a device its profile's seats at a locked table, and end the tokens that another
    device has there.
    """
    _adopt(db, device, table, _issue_tokens(db, device, table))
    theirs = {claim.token for claim in claims.at_table(db, table.id) if claim.device == other_id}
    tables.change_tokens(db, table, partial(handover.end_tokens, digests=theirs))


def _players_held(db: Transaction, device: Device, table: Table) -> list[Player]:
    """List the players at a table whose seats a device's profile holds, with the profile's owner first."""
    return claims.players_by_profile(table, claims.at_table(db, table.id)).get(device.profile, [])


def _issue_tokens(db: Transaction, device: Device, table: Table) -> list[str]:
    """Give a device a token for each seat that its profile holds at a locked table.

    A repeat gives the same.
    """
    tokens = {
        player: table.new_token(device.secret, str(player.id)) for player in _players_held(db, device, table)
    }

    def add_all(table: Table) -> None:
        for player, token in tokens.items():
            handover.add_token(table, player, token)

    tables.change_tokens(db, table, add_all)
    return list(tokens.values())


def _adopt(db: Transaction, device: Device, table: Table, tokens: Sequence[str]) -> None:
    """Note that a device holds these tokens, and add the games that its owner has finished at the table."""
    claims.add(db, device, table, [token for token in tokens if table.player_with(token)])
    held = _players_held(db, device, table)
    if held and (sittings := games.sittings(db, table.id, 1, table.finished).get(held[0].id)):
        add_earlier_results(db, device.profile, table, sittings)


def add_earlier_results(db: Transaction, profile: str, table: Table, sittings: Sequence[Sitting]) -> None:
    """Add finished games of a locked table to a profile's history, unrated, unless they are in it already.

    Only the latest game has a date of its own, so each earlier one is put a second before the next.
    """
    with profiles.editing(db, profile, has_played=True):
        for _, number, seat in sittings:
            if results.find(db, profile, table.id, number):
                continue
            record = games.record(db, table.id, number)
            if seat not in record.game.seats:
                raise Denied(403, "no-seat")
            ended_at = table.played_at - (table.games - number)
            results.add(db, profile, scoring.unrated_outcome(table, number, seat, record, ended_at))
