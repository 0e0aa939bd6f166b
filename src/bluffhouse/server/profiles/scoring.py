"""What a game does to the profiles at its table: when it raises or lowers a rating, and what else it counts
for.

`ratings.py` has the arithmetic. Which games are rated at all is the table's affair: see `Table.unrated`.
"""

from collections.abc import Mapping

from bluffhouse.core import Seat
from bluffhouse.records import Record, stand_ins
from bluffhouse.server.profiles.profile import Entrant, Outcome, Profile, Score
from bluffhouse.server.profiles.ratings import Rating, bot_ratings, rating_after
from bluffhouse.server.tables.loaded_table import LoadedTable
from bluffhouse.server.tables.table import Player, Table

ABANDONED_AFTER_SECONDS = 3600  # Unless the table's clock or grace is longer.


def score_game(
    loaded: LoadedTable, seats: Mapping[str, Seat], profiles: Mapping[str, Profile], now: float
) -> dict[str, Outcome]:
    """Count a game that has just ended in the profiles that `seats` names, and give the result of each.

    All three mappings go by the id of a profile.
    """
    table, winners = loaded.table, loaded.state.winners
    entrants = [
        Entrant(
            player.name,
            player.bot,
            player.portrait,
            won=seat in winners and not player.resigned,
            resigned=player.resigned,
            stand_in_played=loaded.is_mostly_by_stand_in(player),
        )
        for seat, player in enumerate(table.seated())
    ]
    before = _ratings_by_seat(table, {seat: profiles[id].rating(table.game) for id, seat in seats.items()})
    outcomes = {}
    for id, seat in seats.items():
        outcomes[id] = Outcome(table.id, table.games, table.game, now, seat, entrants, table.unrated)
        if not table.unrated:
            share = 1 / len(winners) if entrants[seat].won else 0
            _rate(profiles[id], outcomes[id], before[:seat] + before[seat + 1 :], share)
        for friend, their_seat in seats.items():
            if their_seat != seat:
                mine, theirs = entrants[seat], entrants[their_seat]
                profiles[id].add_score(friend, Score(theirs.name, 1, int(mine.won), int(theirs.won)))
    return outcomes


def _rate(profile: Profile, outcome: Outcome, rivals: list[Rating], share_of_win: float) -> None:
    """Move a person's rating by one result.

    What a stand-in mostly played can lower it, but never raise it.
    """
    before = profile.rating(outcome.game)
    after = rating_after(before, rivals, share_of_win)
    if after.value > before.value and outcome.players[outcome.seat].stand_in_played:
        outcome.unrated = "stand-in"
    else:
        profile.ratings[outcome.game] = after
        outcome.rating, outcome.change = after, after.value - before.value


def unrated_outcome(table: Table, number: int, seat: Seat, record: Record, ended_at: float) -> Outcome:
    """Give the result of a game that ended before its player had a profile. It counts for no rating."""
    winners, entrants = record.state.winners, []
    for each, ((name, bot), player) in enumerate(zip(record.players, table.players_of(record), strict=True)):
        entrants.append(
            Entrant(
                name,
                bot,
                player.portrait if player else None,
                won=each in winners and each not in record.resigned,
                resigned=each in record.resigned,
                stand_in_played=stand_ins.mostly_played(record.moves, record.stand_in_moves, each),
            )
        )
    return Outcome(table.id, number, record.game.name, ended_at, seat, entrants, "old")


def count_if_abandoned(profile: Profile, loaded: LoadedTable, player: Player, idle_seconds: float) -> bool:
    """Count a rated game as lost if it waits for someone who has stayed away, and say whether it does.

    The profile is only shown like this, and never stored, so the loss goes away when the game goes on.
    """
    table = loaded.table
    is_long = idle_seconds > max(ABANDONED_AFTER_SECONDS, table.clock or 0, table.grace)
    is_awaited = player.timed_out if loaded.is_paused else player in loaded.players_to_move()
    if table.is_paused_by_agreement:
        return False
    if table.unrated or not (is_long and is_awaited and table.status == "playing"):
        return False
    by_player = zip(table.seats, _ratings_by_seat(table, {}), strict=True)
    rivals = [rating for id, rating in by_player if id != player.id]
    profile.ratings[table.game] = rating_after(profile.rating(table.game), rivals, share_of_win=0)
    return True


def _ratings_by_seat(table: Table, known: Mapping[Seat, Rating]) -> list[Rating]:
    """List each seat's rating: a person's if it is known, a bot's fixed one, or else a newcomer's."""
    of_bots = bot_ratings(table.game)
    return [
        known.get(seat) or of_bots.get(player.bot or "", Rating())
        for seat, player in enumerate(table.seated())
    ]
