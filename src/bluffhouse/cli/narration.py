"""A game in words: each move as it is made, and the table as it stands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rich.table import Table

from bluffhouse.cli.terminal import console, say, words
from bluffhouse.core import Game, Message, Move, Seat, State, View, message
from bluffhouse.core.events import CardsShown, Event, Moved, RoundBegan
from bluffhouse.core.settings import assignments
from bluffhouse.locales import all_texts
from bluffhouse.records import Record


@dataclass(frozen=True)
class Narrator:
    """The teller of a game in the terminal. It says no more than `seat` may know, or a spectator if None."""

    names: Sequence[str]
    seat: Seat | None = None

    def opening(self, game: Game) -> None:
        """Print the game's title and its house rules."""
        say(message("terminal.title", game=game.name, players=game.players), style="bold")
        house_rules(game)

    def heading(self, state: State) -> None:
        """Print the number of the round that a state is in, if it is in one."""
        if state.round and not state.is_over:
            console.print()
            say(message("round.number", round=state.round), style="bold underline")

    def tell(self, events: Iterable[Event], after: State, by_stand_in: bool = False) -> None:
        """Print a move, and what followed from it, given its events and the state after it."""
        for event in events:
            if isinstance(event, Moved):
                names = list(self.names) or [""] * after.game.players
                if by_stand_in:
                    names[event.seat] = words(message("end.stand-in", seat=event.seat), self.names)
                say(_describe_move(after.game, event), names)
            elif isinstance(event, CardsShown) and after.last_round:
                for line in after.last_round.story():
                    say(line, self.names, style="yellow")
            elif isinstance(event, RoundBegan):
                self.heading(after)

    def claim(self, seat: Seat, claim: str) -> None:
        """Print what a bot says at the table, such as `played 1`, in words."""
        said = Move(claim)
        text = message(f"claim.{said.verb}", n=sum(said.numbers))
        say(message("terminal.says", seat=seat, claim=text), self.names, style="magenta")

    def table(self, view: View) -> None:
        """Print the table as a view shows it, with a row for each seat."""
        sheet = view.sheet()
        grid = Table(box=None, header_style="dim")
        for heading in ("", *(words(message(key)) for key in sheet.columns)):
            grid.add_column(heading, overflow="fold")
        for seat, cells in enumerate(zip(*sheet.columns.values(), strict=True)):
            name = words(message("name", seat=seat), self.names)
            grid.add_row(name, *map(words, cells), style="bold" if seat == self.seat else None)
        facts = list(sheet.facts)
        if not view.is_over:
            facts.append(message("terminal.leader", seat=view.leader))
        console.print()
        say(" | ".join(words(fact, self.names) for fact in facts), style="cyan")
        console.print(grid)
        for note in sheet.notes:
            say(note, self.names, style="dim")

    def ending(self, record: Record) -> None:
        """Show the table at the end of a record, who was absent, and who has won or is to move."""
        state = record.state
        self.table(state.view(self.seat))
        console.print()
        for absence in record.absences():
            say(absence, self.names)
        if state.is_over:
            code = "end.shared" if len(state.winners) > 1 else "end.winner"
            say(message(code, seats=state.winners), self.names, style="bold green")
        elif state.chance_outcomes():
            say(message("terminal.unrolled", game=state.game.name))
        else:
            say(message("terminal.unfinished", seats=state.to_move), self.names)


def house_rules(game: Game) -> None:
    """Print how a game's rules differ from the defaults, if they do."""
    changes = list(assignments(game.house_rules))
    if changes:
        say(message("terminal.house-rules", rules=changes))


def _describe_move(game: Game, moved: Moved) -> Message:
    """Return the sentence that tells a move, with other words if it lies face down."""
    seat, move = moved.seat, moved.move
    code = f"{game.name}.move.{move.verb}"
    if move == move.masked() and f"{code}-hidden" in all_texts("en"):
        code += "-hidden"
    return message(code, seat=seat, n=sum(move.numbers), faces=move.partition(" ")[2])
