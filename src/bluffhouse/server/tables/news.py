"""What a change at a table means for each person who is not there to see it.

A piece of news is only a kind and perhaps a time, so no notification can give a card away.
"""

from collections.abc import Collection
from typing import Literal, NamedTuple

from bluffhouse.server.tables import pauses
from bluffhouse.server.tables.loaded_table import LoadedTable
from bluffhouse.server.tables.table import Player

Kind = Literal[
    "started",
    "started-turn",
    "turn",
    "clock",
    "timed-out",
    "over",
    "pause-asked",
    "pause-began",
    "pause-off",
    "pause-ending",
]


class News(NamedTuple):
    """One thing to tell a person. Its text is `news.KIND` in the locale files."""

    kind: Kind
    seconds: float | None = None  # How long they have, if the news is of time running out.


def for_each_person(
    before: LoadedTable, after: LoadedTable, looking: Collection[int] = ()
) -> dict[int, News]:
    """Work out the most pressing news of a change for each seated person who has any, by player id.

    Those who are `looking` at the table have none. Someone who plays only with bots, or with people on their
    own phone, hears only of their own clock.
    """
    people = after.table.seated_people()
    has_company = len({person.device for person in people}) > 1
    found = {}
    for person in (each for each in people if each.id not in looking):
        news = _of_own_clock(before, after, person)
        if news is None and has_company and not person.resigned:
            news = _of_game(before, after, person) or _of_pause(before, after, person)
        if news:
            found[person.id] = news
    return found


def _of_own_clock(before: LoadedTable, after: LoadedTable, person: Player) -> News | None:
    """Say whether a person's time has just run out, or is about to."""
    if not (person.timed_out or person.deadline) or person.id not in before.table.seats:
        return None
    earlier = before.table.player(person.id)
    if person.timed_out and not earlier.timed_out:
        return News("timed-out")
    is_cut_short = person.hurried and not earlier.hurried and person.deadline != earlier.deadline
    if person.deadline is not None and (is_cut_short or person.reminded_of != earlier.reminded_of):
        return News("clock", person.deadline - after.host.now())
    return None


def _of_game(before: LoadedTable, after: LoadedTable, person: Player) -> News | None:
    """Say whether the game has just ended or started, or has begun to wait for a person's move."""
    if after.table.finished > before.table.finished:
        return News("over")
    is_awaited = after.waits_for(person.id)
    if after.table.games > before.table.games:
        return News("started-turn" if is_awaited else "started")
    was_awaited = before.table.turn == after.table.turn and before.waits_for(person.id)
    return News("turn") if is_awaited and not was_awaited else None


def _of_pause(before: LoadedTable, after: LoadedTable, person: Player) -> News | None:
    """Say whether an agreed pause has just been asked of a person, begun, been called off, or will end."""
    old, new = before.table.agreed_pause, after.table.agreed_pause
    if new is None:
        return News("pause-off") if old and old.ends_at is None and person.id in old.wanted_by else None
    if new.ends_at is not None:
        is_new = old is None or old.ends_at is None
        return News("pause-ending", new.ends_at - after.host.now()) if is_new else None
    if new.began_at is not None:
        is_new = old is None or old.began_at is None or old.ends_at is not None
        return News("pause-began") if is_new else None
    return News("pause-asked") if old is None and person in pauses.yet_to_agree(after) else None
