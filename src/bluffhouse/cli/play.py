"""`bluffhouse play`: one person against bots."""

import os
import random
import shlex
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from bluffhouse import bots, records
from bluffhouse.bots import lookup
from bluffhouse.cli import options, saves
from bluffhouse.cli.interrupts import INTERRUPTED
from bluffhouse.cli.narration import Narrator
from bluffhouse.cli.prompt import Quit, ask
from bluffhouse.cli.seating import Seating
from bluffhouse.cli.terminal import complain, console, say
from bluffhouse.core import CHANCE, Game, Refusal, Seat, State, games, message
from bluffhouse.core.errors import printable
from bluffhouse.core.moves import tidy
from bluffhouse.core.playout import roll
from bluffhouse.core.resignation import after_resignations
from bluffhouse.records import Record, stand_ins


def command(
    game: Annotated[str, typer.Argument(metavar="GAME", help="all-in, gambler, or a record to resume.")],
    players: options.Players = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help=f"Once for all opponents, or once for each: {options.BOTS}. Default: casual."
        ),
    ] = None,
    rules: options.RulesFile = None,
    name: Annotated[str | None, typer.Option("--name", metavar="NAME", help="Your name.")] = None,
    seat: Annotated[
        int | None, typer.Option(metavar="N", help="Your seat. Default: 1, which leads first.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Makes the dice and the bots repeat.")] = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A new file for the record. Default: in your data folder."),
    ] = None,
) -> None:
    """Play against bots in the terminal.

    The game is saved after every move. At the prompt, `help` explains the moves.

    Examples:
      bluffhouse play all-in
      bluffhouse play gambler --bot expert --bot mule --save game.toml
      bluffhouse play game.toml
    """
    typed = [option if lookup.is_guest(option) else tidy(option) for option in bot or []]
    kinds = [kind for option in typed for kind in option.replace(",", " ").split()]
    source = Path(game) if _is_record(game) else None
    if source is None:
        count = players if len(kinds) < 2 else players or len(kinds) + 1
        record = Record(options.chosen_game(game, count, rules), ())
    elif players is None and rules is None:
        record = records.read(source)
    else:
        raise Refusal(message("terminal.error.resuming"))
    seating = Seating.arrange(record, name, seat, kinds)
    narrator = Narrator(seating.names, seating.seat)
    if record.state.is_over:
        narrator.ending(record)
        return
    for kind in set(seating.bots.values()):  # A bot that cannot play is refused before a file is made.
        lookup.load(kind, game=record.game)
    _play_and_save(record, seating, narrator, saves.place(record, source, save), seed)


def _is_record(text: str) -> bool:
    """Whether the GAME argument names a file to resume, and not a game."""
    return tidy(text) not in games.names() and (os.path.lexists(text) or any(mark in text for mark in "./\\"))


def _play_and_save(
    earlier: Record, seating: Seating, narrator: Narrator, path: Path, seed: int | None
) -> None:
    """Play until the game ends or the player stops, with the record kept up to date."""
    state, stand_in_moves = earlier.state, earlier.stand_in_places()

    def record() -> Record:
        """Return the record of the game as it now stands."""
        played = replace(Record.of(state), resigned=earlier.resigned, stand_in_moves=stand_in_moves)
        return played.among(seating.players)

    status, was_saved = 0, _save(path, record(), warn=True)
    try:
        _welcome(state.game, seating, narrator)
        for seat, state in _play_moves(earlier, seating, narrator, seed):
            stand_in_moves = stand_ins.places_after(stand_in_moves, state.history, seat, by_stand_in=False)
            was_saved = _save(path, record(), warn=was_saved)
        narrator.ending(record())
    except (Quit, KeyboardInterrupt) as stop:
        console.print()
        status = 0 if isinstance(stop, Quit) else INTERRUPTED
    if not _save(path, record(), warn=True):
        complain(message("terminal.rescue"))
        print(record().text())
        sys.exit(status or 1)
    code, verb = ("terminal.replay", "replay") if state.is_over else ("terminal.resume", "play")
    file = f'"{path.absolute()}"' if os.name == "nt" else shlex.quote(str(path.absolute()))
    say(message(code, command=f"bluffhouse {verb} {printable(file)}"))
    sys.exit(status)


def _save(path: Path, record: Record, warn: bool) -> bool:
    """Write the record, and return whether that worked. If not, the next move tries again."""
    try:
        records.write(path, record)
    except Refusal as error:
        if warn:
            complain(message("terminal.unsaved", cause=error.reason))
        return False
    return True


def _welcome(game: Game, seating: Seating, narrator: Narrator) -> None:
    """Print the game's title, who sits where, and how to get help."""
    narrator.opening(game)
    opponents = [message("terminal.opponent", seat=seat, bot=kind) for seat, kind in seating.bots.items()]
    say(message("terminal.seating", number=seating.seat + 1, opponents=opponents), seating.names)
    say(message("terminal.welcome"), style="dim")


def _ready_bots(game: Game, seating: Seating, source: random.Random | None) -> dict[Seat, bots.Bot]:
    """Load the opponents by seat and let them compile, with a warning if one is untrained for the rules."""
    if any(map(lookup.needs_solver, seating.bots.values())):
        say(message("terminal.compiling"), style="dim")
    ready = {
        seat: lookup.load(kind, source.getrandbits(32) if source else None)
        for seat, kind in seating.bots.items()
    }
    for kind, bot in dict(zip(seating.bots.values(), ready.values(), strict=True)).items():
        bot.warm_up(game)
        if not bot.knows(game):
            say(message("bot.untrained", bot=kind), style="yellow")
    return ready


def _play_moves(
    earlier: Record, seating: Seating, narrator: Narrator, seed: int | None
) -> Iterator[tuple[Seat, State]]:
    """Play on from a record. After each move, give the seat that made it and the new state."""
    state = earlier.state
    # The position is part of the seed, or a resumed game would see the same dice again.
    seeded = None if seed is None else random.Random(f"{seed} {len(state.history)}")
    opponents, dice = _ready_bots(state.game, seating, seeded), seeded or random.SystemRandom()
    narrator.heading(state)
    while not state.is_over:
        # Where all are asked at once, the bots go first, so that the player hears what they claim.
        seat = next((seat for seat in state.to_move if seat != seating.seat), seating.seat)
        if seat == CHANCE:
            move = roll(state, dice)
        elif seat in opponents:
            move = opponents[seat].choose(state.view(seat))
        else:
            move = ask(state, seat, narrator, [bot for _, bot in seating.players])
        state, events = state.step(seat, move, narrator.seat)
        state = after_resignations(state, earlier.resigned)
        yield seat, state
        narrator.tell(events, state)
        if seat in opponents and (claim := opponents[seat].claim(state.view(seat))):
            narrator.claim(seat, claim)
