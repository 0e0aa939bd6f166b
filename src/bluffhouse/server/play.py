"""What happens at a table during a game: moves, rolls, clocks and stand-ins."""

import random
import time
from typing import Any

from bluffhouse.core import CHANCE, Seat, draw
from bluffhouse.server.denied import Denied
from bluffhouse.server.table import MoveRow, Player, Sitting

SECURE = random.SystemRandom()
STAND_IN = "casual"
GRACE = 15  # Seconds that a player still has, once the others ask for a stand-in.
REVEAL = 5  # Seconds that a reveal takes to watch. Clocks and paced bots allow for it.


def start(sitting: Sitting) -> None:
    """The first seat always leads, so the seats turn until the chosen leader sits there."""
    table = sitting.table
    first = SECURE.randrange(len(table.seats)) if table.leader == "lots" else table.leader
    table.seats = table.seats[first:] + table.seats[:first]
    table.leader = "lots" if table.leader == "lots" else 1
    table.status, table.skip = "playing", False
    table.games += 1
    for player in table.players:
        table.update(player, ready=False)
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
    if table.player(player.id).deadline is not None:
        table.update(player, deadline=None)
    if len(before.to_move) == 1:  # Otherwise more moves are being collected, and the turn stands still.
        _ask(sitting, pause=REVEAL if sitting.state.last_round is not before.last_round else 0)
    elif table.clock and not (player.bot or player.stand_in):
        for other in sitting.owing():  # They may be waiting for this very phone.
            table.update(other, deadline=max(other.deadline or 0, time.time() + table.clock))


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
    table, now = sitting.table, time.time()
    table.turn += 1
    table.bots_at = 0 if table.skip else now + table.pace + pause * min(table.pace, 1)
    for player in sitting.owing():
        table.update(player, deadline=table.clock and now + pause + table.clock)
    if sitting.state.is_over:
        table.status = "over"
        for player in table.players:  # Everyone decides for themselves whether to play again.
            table.update(player, stand_in=False)
        for seat in sitting.state.winners:
            winner = table.player(table.seats[seat])
            table.update(winner, wins=winner.wins + 1)


def adjust(sitting: Sitting, settings: dict[str, Any]) -> None:
    """Change what may change during a game. Skipping, and taking the clock away, count for this very turn."""
    table = sitting.table
    vars(table).update(settings)
    if settings.get("skip"):
        table.bots_at = 0
    if "clock" in settings and table.clock is None:
        for player in sitting.owing():
            table.update(player, deadline=None)


def call_stand_in(sitting: Sitting, asker: Player, seat: Seat) -> None:
    """For one's own seat, at once. For another's, only if its owner lets the grace run out."""
    table = sitting.table
    if table.seat_of(asker.id) is None:
        raise Denied(403, "no-seat")
    owner = next((p for p in table.seated() if table.seat_of(p.id) == seat and not p.bot), None)
    if owner == asker and table.status == "playing":
        table.update(asker, stand_in=True)
    elif owner and owner in sitting.owing():
        table.update(owner, deadline=min(time.time() + GRACE, owner.deadline or float("inf")))
    else:
        raise Denied(409, "not-awaited")


def take_back(sitting: Sitting, player: Player) -> None:
    if player.stand_in:
        clock = sitting.table.clock
        sitting.table.update(player, stand_in=False, deadline=clock and time.time() + clock)


def run_clocks(sitting: Sitting) -> None:
    for player in sitting.owing():
        if not player.bot and player.deadline is not None and player.deadline <= time.time():
            sitting.table.update(player, stand_in=True, deadline=None)
