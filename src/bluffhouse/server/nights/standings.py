"""Points, standings and champions. All of them follow from the order in which each game was finished."""

from collections.abc import Sequence
from typing import NamedTuple

from bluffhouse.server.nights.night import Night, Participant
from bluffhouse.server.tables.loaded_table import LoadedTable

POINTS_FOR_FIRST = 12  # It divides evenly among one, two or three rivals, and so does half of it.


class Standing(NamedTuple):
    """How one participant has done in the heats."""

    participant: Participant
    by_heat: dict[int, int]  # Their points in each heat that they have finished.
    wins: int  # The heats in which nobody at their table finished ahead of them.

    @property
    def points(self) -> int:
        """The points of all their heats together."""
        return sum(self.by_heat.values())


def places_in(loaded: LoadedTable) -> tuple[int, ...]:
    """Count, for each person in a finished game, the people who finished ahead of them. Bots do not count.

    Someone whose stand-in made most of their moves is behind all who played for themselves, and someone who
    resigned is last.
    """
    finishes: list[tuple[int, ...]] = []
    for player, place in zip(loaded.table.seated(), loaded.places, strict=True):
        if player.bot:
            continue
        played_it = not loaded.is_mostly_by_stand_in(player)
        finishes.append(() if player.resigned else (played_it, -place))
    return tuple(sum(other > own for other in finishes) for own in finishes)


def points_for(places: Sequence[int]) -> list[int]:
    """Give each person at a table their points: a share for each rival behind them, and half for a tie.

    So the mean is half of `POINTS_FOR_FIRST` at a table of any size, however strong a bot there may be.
    """
    rivals = len(places) - 1
    if not rivals:
        return [POINTS_FOR_FIRST // 2]
    points = []
    for own in places:
        behind, level = sum(other > own for other in places), places.count(own) - 1
        points.append(round(POINTS_FOR_FIRST * (behind + level / 2) / rivals))
    return points


def standings(night: Night) -> list[Standing]:
    """List everyone, best first: by points, then by heats won, and then by lot.

    Until a game has ended, they are in the order of their arrival.
    """
    by_heat: list[dict[int, int]] = [{} for _ in night.participants]
    wins = [0 for _ in night.participants]
    for table in night.heat_tables:
        if table.places is not None:
            for person, place, points in zip(
                table.people, table.places, points_for(table.places), strict=True
            ):
                by_heat[person][table.heat] = points
                if place == 0:
                    wins[person] += 1
    rows = [Standing(each, by_heat[each.id], wins[each.id]) for each in night.participants]
    if not any(by_heat):
        return rows
    return sorted(rows, key=lambda row: (-row.points, -row.wins, row.participant.lot))


def final_places(night: Night) -> dict[int, int]:
    """Give each finalist's place, from 1 and best first, once the final is over.

    Of finalists who tie, the one with more points from the heats is ahead. If those tie too, they share.
    """
    final = night.final
    if final is None or final.places is None:
        return {}
    points = {row.participant.id: row.points for row in standings(night)}
    finishes = {
        person: (place, -points[person]) for person, place in zip(final.people, final.places, strict=True)
    }
    return {
        person: 1 + sum(other < finishes[person] for other in finishes.values())
        for person in sorted(finishes, key=finishes.__getitem__)
    }


def champions(night: Night) -> list[Participant]:
    """List whoever has won the night, which is nobody until the final is over."""
    return [night.participants[person] for person, place in final_places(night).items() if place == 1]
