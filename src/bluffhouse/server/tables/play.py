"""What happens at a table during a game: its start, moves and rolls."""

import random
from typing import Any

from bluffhouse.core import CHANCE, Seat, draw
from bluffhouse.server import clocks
from bluffhouse.server.denied import Denied
from bluffhouse.server.table import MoveRow, Player, Sitting

SECURE = random.SystemRandom()
STAND_IN = "casual"


def start(sitting: Sitting) -> None:
    """The first seat always leads, so the seats turn until the chosen leader sits there."""
    table = sitting.table
    first = SECURE.randrange(len(table.seats)) if table.leader == "lots" else table.leader
    table.seats = table.seats[first:] + table.seats[:first]
    table.leader = "lots" if table.leader == "lots" else 1
    table.status, table.skip, table.shown_at = "playing", False, 0
    table.games += 1
    for player in table.players:
        table.update(player, ready=False, failures=0)
    sitting.state = table.next_game().start()
    for seat, notation in table.opening:
        _play(sitting, seat, notation)
    table.opening = ()
    _roll(sitting)
    _ask(sitting, pause=0)


def move(sitting: Sitting, player: Player, notation: str, turn: int) -> None:
    table, before = sitting.table, sitting.state
    if (seat := table.seat_of(player.id)) is None:
        raise Denied(403, "no-seat")
    if table.status != "playing":
        raise Denied(409, table.status)
    if turn != table.turn:
        raise Denied(409, "stale")
    _play(sitting, seat, notation)
    _roll(sitting)
    if (mover := table.player(player.id)).deadline is not None or mover.hurried:
        table.update(mover, deadline=None, hurried=False)
    if len(before.to_move) == 1:
        is_reveal = sitting.state.last_round is not before.last_round
        _ask(sitting, pause=clocks.reveal_seconds(sitting) if is_reveal else 0)
    else:  # More moves are being collected, and the turn stands still.
        clocks.wind(sitting)


def _play(sitting: Sitting, seat: Seat, notation: str) -> None:
    table, state = sitting.table, sitting.state
    notation = state.understand(seat, notation)
    player = None if seat == CHANCE else table.seats[seat]
    sitting.moves.append(MoveRow(len(state.history), table.turn, seat, player, str(notation)))
    sitting.state = state.play(seat, notation)


def _roll(sitting: Sitting) -> None:
    while sitting.state.to_move == (CHANCE,):
        _play(sitting, CHANCE, draw(dict(sitting.state.chance_outcomes()), SECURE))


def _ask(sitting: Sitting, pause: float) -> None:
    """Open the next turn, or close the game."""
    table, now = sitting.table, sitting.now()
    table.turn += 1
    table.bots_at = 0 if table.skip else now + table.pace + pause * min(table.pace, 1)
    if pause:
        table.reveal_seconds, table.shown_at = pause, now + pause
    for player in sitting.owing():
        if player.deadline is not None:
            table.update(player, deadline=None)
    clocks.wind(sitting)
    if sitting.state.is_over:
        table.status = "over"
        for player in table.players:  # Everyone decides for themselves whether to play again.
            table.update(player, stand_in=False, timed_out=False)
        for seat in sitting.state.winners:
            winner = table.player(table.seats[seat])
            table.update(winner, wins=winner.wins + 1)


def adjust(sitting: Sitting, settings: dict[str, Any]) -> None:
    """Change what may change during a game. It counts for this very turn."""
    table = sitting.table
    clocks.set_clock(sitting, settings.get("clock", table.clock))
    vars(table).update(settings)
    if settings.get("skip"):
        table.bots_at = 0
