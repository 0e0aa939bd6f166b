"""A person's own profile: making it, looking at it, its devices, and deleting it."""

import time
from collections.abc import Sequence

from bluffhouse.server.actions import answers, profile_seats
from bluffhouse.server.actions.services import Caller, Services
from bluffhouse.server.profiles import scoring
from bluffhouse.server.profiles.profile import Profile
from bluffhouse.server.storage import claims, devices, profiles, tables
from bluffhouse.server.storage.devices import Device as Device
from bluffhouse.server.storage.transactions import Transaction
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.secret_codes import random_code


async def find_device(server: Services, secrets: Sequence[str]) -> Device | None:
    """Find the device, and so the profile, that one of the secrets in a browser's cookies belongs to."""
    return await server.database.read(devices.find, secrets) if secrets else None


async def read_overview(server: Services, device: Device) -> answers.Overview:
    """Show a person their profile, their tables in play, and their devices."""
    profile = await server.database.read(profiles.read, device.profile)
    open_tables: list[answers.OpenTable] = []
    for found in await server.database.read(claims.open_tables, device.profile):
        loaded = await server.tables.read(found.id, at_least=found.version)
        mine = claims.players_by_profile(loaded.table, found.claims).get(device.profile)
        if mine:
            is_left = scoring.count_if_abandoned(profile, loaded, mine[0], time.time() - found.changed_at)
            open_tables.append(
                {
                    "id": found.id,
                    "game": loaded.table.game,
                    "others": [each.name for each in loaded.table.seated_people() if each not in mine],
                    "is_my_turn": any(
                        each in mine and not each.resigned for each in loaded.players_to_move()
                    ),
                    "is_left": is_left,
                }
            )
    now = time.time()
    return {
        "id": device.profile,
        "name": profile.name,
        "portrait": profile.portrait,
        "ratings": profile.ratings,
        "rungs": profile.rungs,
        "streaks": profile.streaks,
        "scores": [*reversed(profile.scores.values())],
        "mistakes": [each for each in profile.mistakes if each.due_at <= now],
        "mistakes_to_come": [each.game for each in profile.mistakes if each.due_at > now],
        "tables": open_tables,
        "devices": [
            {"id": each.id, "label": each.label, "added_at": each.added_at, "is_this": each.id == device.id}
            for each in await server.database.read(devices.of_profile, device.profile)
        ],
    }


async def create_profile(
    server: Services, caller: Caller, label: str, name: str | None = None, portrait: str | None = None
) -> Device:
    """Make a profile with its first device. `label` is what its owner's list will call that device."""
    profile = Profile()
    profile.change_looks(name, portrait)
    server.limits.profiles.spend(caller.client)
    return await server.database.write(lambda db: devices.add(db, profiles.create(db, profile), label))


async def change_looks(server: Services, device: Device, name: str | None, portrait: str | None) -> None:
    """Change the name or the portrait under which a person sits down."""

    def change(db: Transaction) -> None:
        with profiles.editing(db, device.profile) as profile:
            profile.change_looks(name, portrait)

    await server.database.write(change)


async def delete_profile(server: Services, device: Device) -> None:
    """Delete a person's profile, on all their devices."""
    await server.database.write(profiles.delete, device.profile)


async def offer_link(server: Services, device: Device) -> answers.HandoverCode:
    """Get the code of a private link that brings one's profile to another device."""

    def offer(db: Transaction) -> str:
        with profiles.editing(db, device.profile):
            return devices.add_link(db, device.profile)

    return {"code": await server.database.write(offer)}


async def accept_link(
    server: Services, code: str, label: str, own: Device | None, retry_key: str | None = None
) -> Device:
    """Make a browser a device of the profile that offered a link.

    The profile that it had, `own`, is merged in.
    """

    def accept(db: Transaction) -> Device:
        device = devices.use_link(db, code, retry_key or random_code(22), label)
        if own and own != device:
            if own.profile != device.profile:
                profiles.merge(db, own.profile, device.profile)
            claims.pass_on(db, own.id, device)
            devices.delete(db, device.profile, own.id)
        return device

    return await server.database.write(accept)


async def revoke_device(server: Services, device: Device, other_id: str) -> None:
    """Take the profile away from another device, or end a link. Its seats pass to the device that asks."""
    if other_id == device.id or not other_id.isalnum():
        raise Denied(409, "this-device")

    def revoke(db: Transaction) -> list[str]:
        for table_id in claims.tables_of_device(db, device.profile, other_id):
            tables.lock(db, table_id)
        profiles.lock(db, [device.profile])  # From here on, the other device can claim no further seat.
        table_ids = claims.tables_of_device(db, device.profile, other_id)
        for table_id in table_ids:
            profile_seats.take_over_seats(db, device, other_id, tables.lock(db, table_id))
        claims.delete_of_device(db, device.profile, other_id)
        devices.delete(db, device.profile, other_id)
        return table_ids

    changed = await server.database.write(revoke)
    for table_id in set(changed) & set(server.sockets.table_ids):
        await server.tables.read(
            table_id
        )  # This closes the other device's sockets, without waiting for a poll.
