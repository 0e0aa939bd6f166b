"""What happens at a table during a game: its start, moves and rolls."""

import random
from typing import Any

from bluffhouse.core import CHANCE, Seat, draw
from bluffhouse.core.events import ChipsMoved, Moved
from bluffhouse.server.tables import clocks, talk
from bluffhouse.server.tables.denied import Denied
from bluffhouse.server.tables.table import LoadedTable, MoveRow, Player

SECURE = random.SystemRandom()
STAND_IN = "casual"
DEAR = 5  # Chips put in at once, which would make a person think twice.
LONGEST_SECOND_THOUGHT = 0.7


def start(loaded: LoadedTable) -> None:
    """The first seat always leads, so the seats turn until the chosen leader sits there."""
    table = loaded.table
    first = SECURE.randrange(len(table.seats)) if table.leader == "lots" else table.leader
    table.seats = table.seats[first:] + table.seats[:first]
    table.leader = "lots" if table.leader == "lots" else 1
    table.status, table.skip, table.shown_at = "playing", False, 0
    table.games += 1
    for player in table.players:
        table.update(player, ready=False, failures=0, resigned=False)
    table.unrated = "continued" if table.origin or table.opening else "rules" if table.rules else None
    table.check_rated()
    loaded.begin(table.next_game().start_at(table.origin))
    for seat, notation in table.opening:
        _play(loaded, seat, notation, is_aided=True)
    table.origin, table.opening = None, ()
    _roll(loaded)
    _ask(loaded, pause=0)


def move(loaded: LoadedTable, player: Player, notation: str, turn: int, is_aided: bool = False) -> None:
    table, before = loaded.table, loaded.state
    if (seat := table.seat_of(player.id)) is None:
        raise Denied(403, "no-seat")
    if table.status != "playing":
        raise Denied(409, table.status)
    if turn != table.turn:
        raise Denied(409, "stale")
    _play(loaded, seat, notation, is_aided)
    _roll(loaded)
    if (mover := table.player(player.id)).deadline is not None or mover.hurried:
        table.update(mover, deadline=None, hurried=False)
    if len(before.to_move) == 1:
        is_reveal = loaded.state.last_round is not before.last_round
        _ask(loaded, pause=clocks.reveal_seconds(loaded) if is_reveal else 0)
    else:  # More moves are being collected, and the turn stands still.
        clocks.wind(loaded)


def _play(loaded: LoadedTable, seat: Seat, notation: str, is_aided: bool = False) -> None:
    table, state = loaded.table, loaded.state
    notation = state.understand(seat, notation)
    player = None if seat == CHANCE else table.seats[seat]
    loaded.moves.append(MoveRow(len(state.history), table.turn, seat, player, str(notation), is_aided))
    loaded.play(seat, notation)
    if table.talk and loaded.state.last_round is not state.last_round:
        talk.check_claims(loaded, state)


def _roll(loaded: LoadedTable) -> None:
    while loaded.state.to_move == (CHANCE,):
        _play(loaded, CHANCE, draw(dict(loaded.state.chance_outcomes()), SECURE))


def _ask(loaded: LoadedTable, pause: float) -> None:
    """Open the next turn, or close the game."""
    table, now = loaded.table, loaded.now()
    table.turn += 1
    table.bots_at = 0 if table.skip else now + _thought(loaded, pause)
    if pause:
        table.reveal_seconds, table.shown_at = pause, now + pause
    for player in loaded.owing():
        if player.deadline is not None:
            table.update(player, deadline=None)
    clocks.wind(loaded)
    if loaded.state.is_over:
        table.status = "over"
        for player in table.players:  # Everyone decides for themselves whether to play again.
            table.update(player, stand_in=False, timed_out=False)
        for seat in loaded.state.winners:
            winner = table.player(table.seats[seat])
            table.update(winner, wins=winner.wins + (not winner.resigned))


def _thought(loaded: LoadedTable, reveal: float) -> float:
    """How long a bot takes. It goes by what a spectator has just seen, and so by no secret."""
    if not (pace := loaded.table.pace):
        return 0
    if reveal:  # The next round is got ready meanwhile, unless no person's move would stop the bots.
        return pace + reveal * all(person.stand_in for person in loaded.people_in())
    seen = loaded.events[-1] if loaded.events else []
    has_rolled = any(isinstance(each, Moved) and each.seat == CHANCE for each in seen)
    is_dear = any(isinstance(each, ChipsMoved) and -min(each.changes) >= DEAR for each in seen)
    return pace + min(pace, LONGEST_SECOND_THOUGHT) * (has_rolled or is_dear)


def resign(loaded: LoadedTable, player: Player) -> None:
    """A stand-in finishes the game, at once if no person is left in it."""
    table = loaded.table
    if table.seat_of(player.id) is None:
        raise Denied(403, "no-seat")
    if table.status == "playing":
        table.update(player, resigned=True, stand_in=True, timed_out=False, hurried=False)
        clocks.wind(loaded)
        if not loaded.people_in():
            adjust(loaded, {"skip": True})
    elif not player.resigned:  # A repeat is no fault.
        raise Denied(409, table.status)


def adjust(loaded: LoadedTable, settings: dict[str, Any]) -> None:
    """Change what may change during a game. It counts for this very turn."""
    table = loaded.table
    clocks.set_clock(loaded, settings.get("clock", table.clock), settings.get("grace", table.grace))
    vars(table).update(settings)
    if settings.get("skip"):
        table.bots_at = 0
