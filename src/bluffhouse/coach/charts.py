"""The charts of our reports. Each function lays out shapes, and one template writes any of them as SVG.

Lengths are in pixels, from the top left corner. A report is a file that opens with no script and no server,
so it cannot use the page's `web/ui/chart.js`, which draws in the browser as a game goes on.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rich.cells import cell_len

from bluffhouse.coach.report import render
from bluffhouse.core.intervals import Rate

BAR_COLOURS = ("#2a7f62", "#d9822b")  # By series.
LINE_STYLES = (("#b23a2c", "none"), ("#2563b0", "7 4"), ("#7a3fa6", "2 4"), ("#8a5a00", "10 4 2 4"))
INK_COLOUR, GRID_COLOUR, ODDS_COLOUR = "#22302b", "#d9dedb", "#d9a528"
CHART_WIDTH = 560
TITLE_HEIGHT = 34
BAR_HEIGHT, GAP_BETWEEN_ROWS = 16, 10
LETTER_WIDTH = 7.4

Rows = Mapping[str, Sequence[Rate | None]]
"""By label, a rate for each series that has one."""


class Box(NamedTuple):
    """A filled rectangle, such as a bar."""

    x: float
    y: float
    width: float
    height: float
    colour: str
    tooltip: str


class Line(NamedTuple):
    """Straight strokes through two or more points."""

    points: Sequence[tuple[float, float]]
    colour: str = INK_COLOUR
    dashes: str = "none"
    width: float = 1

    @property
    def path(self) -> str:
        """The points as SVG lists them."""
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in self.points)


class Label(NamedTuple):
    """A text, whose `start`, `middle` or `end` is at a point of its baseline."""

    x: float
    y: float
    text: str
    anchor: str = "middle"
    is_bold: bool = False


@dataclass
class Chart:
    """The shapes of one chart, from back to front. In a page's template it turns into inline SVG."""

    title: str
    width: float
    height: float
    grid: list[Line] = field(default_factory=list)
    boxes: list[Box] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    def as_file(self) -> str:
        """Return the chart as the text of an SVG file."""
        return self._svg(is_file=True) + "\n"

    def __html__(self) -> str:
        return self._svg(is_file=False)

    def _svg(self, is_file: bool) -> str:
        """Return the chart as SVG, for a file of its own or for a page."""
        return render("coach/templates/chart.svg.jinja", chart=self, ink=INK_COLOUR, is_file=is_file)


def bars(title: str, rows: Rows, mark: float | None = None) -> Chart:
    """Lay out rates as horizontal bars with their intervals, which suits a few long labels.

    `mark` draws a dashed line, such as at a fair share.
    """
    left = 16 + LETTER_WIDTH * max(map(cell_len, rows))
    width, ticks = max(CHART_WIDTH, left + 320), _ticks(rows, mark or 0)
    row_height = max(map(len, rows.values())) * BAR_HEIGHT + GAP_BETWEEN_ROWS
    bottom, scale = TITLE_HEIGHT + row_height * len(rows), (width - left - 60) / ticks[-1]
    mark_x = left + mark * scale if mark else None
    chart = _with_heading(title, width, bottom + 26)
    for tick in ticks:
        x = left + tick * scale
        chart.grid.append(Line([(x, TITLE_HEIGHT), (x, bottom)], GRID_COLOUR))
        chart.labels.append(Label(x, bottom + 16, f"{100 * tick:g}%"))
    for row, (label, rates) in enumerate(rows.items()):
        chart.labels.append(Label(left - 8, TITLE_HEIGHT + (row + 0.5) * row_height + 4, label, "end"))
        for series, rate in _by_series(rates):
            top = TITLE_HEIGHT + row * row_height + GAP_BETWEEN_ROWS / 2 + series * BAR_HEIGHT
            length, low, high = (max(each, 0) * scale for each in rate)
            middle, figure_x = top + BAR_HEIGHT / 2 - 1, _clear_of(mark_x, left + high + 6)
            chart.boxes.append(
                Box(left, top, length, BAR_HEIGHT - 2, BAR_COLOURS[series], f"{label}: {rate}")
            )
            chart.lines.append(Line([(left + low, middle), (left + high, middle)]))
            chart.labels.append(Label(figure_x, top + BAR_HEIGHT - 4, f"{rate.value:.1%}", "start"))
    if mark_x:
        chart.lines.append(Line([(mark_x, TITLE_HEIGHT), (mark_x, bottom)], dashes="3 3"))
    return chart


