"""Clocks and stand-ins. A clock runs only while its owner can act."""

from math import inf

from bluffhouse.core import Seat
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.table import GRACE, LoadedTable, Player

NORMAL_PACE = 0.3  # That of the page.


def reveal_seconds(loaded: LoadedTable) -> float:
    """How long the page shows the last round's result: the cards turn, and then each line is read."""
    result, slowness = loaded.state.last_round, min(1.4, 0.3 + 0.7 * loaded.table.pace / NORMAL_PACE)
    return round((1 + 0.4 * len(result.points) + 0.7 * len(result.story())) * slowness, 2) if result else 0


def wind(loaded: LoadedTable) -> None:
    """Follows every change of who can act. On a shared phone, it goes round from the leader."""
    table, in_use = loaded.table, set()
    if table.clock is None and not any(player.hurried or player.deadline for player in table.players):
        return

    def rank(player: Player) -> tuple[bool, int]:
        return player.deadline is None, (table.seats.index(player.id) - loaded.state.leader) % len(
            table.seats
        )

    for player in sorted(loaded.owing(), key=rank):
        deadline = inf
        if not (player.bot or player.stand_in or player.device in in_use):
            in_use.add(player.device)
            if (limit := min(table.clock or inf, table.grace if player.hurried else inf)) < inf:
                deadline = min(player.deadline or inf, max(loaded.now(), table.shown_at) + limit)
        if deadline != (player.deadline or inf):
            table.update(player, deadline=None if deadline == inf else deadline)


def set_clock(loaded: LoadedTable, seconds: float | None, grace: float) -> None:
    """A new clock counts for this very turn, and starts afresh. A request for a stand-in holds.

    People who were promised more than the usual grace may be asleep, so their time is not cut during a game.
    """
    table = loaded.table
    if (seconds, grace) == (table.clock, table.grace):
        return
    promised = min(table.clock or inf, table.grace)
    is_cut = promised > GRACE and min(seconds or inf, grace) < promised
    if is_cut and table.status == "playing" and len(loaded.people_in()) > 1:
        raise Denied(409, "slow")
    for player in loaded.owing():
        if not player.hurried or grace > table.grace:
            table.update(player, deadline=None)
    table.clock, table.grace = seconds, grace
    wind(loaded)


def run_out(loaded: LoadedTable) -> None:
    for player in loaded.owing():
        if not player.bot and player.deadline is not None and player.deadline <= loaded.now():
            loaded.table.update(player, stand_in=True, timed_out=True, hurried=False, deadline=None)
    wind(loaded)


def call_stand_in(loaded: LoadedTable, asker: Player, seat: Seat) -> None:
    """For one's own seat, at once. For another's, only if its owner lets the grace run out."""
    table = loaded.table
    if table.seat_of(asker.id) is None:
        raise Denied(403, "no-seat")
    owner = next((p for p in table.seated() if table.seat_of(p.id) == seat and not p.bot), None)
    if owner == asker and table.status == "playing":
        table.update(asker, stand_in=True, timed_out=False, hurried=False)
    elif owner and owner in loaded.owing():
        table.update(owner, hurried=not owner.stand_in)
    else:
        raise Denied(409, "not-awaited")
    wind(loaded)


def take_back(loaded: LoadedTable, player: Player) -> None:
    if player.stand_in:
        if player.resigned:
            raise Denied(409, "resigned")
        loaded.table.update(player, stand_in=False, timed_out=False, deadline=None)
        wind(loaded)
