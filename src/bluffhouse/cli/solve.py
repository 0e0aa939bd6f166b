"""`bluffhouse solve`: the solver's mix and values at a record's last position."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table

from bluffhouse import analysis, records
from bluffhouse.cli import jobs, terminal
from bluffhouse.core import CHANCE, Refusal, View, message


def command(
    file: Annotated[Path, typer.Argument(metavar="RECORD", help="An unfinished game, as TOML.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Show the expert's mix at the end of a record, and what each move is worth.

    Examples:
      bluffhouse solve game.toml
      bluffhouse solve game.toml --json
    """
    record = records.read(file)
    state = record.state
    if state.is_over or state.to_move == (CHANCE,):
        raise Refusal(message("solve.over" if state.is_over else "solve.chance"))
    jobs.check_solver(record.game)
    if as_json:
        print(json.dumps({"seats": [_figures(state.view(seat)) for seat in state.to_move]}))
        return
    for seat in state.to_move:
        terminal.say(message("solve.seat", seat=seat), record.names, style="bold")
        _show(state.view(seat), record.names)


def _figures(view: View) -> dict[str, object]:
    found = analysis.of(view)
    return {"seat": view.seat, **{key: getattr(found, key) for key in ("chances", "mix", "values", "error")}}


def _show(view: View, names: tuple[str, ...]) -> None:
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