def columns(title: str, rows: Rows) -> Chart:
    """Lay out rates as vertical bars with their intervals, which suits many short labels."""
    left, right, bottom, ticks = 46, CHART_WIDTH - 10, TITLE_HEIGHT + 150, _ticks(rows, 0)
    column_width, scale = min((right - left) / len(rows), 130), (bottom - TITLE_HEIGHT) / ticks[-1]
    columns_per_label = 1 + int(22 / column_width)
    chart = _with_heading(title, CHART_WIDTH, bottom + 26)
    for tick in ticks:
        y = bottom - tick * scale
        chart.grid.append(Line([(left, y), (right, y)], GRID_COLOUR))
        chart.labels.append(Label(left - 6, y + 4, f"{100 * tick:g}%", "end"))
    for column, (label, rates) in enumerate(rows.items()):
        if column % columns_per_label == 0:
            chart.labels.append(Label(left + (column + 0.5) * column_width, bottom + 16, label))
        width = 0.8 * column_width / len(rates)
        for series, rate in _by_series(rates):
            x = left + (column + 0.1) * column_width + series * width
            height, low, high = (each * scale for each in rate)
            chart.boxes.append(
                Box(x, bottom - height, width, height, BAR_COLOURS[series], f"{label}: {rate}")
            )
            chart.lines.append(Line([(x + width / 2, bottom - low), (x + width / 2, bottom - high)]))
    return chart


def lines(title: str, steps: Sequence[object], series: Sequence[tuple[str, Sequence[float]]]) -> Chart:
    """Lay out named series of shares from 0 to 1 as lines, with a label for each step and a legend below."""
    left, right, top, bottom = 45, 720, 10, 220

    def x(step: int) -> float:
        """Return how far from the left a step is drawn."""
        return left + (right - left) * step / max(1, len(steps) - 1)

    def y(share: float) -> float:
        """Return how far from the top a share is drawn."""
        return bottom - (bottom - top) * share

    chart = Chart(title, right + 16, bottom + 30 + 18 * len(series))
    for share in (0, 0.5, 1):
        chart.grid.append(Line([(left, y(share)), (right, y(share))], GRID_COLOUR))
        chart.labels.append(Label(left - 6, y(share) + 4, f"{share:.0%}", "end"))
    for step in range(0, len(steps), len(steps) // 20 + 1):
        chart.labels.append(Label(x(step), bottom + 18, str(steps[step])))
    for index, (name, shares) in enumerate(series):
        colour, dashes = LINE_STYLES[index % len(LINE_STYLES)]
        points, legend_y = (
            [(x(step), y(share)) for step, share in enumerate(shares)],
            bottom + 36 + 18 * index,
        )
        chart.lines.append(Line(points, colour, dashes, 2.5))
        chart.lines.append(Line([(left, legend_y), (left + 26, legend_y)], colour, dashes, 2.5))
        chart.labels.append(Label(left + 32, legend_y + 4, name, "start"))
    return chart


def odds(title: str, shares: Mapping[int, float]) -> Chart:
    """Lay out a small bar for each number, such as each card, with its share as a percentage above it."""
    column_width, bottom, tallest = 34, 58, 42
    chart = Chart(title, column_width * len(shares), bottom + 18)
    for column, (number, share) in enumerate(shares.items()):
        middle, height = column_width * (column + 0.5), tallest * share / max(shares.values())
        chart.boxes.append(
            Box(middle - 12, bottom - height, 24, height, ODDS_COLOUR, f"{number}: {share:.0%}")
        )
        chart.labels.append(Label(middle, bottom - height - 3, f"{share:.0%}"))
        chart.labels.append(Label(middle, bottom + 13, str(number), is_bold=True))
    return chart


def _with_heading(title: str, width: float, height: float) -> Chart:
    """Return an empty chart that shows its title at the top."""
    return Chart(title, width, height, labels=[Label(8, 19, title, "start", is_bold=True)])


def _clear_of(line_x: float | None, x: float) -> float:
    """Return where a percentage can start, at `x` or further right, so that a dashed line misses it."""
    return line_x + 6 if line_x and x - 2 < line_x < x + 6 * LETTER_WIDTH else x


def _by_series(rates: Sequence[Rate | None]) -> Iterator[tuple[int, Rate]]:
    """Yield each rate of a row with the number of its series, and skip the series that have none."""
    return ((series, rate) for series, rate in enumerate(rates) if rate)


def _ticks(rows: Rows, least: float) -> list[float]:
    """Return round shares from 0 for an axis's ticks. The last covers every interval, and `least`."""
    most = max([least, 0.001, *(rate.high for rates in rows.values() for _, rate in _by_series(rates))])
    step = next((step for step in (0.002, 0.01, 0.02, 0.05, 0.1, 0.2) if most <= 5 * step), 0.25)
    return [round(step * count, 3) for count in range(2 + int(most / step - 1e-9))]
