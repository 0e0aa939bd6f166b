"""What the end of a game does to the profiles at its table."""

from collections.abc import Mapping, Sequence

from bluffhouse.core import Seat
from bluffhouse.server.profiles.profile import Entrant, Outcome, Profile, Score
from bluffhouse.server.profiles.ratings import Rating, anchors, rated
from bluffhouse.server.tables.table import LoadedTable, Player, Table

LEFT_AFTER = 3600  # Seconds, unless the table's clock or grace is longer.


def settle(
    loaded: LoadedTable, seats: Mapping[str, Seat], profiles: Mapping[str, Profile], now: float
) -> dict[str, Outcome]:
    """Changes the profiles that `seats` names, and gives the result of each."""
    table, outcomes = loaded.table, {}
    players = [
        Entrant(p.name, p.bot, p.portrait, seat in loaded.state.winners and not p.resigned, p.resigned)
        for seat, p in enumerate(table.seated())
    ]
    before = _ratings(table, {seat: profiles[id].rating(table.game) for id, seat in seats.items()})
    for id, seat in seats.items():
        profile, won = profiles[id], players[seat].won
        outcomes[id] = outcome = Outcome(table.id, table.games, table.game, now, seat, players, table.unrated)
        if not table.unrated:
            mine = profile.rating(table.game)
            after = rated(mine, before[:seat] + before[seat + 1 :], won / len(loaded.state.winners))
            profile.ratings[table.game] = outcome.rating = after
            outcome.change = after.value - mine.value
        for other, theirs in seats.items():
            if theirs != seat:
                profile.add_score(other, Score(players[theirs].name, 1, int(won), int(players[theirs].won)))
    return outcomes


def has_left(loaded: LoadedTable, player: Player, idle_seconds: float) -> bool:
    """Whether a rated game waits for someone who has stayed away, and so counts as lost until it is over."""
    table = loaded.table
    is_long = idle_seconds > max(LEFT_AFTER, table.clock or 0, table.grace)
    is_awaited = player.timed_out if loaded.is_paused else player in loaded.owing()
    return table.status == "playing" and not table.unrated and is_long and is_awaited


def if_lost(table: Table, player: Player, mine: Rating) -> Rating:
    rivals = zip(table.seats, _ratings(table, {}), strict=True)
    return rated(mine, [rating for id, rating in rivals if id != player.id], 0)


def _ratings(table: Table, known: Mapping[Seat, Rating]) -> list[Rating]:
    bots: Sequence[str] = [player.bot or "" for player in table.seated()]
    return [known.get(seat) or anchors(table.game).get(bot, Rating()) for seat, bot in enumerate(bots)]
