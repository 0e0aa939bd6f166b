"""`bluffhouse balance`: what a set of rules does to a game."""

from concurrent.futures import Executor
from pathlib import Path
from typing import Annotated

import typer

from bluffhouse.cli import terminal
from bluffhouse.cli.arena import Scheduler, Seed, Workers, check_writable, progress
from bluffhouse.core import Game, Refusal, message
from bluffhouse.locales import system_language
from bluffhouse.records.files import write_text


def command(
    name: terminal.GameName,
    players: terminal.Players = None,
    rules: terminal.RulesFile = None,
    against: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Rules to compare with. Default: the default rules.")
    ] = None,
    games: Annotated[int, typer.Option(min=2, help="For each set of rules.")] = 500,
    effort: Annotated[
        float, typer.Option(help="How much to train for rules that have no weights yet. 0 for not at all.")
    ] = 0.25,
    html: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the report.")] = Path(
        "balance.html"
    ),
    seed: Seed = 0,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Report on seats, length, endings and every move, from the expert's games against itself."""
    from bluffhouse.lab import cluster
    from bluffhouse.lab.balance import report
    from bluffhouse.lab.balance.study import Study

    if not 0 <= effort <= 20:
        raise Refusal(message("balance.effort", value=effort))
    game = terminal.chosen_game(name, players, rules)
    tables = dict.fromkeys([game, terminal.chosen_game(name, game.players, against)])
    check_writable(html)
    sides = []
    with cluster.executor(workers, scheduler) as executor:
        for table in tables:
            _prepare(table, executor, seed, effort)
            with progress(message("run.playing")) as heard:
                sides.append(Study.arrange(table, games, seed).run(executor, heard))
    write_text(html, report.html(sides, system_language()))
    for side in sides:
        side.study.checkpoint.unlink(missing_ok=True)
        changes = list(report.assignments(side.study.game.house_rules))
        terminal.say(message("balance.house-rules" if changes else "balance.default-rules", rules=changes))
        for seat, rate in enumerate(side.seats()):
            terminal.say(message("balance.seat", seat=seat, rate=str(rate)))
        terminal.say(message("balance.mean-length", rounds=f"{side.mean_length():.1f}"))
    terminal.say(message("balance.written", file=str(html)))


def _prepare(game: Game, executor: Executor, seed: int, effort: float) -> None:
    """Train values for rules that have none, or say that they have none."""
    from bluffhouse.lab import training
    from bluffhouse.solver import shelf

    if shelf.is_trained(game):
        return
    if not effort:
        terminal.say(message("balance.untrained"), style="yellow")
        return
    for table in training.tables_to_train(game):
        with progress(message("train.title", game=table.name, players=table.players)) as heard:
            path = training.train(table, executor, seed, effort, heard)
        terminal.say(message("train.saved", file=str(path)))
