"""What the host does for someone who has neither a device nor a recovery code: find them, and make a code.

These are called from the terminal, and by no route. Being able to open the database is what proves that
someone is the host. A request cannot prove that, since a proxy or a tunnel also arrives from this computer.
"""

from typing import NamedTuple

from bluffhouse.server.profiles.codes import grouped
from bluffhouse.server.storage import codes, histories, profiles
from bluffhouse.server.storage.transactions import Transaction


class KnownPerson(NamedTuple):
    """A profile, with what tells it from another of the same name."""

    id: str
    name: str
    portrait: str
    games: int
    last_played_at: float  # 0 if they have finished no game.


def list_people(db: Transaction) -> list[KnownPerson]:
    """List everyone who has a profile, with those who have played most recently first."""
    people = []
    for id, profile in profiles.read_all(db).items():
        totals = histories.totals(db, id)
        people.append(KnownPerson(id, profile.name, profile.portrait, totals.games, totals.last_ended_at))
    return sorted(people, key=lambda person: -person.last_played_at)


def let_in(db: Transaction, profile: str) -> str:
    """Make a code that brings a person's profile to a device, once and within a few minutes."""
    profiles.lock(db, [profile])
    return grouped(codes.add(db, profile, "link", device_id=None))
