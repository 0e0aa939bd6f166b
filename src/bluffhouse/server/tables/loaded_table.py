"""A table in memory: what is stored about it, together with the state of its game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bluffhouse.core import Seat, State
from bluffhouse.core.events import Event
from bluffhouse.core.resignation import after_resignations, with_true_winners
from bluffhouse.records import stand_ins
from bluffhouse.server.tables.strangers import Stranger
from bluffhouse.server.tables.table import Player, Table

MOVES_WITH_EVENTS = 6  # The events of so many moves are kept, since several can reach a page as one change.
SHORTEST_CLOCK_WITH_REMINDER = 600  # In seconds. On a shorter one, it would come too late to help.
CLOCK_SHARE_LEFT_AT_REMINDER = 0.25


class Host(NamedTuple):
    """The things that a table needs to know of the server on which it runs."""

    now: Callable[[], float]  # The server's uptime in seconds, by which all of a table's clocks go.
    listens_at: Callable[[str], bool] = lambda address: True  # Whether a phone can get in at that address.
    house_bots: Mapping[str, frozenset[tuple[str, int]]] = {}  # The games and numbers of players of each.


class MoveRow(NamedTuple):
    """A move as the database keeps it."""

    ply: int  # How many moves came before it in its game.
    turn: int
    seat: Seat
    player: int | None
    move: str
    aided: bool  # A stand-in, a hint or a record chose it, so it shows nothing of its player.
    by_stand_in: bool


@dataclass
class LoadedTable:
    """A table with the state of its game, and with the moves that are yet to be stored."""

    table: Table
    state: State
    host: Host
    unsaved_moves: list[MoveRow] = field(default_factory=list)
    events: tuple[list[Event], ...] = ()  # What a spectator saw of each of the latest moves.
    stand_in_moves: tuple[int, ...] = ()  # Where the state's history has the moves of stand-ins.
    maker: str = ""  # The client who made it. That is never stored.

    @property
    def solver_client(self) -> str:
        """The client whose share of the solver the table's bots use."""
        return Stranger(self.maker) if self.table.made_by_stranger else self.maker

    def copy(self) -> "LoadedTable":
        """Make a copy on which to try a change. It has no unsaved moves yet."""
        table = Table(**vars(self.table))
        return LoadedTable(table, self.state, self.host, [], self.events, self.stand_in_moves, self.maker)

    def begin(self, state: State) -> None:
        """Put a new game on the table, at this state."""
        self.state, self.events, self.stand_in_moves = state, (), ()

    def play(self, seat: Seat, move: str, by_stand_in: bool, keeps_events: bool = True) -> None:
        """Play a move in the game. Working out its events takes time, so catching up leaves most out."""
        if keeps_events:
            self.state, events = self.state.step(seat, move)
            self.events = (*self.events, events)[-MOVES_WITH_EVENTS:]
        else:
            self.state = self.state.play(seat, move)
        self.stand_in_moves = stand_ins.places_after(
            self.stand_in_moves, self.state.history, seat, by_stand_in
        )

    def apply_resignations(self) -> None:
        """End the game if only one seat is left that can win it, and give no win to a resigned seat."""
        if resigned := self.table.resigned_seats:
            self.state = after_resignations(self.state, resigned)
            self.events = tuple(with_true_winners(events, self.state) for events in self.events)

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's place, from 1, once the game is over. Seats that nothing sets apart share a place.

        The winners come first, then the others as the game's rules rank them, and last any that resigned.
        """
        state, resigned = self.state, self.table.resigned_seats
        if not state.is_over:
            return ()
        finishes = [
            () if seat in resigned else (seat in state.winners, *state.standing(seat))
            for seat in state.game.seats
        ]
        return tuple(1 + sum(other > own for other in finishes) for own in finishes)

    def players_to_move(self) -> list[Player]:
        """List the players who are asked for a move."""
        seats = self.state.to_move if self.table.status == "playing" else ()
        return [self.table.player(self.table.seats[seat]) for seat in seats]

    def waits_for(self, player_id: int) -> bool:
        """Say whether a person has to make a move themselves now: no stand-in, premove or pause spares it."""
        return not self.table.is_paused_by_agreement and any(
            player.id == player_id and not (player.is_played_by_bot or player.premove)
            for player in self.players_to_move()
        )

    def people_still_in(self) -> list[Player]:
        """List the people who have neither resigned from the game nor been knocked out."""
        return [
            player
            for seat, player in enumerate(self.table.seated())
            if not (player.bot or player.resigned or self.state.is_out(seat))
        ]

    def is_mostly_by_stand_in(self, player: Player) -> bool:
        """Say whether a stand-in has made most of a player's moves in the game on the table."""
        return stand_ins.mostly_played(self.state.history, self.stand_in_moves, self.table.seat_of(player.id))

    @property
    def is_paused(self) -> bool:
        """Whether the game waits for a person to come back, because time ran out and none is left playing.

        Stand-ins play on by themselves only if everyone who is still in has asked them to, or at a night,
        where other tables are waiting.
        """
        if self.table.skip or self.table.night or not any(player.timed_out for player in self.table.players):
            return False
        people = self.people_still_in()
        return all(person.stand_in for person in people) and any(person.timed_out for person in people)

    def reminder_at(self, player: Player) -> float | None:
        """Say when a player who owes a move is to be told that their clock is nearly out, if they still are.

        Someone whose time the others have cut short was told at that moment.
        """
        clock = self.table.clock or 0
        if player.deadline in (None, player.reminded_of) or clock < SHORTEST_CLOCK_WITH_REMINDER:
            return None
        if player.hurried and self.table.stand_in_wait < clock:
            return None
        return player.deadline - CLOCK_SHARE_LEFT_AT_REMINDER * clock

    @property
    def due_at(self) -> float | None:
        """When something next happens by itself: a bot's move, a premove, a reminder, or time running out."""
        pause = self.table.agreed_pause
        times = [pause.ends_at if pause else None]
        for player in [] if self.is_paused else self.players_to_move():
            if player.is_played_by_bot:
                times.append(self.table.bots_at)
            elif player.premove:
                times.append(0)
            else:
                times += [self.reminder_at(player), player.deadline]
        return min((time for time in times if time is not None), default=None)
