"""`bluffhouse train`: the values between rounds, for any house rules."""

from concurrent.futures import BrokenExecutor, Executor
from typing import Annotated

import typer

from bluffhouse import games
from bluffhouse.cli import terminal
from bluffhouse.cli.arena import Scheduler
from bluffhouse.core import Game, Refusal, message


def command(
    name: terminal.GameName,
    players: Annotated[
        int | None, typer.Option(help="Train for this many. Default: for each number.")
    ] = None,
    rules: terminal.RulesFile = None,
    seed: Annotated[int, typer.Option(min=0, help="The same seed gives the same weights.")] = 0,
    effort: Annotated[float, typer.Option(help="How much to train. Time grows in step with it.")] = 1.0,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes. Default: one for each core.")] = None,
    scheduler: Scheduler = None,
) -> None:
    """Train the solver's bots for a game and its house rules. Run it again to go on after an interruption."""
    from bluffhouse.lab import cluster, training

    if not 0 < effort <= 20:
        raise Refusal(message("train.effort", value=effort))
    counts = games.find(name).player_counts if players is None else [players]
    wanted = [terminal.chosen_game(name, count, rules) for count in counts]
    with cluster.executor(workers, scheduler) as executor:
        for game in (table for each in wanted for table in training.tables_to_train(each)):
            try:
                _train(game, executor, seed, effort)
            except (KeyboardInterrupt, BrokenExecutor):
                raise Refusal(message("train.interrupted")) from None


def _train(game: Game, executor: Executor, seed: int, effort: float) -> None:
    from rich.progress import Progress

    from bluffhouse.lab import training

    title = terminal.words(message("train.title", game=game.name, players=game.players))
    with Progress(console=terminal.errors) as progress:
        bar = progress.add_task(title, total=None)
        path = training.train(
            game,
            executor,
            seed,
            effort,
            lambda done, total: progress.update(bar, completed=done, total=total),
        )
    terminal.say(message("train.saved", file=str(path)))
