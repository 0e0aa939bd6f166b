"""`bluffhouse arena`: matches and round robins."""

from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bluffhouse.cli import jobs, options, terminal
from bluffhouse.core import message
from bluffhouse.locales import system_language
from bluffhouse.records.files import delete, write_text

if TYPE_CHECKING:
    from bluffhouse.lab.standings import Standings


def command(
    names: Annotated[list[str], typer.Argument(metavar="BOT", help=f"Two or more of {options.BOTS}.")],
    game: options.GameFlag = "all-in",
    players: options.Players = None,
    rules: options.RulesFile = None,
    games: Annotated[
        int, typer.Option(min=1, metavar="N", help="Games at each table, rounded up to whole rotations.")
    ] = 200,
    corrected: Annotated[
        bool | None,
        typer.Option("--corrected/--raw", help="Take luck out of scores. Default: if a solver's bot plays."),
    ] = None,
    clock: Annotated[
        float,
        typer.Option(metavar="SECONDS", help="A module:Class bot that takes longer over a move forfeits."),
    ] = 10,
    json: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the results as JSON.")] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the ranking as CSV.")] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the win rates as SVG.")] = None,
    rows: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a CSV row for each game.")] = None,
    records: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Write each game's record.")] = None,
    seed: options.Seed = 0,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Play bots against each other, and rate them.

    Seats rotate with the same dice, and every figure has a 95% interval.
    After an interruption, the same command goes on from where it was.

    Examples:
      bluffhouse arena casual random
      bluffhouse arena own_bot:Honest expert --games 100 --json results.json
      bluffhouse arena expert sharp casual --game gambler --plot wins.svg
    """
    from bluffhouse.bots import lookup
    from bluffhouse.lab import executors
    from bluffhouse.lab.contest import Contest
    from bluffhouse.lab.game_log import GameLog
    from bluffhouse.lab.standings import Standings

    table = options.chosen_game(game, players, rules)
    jobs.check_writable(json, csv, plot, rows, records and records / "a record")
    log = GameLog(rows and rows.absolute(), records and records.absolute())
    contest = Contest.arrange(table, names, games, seed, corrected, clock, log)
    solves = bool(contest.weights) or any(map(lookup.needs_solver, names))
    if solves:
        jobs.check_solver(table)
    with (
        executors.chosen(workers, scheduler) as executor,
        jobs.progress(message("run.playing"), solves) as report,
    ):
        standings = Standings(contest, contest.run(executor, report))
    _print_standings(standings)
    if json:
        write_text(json, dumps(standings.as_data(), indent=2) + "\n")
    if csv:
        write_text(csv, standings.as_csv())
    if plot:
        write_text(plot, standings.as_svg(system_language()))
    delete(contest.checkpoint)


def _print_standings(standings: "Standings") -> None:
    """Print a contest's results: each table's, the ranking, and notes on luck and forfeits."""
    from rich.table import Column, Table

    contest, ranking = standings.contest, standings.ranking()

    def print_table(rows: list[dict[str, object]]) -> None:
        """Print rows under the headings that their keys name. Names may fold, and figures not."""
        columns = (
            Column(
                terminal.words(message(f"arena.{key}")),
                overflow="fold",
                no_wrap=key in ("win-rate", "rating"),
            )
            for key in rows[0]
        )
        table = Table(*columns, box=None, pad_edge=False)
        for row in rows:
            table.add_row(*map(str, row.values()))
        terminal.console.print(table, "")

    if len(contest.tables) > 1:
        print_table(
            [
                {"table": "" if index else ", ".join(seats), "bot": line.bot, "win-rate": line.win_rate}
                for seats, lines in standings.by_table()
                for index, line in enumerate(lines)
            ]
        )
    print_table(
        [
            {"bot": line.bot, "games": line.games, "win-rate": line.win_rate, "rating": rating}
            | ({"raw": f"{line.raw.value:.1%}"} if contest.weights else {})
            for _, line, rating in ranking
        ]
    )
    terminal.say(message("arena.intervals", fair=f"{100 / contest.game.players:.1f}"))
    saved = standings.variance_saved
    if saved:
        terminal.say(message("arena.saved", times=f"{saved:.1f}"))
    for bot, line, _ in ranking:
        if line.is_widened:
            terminal.say(message("arena.widened", bot=line.bot, raw=str(line.raw)), style="yellow")
        for count, first in standings.forfeits(bot):
            terminal.say(message("arena.forfeits", bot=line.bot, n=count, first=first), style="yellow")
