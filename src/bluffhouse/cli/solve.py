"""`bluffhouse solve`: the solver's mix and values at a record's last position."""

import json
import os
import re
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table

from bluffhouse import analysis, records
from bluffhouse.cli import jobs, options, terminal
from bluffhouse.core import CHANCE, Refusal, View, games, message, positions


def command(
    source: Annotated[
        str, typer.Argument(metavar="RECORD", help="An unfinished game, as TOML, or a position in quotes.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    rules: options.RulesFile = None,
) -> None:
    """Show the expert's mix at the end of a record, and what each move is worth.

    Examples:
      bluffhouse solve game.toml
      bluffhouse solve game.toml --json
      bluffhouse solve "all-in r3 p1 pot0 18:4,7 22:1,9"
    """
    record = _record(source, rules)
    state = record.state
    if state.is_over or state.to_move == (CHANCE,):
        raise Refusal(message("solve.over" if state.is_over else "solve.chance"))
    jobs.check_solver(record.game)
    if as_json:
        print(json.dumps({"seats": [_figures(state.view(seat)) for seat in state.to_move]}))
        return
    for seat in state.to_move:
        terminal.say(message("solve.seat", seat=seat), record.names, style="bold")
        _print_analysis(state.view(seat), record.names)


def _record(source: str, rules: Path | None) -> records.Record:
    """Return the record that the argument names, or an empty one that starts at the position that it is."""
    if os.path.lexists(source) or not _is_position(source):
        if rules is not None:
            raise Refusal(message("solve.rules"))
        return records.read(Path(source))
    position = positions.parse(source)
    return records.Record.of(options.chosen_game(position.game, len(position.seats), rules).start_at(source))


def _is_position(text: str) -> bool:
    """Whether a text is meant as a position, sound or not, and not as the name of a missing file."""
    words = positions.clean(text).split()
    if not words or re.search(r"\.[a-z]", text, re.IGNORECASE):
        return False
    return words[0] in games.names() or (len(words) > 2 and re.match(r"r\d", words[1]) is not None)


def _figures(view: View) -> dict[str, object]:
    """Return the solver's figures for one seat's view, as `--json` prints them."""
    found = analysis.of(view)
    return {"seat": view.seat, **{key: getattr(found, key) for key in ("chances", "mix", "values", "error")}}


def _print_analysis(view: View, names: tuple[str, ...]) -> None:
    """Print each legal move with its share of the mix and its value, and beliefs about hidden cards."""
    found = analysis.of(view)
    table = Table(box=None)
    for key in ("move", "mix", "value"):
        table.add_column(
            terminal.words(message(f"solve.{key}")), justify="left" if key == "move" else "right"
        )
    for move in view.legal_moves:
        table.add_row(move, f"{found.mix.get(move, 0):.1%}", f"{found.values[move]:.1%}")
    terminal.console.print(table)
    for seat, belief in found.advice.beliefs.items():
        cards = [f"{card} ({chance:.0%})" for card, chance in belief.items() if chance >= 0.005]
        terminal.say(message("solve.belief", seat=seat, cards=cards), names)
    terminal.say(message("solve.error", error=f"{100 * found.error:.1f}"))
