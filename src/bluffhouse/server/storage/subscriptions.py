"""Where each device's notifications go, and the key that signs them. A device has one subscription."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, select

from bluffhouse.server.storage.schema import devices, held_tokens, push_key, seats, subscriptions
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.table import Table


class Subscription(NamedTuple):
    """A browser's address at its push service, its keys (RFC 8291), and the language of its page."""

    endpoint: str
    p256dh: str  # The browser's public key.
    auth: str  # The secret that it shares with us.
    language: str


COLUMNS = [subscriptions.c[name] for name in Subscription._fields]


def private_key(db: Connection) -> str:
    """Read the key that signs notifications. It is never cached, since a restore replaces it."""
    key: str = db.execute(select(push_key.c.private_key)).scalar_one()
    return key


def save(db: Connection, device_id: str, subscription: Subscription) -> None:
    """Store a device's subscription. If the browser had it as another device before, that one loses it."""
    lock = devices.update().where(devices.c.id == device_id).values(id=devices.c.id)
    if not db.execute(lock).rowcount:  # It was revoked while it asked.
        raise Denied(403, "no-profile")
    delete_of_device(db, device_id)
    delete_endpoint(db, subscription.endpoint)
    db.execute(subscriptions.insert().values(device_id=device_id, **subscription._asdict()))


def of_device(db: Connection, device_id: str) -> Subscription | None:
    """Read a device's subscription, if it has one."""
    row = db.execute(select(*COLUMNS).where(subscriptions.c.device_id == device_id)).first()
    return None if row is None else Subscription(*row)


def of_players(db: Connection, table: Table, player_ids: Collection[int]) -> dict[int, list[Subscription]]:
    """Find the subscriptions for these players' seats, by player id. Most have none.

    They are those of all the devices of a seat's person, and of any other device that holds the seat.
    """
    by_person = select(seats.c.player, *COLUMNS).join_from(subscriptions, devices)
    by_person = by_person.join(seats, seats.c.profile_id == devices.c.profile_id)
    rows = db.execute(by_person.where(seats.c.table_id == table.id)).all()
    valid_tokens = [token for player in table.players for token in player.tokens]
    by_token = select(held_tokens.c.player, *COLUMNS).where(
        held_tokens.c.device_id == subscriptions.c.device_id
    )
    is_held_here = held_tokens.c.table_id == table.id, held_tokens.c.token.in_(valid_tokens)
    found: dict[int, list[Subscription]] = {}
    for player_id, *columns in {*rows, *db.execute(by_token.where(*is_held_here))}:
        if player_id in player_ids:
            found.setdefault(player_id, []).append(Subscription(*columns))
    return found


def delete_of_device(db: Connection, device_id: str) -> None:
    """Stop a device's notifications. Deleting the device does so too."""
    db.execute(subscriptions.delete().where(subscriptions.c.device_id == device_id))


def delete_endpoint(db: Connection, endpoint: str) -> None:
    """Delete the subscription that has this address at a push service."""
    db.execute(subscriptions.delete().where(subscriptions.c.endpoint == endpoint))
