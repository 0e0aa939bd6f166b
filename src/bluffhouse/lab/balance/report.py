"""The balance report: one HTML file, for one set of rules or for two side by side."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

from bluffhouse.coach import charts
from bluffhouse.coach.charts import Chart
from bluffhouse.coach.report import render
from bluffhouse.core import Move, message
from bluffhouse.core.intervals import Rate
from bluffhouse.core.settings import assignments
from bluffhouse.lab.balance import contrast
from bluffhouse.lab.balance.study import Findings, Usage

Key = TypeVar("Key")


class MoveGroup(NamedTuple):
    """One section on moves: those with one verb and a number, or all that have no number."""

    heading: str
    chart: Chart | None
    rows: list[tuple[Move, int, Usage]]  # With the index of the set of rules.


def html(sides: Sequence[Findings], language: str) -> str:
    """Return the balance report on the findings for one or two sets of rules, as a self-contained page."""
    report, game = _Report(sides, language), sides[0].study.game
    return render(
        "lab/balance/report.html.jinja",
        title=report.text("title", game=game.name, players=game.players),
        language=language,
        sides=sides,
        report=report,
        text=report.text,
        contrast=contrast,
        assignments=assignments,
        colours=charts.BAR_COLOURS,
    )


class _Report:
    """The figures and charts that the report's template asks for, in one language."""

    def __init__(self, sides: Sequence[Findings], language: str) -> None:
        self.sides, self.language, self.game = sides, language, sides[0].study.game

    def text(self, key: str, **params: object) -> str:
        """Return the report's text with the key `balance.KEY`."""
        return message(f"balance.{key}", **params).text(self.language)

    def seats_ahead(self, side: Findings) -> list[int]:
        """Return the seats that clearly win more than a fair share under one set of rules."""
        return [seat for seat, rate in enumerate(side.seats()) if rate.low > 1 / self.game.players]

    def seat_shares(self) -> charts.Rows:
        """Return, by each seat's name, its share of the wins under each set of rules."""
        shares = [dict(enumerate(side.seats())) for side in self.sides]
        return _rows(
            self.game.seats, shares, lambda seat: message("seat", number=seat + 1).text(self.language)
        )

    def seats_chart(self) -> Chart:
        """Return the chart of each seat's share of the wins, with a line at a fair share."""
        title = message("arena.plot").text(self.language)
        return charts.bars(title, self.seat_shares(), mark=1 / self.game.players)

    def topic_chart(self, topic: str) -> Chart | None:
        """Return the chart of how often each case of a topic came up, or None if this game has none."""
        shares = [side.shares(topic) for side in self.sides]
        cases = sorted({case for each in shares for case in each})
        if not cases:
            return None
        title = self.text("of-games" if topic in ("lengths", "endings") else "of-rounds")
        if isinstance(cases[0], int):
            return charts.columns(title, _rows(range(cases[0], cases[-1] + 1), shares, str))
        return charts.bars(title, _rows(cases, shares, lambda case: self.text(f"fact.{case}")))

    def move_groups(self) -> Iterator[MoveGroup]:
        """Yield the sections on how often each move is chosen, in the order of the game's verbs."""
        usages = [side.moves() for side in self.sides]
        taken = [{move: usage.taken for move, usage in each.items()} for each in usages]
        verbs = [Move(example).verb for example in self.game.verbs]
        groups: dict[str, list[Move]] = {}
        for move in sorted(
            {*usages[0], *usages[-1]}, key=lambda move: (verbs.index(move.verb), move.numbers)
        ):
            groups.setdefault(move.verb if move.numbers else "", []).append(move)
        for verb, moves in groups.items():
            rows = [
                (move, side, each[move]) for move in moves for side, each in enumerate(usages) if move in each
            ]
            if verb:
                by_number = _rows(moves, taken, lambda move: move.partition(" ")[2])
                yield MoveGroup(verb, charts.columns(f"{verb}: {self.text('taken')}", by_number), rows)
            else:
                yield MoveGroup(", ".join(moves), None, rows)


def _rows(
    keys: Sequence[Key], sides: Sequence[Mapping[Key, Rate]], label: Callable[[Key], str]
) -> charts.Rows:
    """Return a chart's rows: under each key's label, its rate under each set of rules that has one."""
    return {label(key): [side.get(key) for side in sides] for key in keys}
