"""What the commands that use the solver, or run for long, share."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager
from pathlib import Path

from bluffhouse import solver
from bluffhouse.cli import interrupts, terminal
from bluffhouse.core import Game, Message, Refusal, message
from bluffhouse.solver import weights_folder


def check_writable(*paths: Path | None) -> None:
    """Refuse any of these files that could not be written, before the long work that fills it."""
    for path in filter(None, paths):
        folder = next(parent for parent in path.absolute().parents if os.path.lexists(parent))
        if not os.access(folder, os.W_OK) or not folder.is_dir() or path.is_dir():
            raise Refusal(message("run.unwritable", file=str(path)))


@contextmanager
def progress(title: Message, compiles: bool = True) -> Iterator[Callable[[int, int], None]]:
    """Show a progress bar for work that keeps a checkpoint, and yield the function that moves it.

    If the work `compiles`, the bar says so until it first moves.
    """
    from rich.progress import Progress

    console, stopped = terminal.errors, message("train.interrupted")
    with (
        interrupts.stoppable(stopped),
        Progress(console=console, transient=True, disable=not console.is_terminal) as display,
    ):
        bar = display.add_task(terminal.words(message("run.starting") if compiles else title), total=None)

        def report(done: int, total: int) -> None:
            """Move the bar. If the first report has work done already, say that an earlier run is resumed."""
            if done and display.tasks[0].total is None:
                console.print(terminal.words(message("run.resumed", percent=100 * done // total)))
            display.update(
                bar, completed=done, total=total, description=terminal.words(title) if done else None
            )

        try:
            yield report
        except BrokenExecutor:
            raise Refusal(stopped) from None


def check_solver(game: Game, warning: str = "solver.untrained") -> None:
    """Refuse a game that the solver cannot play, and warn of rules that it was not trained for."""
    solver.MODEL.check(game.name)
    if not weights_folder.is_trained(game):
        terminal.say(message(warning), style="yellow")


def train(game: Game, executor: Executor, seed: int, effort: float) -> None:
    """Train the solver for a game, and any smaller tables that it needs, telling the terminal how it goes."""
    from bluffhouse.lab import training

    for table in training.tables_to_train(game):
        if training.is_finished(table, seed, effort):
            terminal.say(message("train.finished", file=str(weights_folder.own(table))))
            continue
        check_writable(weights_folder.own(table))
        with progress(message("train.title", game=table.name, players=table.players)) as report:
            path = training.train(table, executor, seed, effort, report)
        terminal.say(message("train.saved", file=str(path)))
