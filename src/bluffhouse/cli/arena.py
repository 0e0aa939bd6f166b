"""`bluffhouse arena`: matches and round robins."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bluffhouse import bots
from bluffhouse.cli import terminal
from bluffhouse.core import Message, Refusal, message
from bluffhouse.locales import system_language
from bluffhouse.records.files import write_text

if TYPE_CHECKING:
    from bluffhouse.lab.standings import Standings

Seed = Annotated[int, typer.Option(min=0, help="The same seed gives the same figures.")]
Workers = Annotated[int | None, typer.Option(min=1, help="Processes. Default: one for each core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster instead.")]


def command(
    names: Annotated[
        list[str], typer.Argument(metavar="BOT...", help="Two or more, such as expert or module:Class.")
    ],
    game: Annotated[
        str, typer.Option(metavar="NAME", help="all-in, gambler, or one such as all-in-small-v0.")
    ] = "all-in",
    players: terminal.Players = None,
    rules: terminal.RulesFile = None,
    games: Annotated[int, typer.Option(min=1, help="At each table, rounded up to whole rotations.")] = 200,
    corrected: Annotated[
        bool | None,
        typer.Option("--corrected/--raw", help="Take luck out of scores. Default: if a solver's bot plays."),
    ] = None,
    clock: Annotated[float, typer.Option(metavar="SECONDS", help="For a move of a module:Class bot.")] = 10,
    json: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the results as JSON.")] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the ranking as CSV.")] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the win rates as SVG.")] = None,
    seed: Seed = 0,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Play bots against each other, and rate them. Run it again to go on after an interruption."""
    from bluffhouse.adapters import encoding
    from bluffhouse.bots import lookup
    from bluffhouse.lab import cluster
    from bluffhouse.lab.arena import Contest
    from bluffhouse.lab.standings import Standings

    if not 0 < clock <= 86_400:
        raise Refusal(message("arena.clock", value=clock))
    table = terminal.chosen_game(game, players, rules) if rules else encoding.load(game, players)
    check_writable(json, csv, plot)
    contest = Contest.arrange(table, names, games, seed, corrected, clock)
    if any(map(lookup.needs_solver, names)) and not bots.load("expert").knows(table):
        terminal.say(message("solver.untrained"))
    with cluster.executor(workers, scheduler) as executor, progress(message("run.playing")) as report:
        standings = Standings(contest, contest.run(executor, report))
    _show(standings)
    if json:
        write_text(json, standings.as_json())
    if csv:
        write_text(csv, standings.as_csv())
    if plot:
        write_text(plot, standings.as_svg(system_language()))
    contest.checkpoint.unlink(missing_ok=True)


def check_writable(*paths: Path | None) -> None:
    """Before the work, and not after it."""
    for path in filter(None, paths):
        folder = next(parent for parent in path.absolute().parents if os.path.lexists(parent))
        if path.is_dir() or not folder.is_dir() or not os.access(folder, os.W_OK):
            raise Refusal(message("run.unwritable", file=str(path)))


@contextmanager
def progress(title: Message) -> Iterator[Callable[[int, int], None]]:
    """A bar for work that keeps a checkpoint."""
    from rich.progress import Progress

    with Progress(console=terminal.errors, transient=True) as display:
        bar = display.add_task(terminal.words(title), total=None)

        def report(done: int, total: int) -> None:
            if done and display.tasks[0].total is None:
                terminal.errors.print(terminal.words(message("run.resumed", percent=100 * done // total)))
            display.update(bar, completed=done, total=total)

        try:
            yield report
        except KeyboardInterrupt:
            raise Refusal(message("train.interrupted")) from None


def _show(standings: "Standings") -> None:
    from rich.table import Column, Table

    contest, ranking = standings.contest, standings.ranking()

    def show(keys: list[str], rows: list[list[object]]) -> None:
        headings = (Column(terminal.words(message(f"arena.{key}")), overflow="fold") for key in keys)
        table = Table(*headings, box=None, pad_edge=False)
        for row in rows:
            table.add_row(*map(str, row))
        terminal.console.print(table, "")

    if len(contest.tables) > 1:
        rows: list[list[object]] = [
            [", ".join(seats) * (line is lines[0]), line.bot, line.win_rate]
            for seats, lines in standings.by_table()
            for line in lines
        ]
        show(["table", "bot", "win-rate"], rows)
    raw = slice(bool(contest.weights))
    show(
        ["bot", "games", "win-rate", *["raw"][raw], "rating"],
        [[line.bot, line.games, line.win_rate, *[line.raw][raw], rating] for _, line, rating in ranking],
    )
    terminal.say(message("arena.intervals", fair=f"{100 / contest.game.players:.1f}"))
    if saved := standings.variance_saved:
        terminal.say(message("arena.saved", times=f"{saved:.1f}"))
    for bot, line, _ in ranking:
        for count, first in standings.forfeits(bot):
            terminal.say(message("arena.forfeits", bot=line.bot, n=count, first=first), style="yellow")
