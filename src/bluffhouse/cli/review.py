"""`bluffhouse review`: which moves cost a game, and why."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import Progress
from rich.table import Table

from bluffhouse import records
from bluffhouse.cli.terminal import console, errors, say, words
from bluffhouse.coach import writeup
from bluffhouse.coach.review import RoundReview, Summary, review_round, rounds, summarise
from bluffhouse.coach.teacher import percent
from bluffhouse.core import Refusal, message
from bluffhouse.core.plain import json_value
from bluffhouse.locales import system_language
from bluffhouse.records.files import write_text

GRADE_STYLES = {"inaccuracy": "yellow", "mistake": "red", "blunder": "bold red"}


def command(
    file: Annotated[Path, typer.Argument(metavar="RECORD", help="A game, finished or not, as TOML.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print every decision, as JSON.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write every decision to a page with charts.")
    ] = None,
) -> None:
    """Grade each decision of a game, and say why.

    Prints each round's errors with the better move, then each player's accuracy.

    Examples:
      bluffhouse review game.toml
      bluffhouse review game.toml --html game.html
      bluffhouse review game.toml --json
    """
    record = records.read(file)
    reviews: list[RoundReview] = []
    if html and html.exists() and html.samefile(file):
        raise Refusal(message("review.own-record"))
    numbers = rounds(record)
    for number, played in numbers.items():
        with Progress(console=errors, transient=True, disable=not errors.is_terminal) as progress:
            title = words(writeup.round_title(number) if reviews else message("review.starting"))
            progress.add_task(title, total=len(numbers), completed=len(reviews))
            reviews.append(review_round(played))
        if not as_json and not html:
            _print_round(reviews[-1], record.names)
    summary = summarise(record, reviews)
    if html:
        write_text(html, writeup.html(record.game, reviews, summary, record.names, system_language()))
    if as_json:
        print(json.dumps({"rounds": json_value(reviews), **json_value(summary)}))
    else:
        _print_summary(reviews, summary, record.names)


def _print_round(review: RoundReview, names: Sequence[str]) -> None:
    """Print a round's errors with their reasons, and each seat's chance to win after it."""
    say(writeup.round_title(review.round), style="bold underline")
    for decision in review.decisions:
        if decision.grade != "fine":
            say(decision.headline, names, style=GRADE_STYLES[decision.grade])
            for line in writeup.explanation(decision):
                say("  " + words(line, names))
    chances = [message("shown", seat=seat, card=f"{percent(p)}%") for seat, p in enumerate(review.after)]
    say(message("review.chances", chances=chances), names, style="cyan")
    console.print()


def _print_summary(reviews: Sequence[RoundReview], summary: Summary, names: Sequence[str]) -> None:
    """Print each player's accuracy, the costliest decisions and the best bluff, and the closing notes."""
    table = Table(box=None)
    for key in writeup.COLUMNS:
        table.add_column(
            words(message(f"review.column.{key}")), justify="left" if key == "player" else "right"
        )
    for row in writeup.standings(summary):
        table.add_row(*(words(cell, names) for cell in row))
    console.print(table)
    say(message("review.method"), style="dim")
    console.print()
    for key, decisions in writeup.highlights(reviews, summary).items():
        say(message(key), style="bold")
        for each in decisions:
            say(f"  {words(writeup.round_title(each.round))} · {words(each.headline, names)}")
    for note in writeup.notes(summary):
        console.print()
        say(" ".join(words(sentence, names) for sentence in note))
