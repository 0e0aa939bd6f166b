"""Who sits in each seat: a person or a guest.

That is settled when they sit down, and a seat keeps its person whichever device has its token.
"""

from sqlalchemy import Connection, select

from bluffhouse.server.storage.schema import seats


def occupants(db: Connection, table_id: str) -> dict[int, str | None]:
    """Say, by the id of a player, which profile each person at a table has. A guest has None."""
    query = select(seats.c.player, seats.c.profile_id).where(seats.c.table_id == table_id)
    return {row.player: row.profile_id for row in db.execute(query)}


def people(db: Connection, table_id: str) -> dict[int, str]:
    """Give the profile of each player at a table who is no guest, by the player's id."""
    return {player: profile for player, profile in occupants(db, table_id).items() if profile}


def add(db: Connection, table_id: str, player_id: int, profile: str | None) -> None:
    """Note who a player is: the person with this profile, or with None a guest."""
    db.execute(seats.insert().values(table_id=table_id, player=player_id, profile_id=profile))


def has_any(db: Connection, profile: str) -> bool:
    """Say whether a person has ever sat down at a table that still exists."""
    return db.scalar(select(seats.c.player).where(seats.c.profile_id == profile).limit(1)) is not None


def pass_on(db: Connection, profile: str, heir: str | None) -> None:
    """Give all of a profile's seats to another profile. With None, they become guests' seats for good."""
    db.execute(seats.update().where(seats.c.profile_id == profile).values(profile_id=heir))
