"""The addresses at which the host has opened the server to the home network."""

from collections.abc import Collection

from sqlalchemy import Connection, select

from bluffhouse.server.storage.schema import home_addresses


def read(db: Connection, port: int) -> set[str]:
    """Read the addresses at which the server on this port has been opened."""
    return set(db.scalars(select(home_addresses.c.address).where(home_addresses.c.port == port)))


def write(db: Connection, port: int, addresses: Collection[str]) -> None:
    """Replace the addresses at which the server on this port has been opened."""
    db.execute(home_addresses.delete().where(home_addresses.c.port == port))
    for address in addresses:
        db.execute(home_addresses.insert().values(address=address, port=port))
