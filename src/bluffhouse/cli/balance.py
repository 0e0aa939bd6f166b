"""`bluffhouse balance`: what a set of rules does to a game."""

from pathlib import Path
from typing import Annotated

import typer

from bluffhouse.cli import jobs, options, terminal
from bluffhouse.core import Refusal, message
from bluffhouse.core.settings import assignments
from bluffhouse.locales import system_language
from bluffhouse.records.files import write_text
from bluffhouse.solver import shelf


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
        typer.Option(metavar="X", help="How much to train for rules that have no weights. 0 for not at all."),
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
    from bluffhouse.lab import cluster
    from bluffhouse.lab.balance import report
    from bluffhouse.lab.balance.study import Study

    if not 0 <= effort <= 20:
        raise Refusal(message("balance.effort", value=effort))
    game = options.chosen_game(name, players, rules)
    tables = dict.fromkeys([game, options.chosen_game(game.name, game.players, against)])
    jobs.check_writable(html)
    sides = []
    with cluster.executor(workers, scheduler) as executor:
        for table in tables:
            if effort and not shelf.is_trained(table):
                jobs.train(table, executor, seed, effort)
            if not shelf.is_trained(table):
                terminal.say(message("balance.untrained"), style="yellow")
            with jobs.progress(message("run.playing")) as heard:
                sides.append(Study.arrange(table, games, seed).run(executor, heard))
    write_text(html, report.html(sides, system_language()))
    for side in sides:
        side.study.checkpoint.unlink(missing_ok=True)
        changes = list(assignments(side.study.game.house_rules))
        terminal.say(message("balance.house-rules" if changes else "balance.default-rules", rules=changes))
        for seat, rate in enumerate(side.seats()):
            terminal.say(message("balance.seat", seat=seat, rate=str(rate)))
        terminal.say(message("balance.mean-length", rounds=f"{side.mean_length():.1f}"))
    terminal.say(message("balance.written", file=str(html)))
