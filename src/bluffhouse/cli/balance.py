"""`bluffhouse balance`: what a set of rules does to a game."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bluffhouse.cli import jobs, options, terminal
from bluffhouse.core import Refusal, message
from bluffhouse.core.settings import assignments
from bluffhouse.locales import system_language
from bluffhouse.records.files import delete, write_text

if TYPE_CHECKING:
    from bluffhouse.lab.balance.study import Findings


def command(
    name: options.GameName,
    players: options.Players = None,
    rules: options.RulesFile = None,
    against: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Rules to compare with. Default: the default rules.")
    ] = None,
    games: Annotated[int, typer.Option(min=2, metavar="N", help="Games under each set of rules.")] = 500,
    effort: Annotated[
        float,
        typer.Option(metavar="X", help="How much to train for house rules, unless that was done. 0: never."),
    ] = 0.25,
    html: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the report.")] = Path(
        "balance.html"
    ),
    seed: options.Seed = 0,
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Report what a set of rules does to a game.

    The expert plays itself, and the report has seats, length, endings and moves.
    After an interruption, the same command goes on from where it was.

    Examples:
      bluffhouse balance all-in --players 3
      bluffhouse balance gambler --rules house.toml --html house.html
      bluffhouse balance gambler --rules house.toml --effort 0 --games 100
    """
    from bluffhouse.lab import executors
    from bluffhouse.lab.balance import report
    from bluffhouse.lab.balance.study import Study

    if not 0 <= effort <= 20:
        raise Refusal(message("balance.effort", value=effort))
    game = options.chosen_game(name, players, rules)
    tables = dict.fromkeys([game, options.chosen_game(game.name, game.players, against)])
    jobs.check_writable(html)
    sides = []
    with executors.chosen(workers, scheduler) as executor:
        for table in tables:
            if table.house_rules and effort > (Study.arrange(table, games, seed).effort or 0):
                jobs.train(table, executor, seed, effort)
            jobs.check_solver(table, warning="balance.untrained")
            with jobs.progress(message("run.playing")) as on_progress:
                sides.append(Study.arrange(table, games, seed).run(executor, on_progress))
    write_text(html, report.html(sides, system_language()))
    for side in sides:
        delete(side.study.checkpoint)
        _print_findings(side)
    if len(sides) > 1:
        _print_differences(*sides)
    terminal.say(message("balance.written", file=str(html)))


def _print_findings(side: "Findings") -> None:
    """Print the main figures for one set of rules: each seat's share of wins, and a game's length."""
    changes = list(assignments(side.study.game.house_rules))
    title = message("balance.house-rules" if changes else "balance.default-rules", rules=changes)
    terminal.say(title, style="bold")
    for seat, rate in enumerate(side.seats()):
        terminal.say(message("balance.seat", seat=seat, rate=str(rate)))
    terminal.say(message("balance.mean-length", rounds=str(side.length())))
    terminal.console.print()


def _print_differences(one: "Findings", other: "Findings") -> None:
    """Print the figures in which two sets of rules clearly differ."""
    from bluffhouse.lab.balance import contrast

    terminal.say(message("balance.differences"), style="bold")
    found = contrast.differences(one, other)
    for difference in found:
        terminal.say(message("balance.difference", **difference._asdict()))
    if not found or contrast.is_confounded(one, other):
        terminal.say(message("balance.confounded" if found else "balance.no-difference"))
    terminal.console.print()
