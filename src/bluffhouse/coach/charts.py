"""Charts as SVG. Those of rates can stand alone as files. The others need a report's style sheet."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rich.cells import cell_len

from bluffhouse.coach.report import Html, tag

NAMESPACE = "http://www.w3.org/2000/svg"
COLOURS = ("#2a7f62", "#d9822b")
INK, GRID = "#22302b", "#d9dedb"
WIDTH, BAR, GAP, TOP, LETTER = 560, 16, 10, 34, 7.4
# The colour and the dashes of each line.
LINES = (("#b23a2c", "none"), ("#2563b0", "7 4"), ("#7a3fa6", "2 4"), ("#8a5a00", "10 4 2 4"))

Rate = tuple[float, float, float]
"""A share and the two ends of its interval. Its `str` is its bar's tooltip."""
Rows = Mapping[str, Sequence[Rate | None]]
"""By label, a rate for each series."""


def bars(title: str, rows: Rows, mark: float | None = None) -> Html:
    """Lying bars, for a few long labels. `mark` draws a dashed line, such as at a fair share."""
    left = 16 + LETTER * max(map(cell_len, rows))
    width, series = max(WIDTH, left + 320), len(next(iter(rows.values())))
    pitch, ticks = series * BAR + GAP, _ticks(rows, mark or 0)
    bottom, scale = TOP + pitch * len(rows), (width - left - 60) / ticks[-1]
    parts = []
    for tick in ticks:
        x = left + tick * scale
        parts += [_line(x, TOP, x, bottom, GRID), _text(x, bottom + 16, f"{100 * tick:g}%")]
    for row, (label, rates) in enumerate(rows.items()):
        parts.append(_text(left - 8, TOP + (row + 0.5) * pitch + 4, label, "end"))
        for index, rate in _present(rates):
            y = TOP + row * pitch + GAP / 2 + index * BAR
            size, low, high = (max(each, 0) * scale for each in rate)
            parts.append(_box(left, y, size, BAR - 2, COLOURS[index], f"{label}: {rate}"))
            parts.append(_line(left + low, y + BAR / 2 - 1, left + high, y + BAR / 2 - 1, INK))
            beside = left + _clear_of(mark and mark * scale, high + 6)
            parts.append(_text(beside, y + BAR - 4, f"{100 * rate[0]:.1f}%", "start"))
    if mark:
        parts.append(
            _line(left + mark * scale, TOP, left + mark * scale, bottom, INK, stroke_dasharray="3 3")
        )
    return _standalone(title, width, bottom + 26, parts)


def columns(title: str, rows: Rows) -> Html:
    """Standing bars, for many short labels."""
    left, bottom, ticks = 46, TOP + 150, _ticks(rows, 0)
    pitch, scale = min((WIDTH - left - 10) / len(rows), 130), (bottom - TOP) / ticks[-1]
    parts = []
    for tick in ticks:
        y = bottom - tick * scale
        parts += [_line(left, y, WIDTH - 10, y, GRID), _text(left - 6, y + 4, f"{100 * tick:g}%", "end")]
    for row, (label, rates) in enumerate(rows.items()):
        if row % (1 + int(22 / pitch)) == 0:
            parts.append(_text(left + (row + 0.5) * pitch, bottom + 16, label))
        for index, rate in _present(rates):
            thick = 0.8 * pitch / len(rates)
            x, (size, low, high) = left + (row + 0.1) * pitch + index * thick, (each * scale for each in rate)
            parts.append(_box(x, bottom - size, thick, size, COLOURS[index], f"{label}: {rate}"))
            parts.append(_line(x + thick / 2, bottom - low, x + thick / 2, bottom - high, INK))
    return _standalone(title, WIDTH, bottom + 26, parts)


def lines(title: str, steps: Sequence[object], series: Iterable[tuple[str, Sequence[float]]]) -> Html:
    """Named lines of shares from 0 to 1, with a label for each step."""

    def x(step: int) -> float:
        return 45 + 535 * step / max(1, len(steps) - 1)

    def y(share: float) -> float:
        return 190 - 180 * share

    parts, legend = [], []
    for share in (0, 0.5, 1):
        parts += [_line(45, y(share), 580, y(share), "#c9bea5"), _text(20, y(share) + 4, f"{share:.0%}")]
    parts += [_text(x(step), 208, steps[step]) for step in range(0, len(steps), len(steps) // 20 + 1)]
    for index, (name, shares) in enumerate(series):
        parts.append(_polyline(index, [(x(step), y(share)) for step, share in enumerate(shares)]))
        legend.append(tag("span", tag("svg", _polyline(index, [(0, 3), (26, 3)]), width=30, height=8), name))
    plot = tag("svg", parts, viewBox="0 0 600 215", role="img", aria_label=title)
    return tag("figure", plot, tag("figcaption", legend))


def odds(title: str, shares: Mapping[int, float]) -> Html:
    """A small bar for each number, with its share as a percentage."""
    top, width, parts = max(shares.values()), 30 * len(shares), []
    for at, (number, share) in enumerate(shares.items()):
        middle, height = 30 * at + 15, 42 * share / top
        parts.append(_box(middle - 12, round(55 - height), 24, round(height), "#d9a528"))
        parts.append(_text(middle, round(52 - height), f"{share:.0%}"))
        parts.append(_text(middle, 68, number, font_weight="bold"))
    plot = tag("svg", parts, role="img", viewBox=f"0 0 {width} 72", width=width, style="max-width: 100%")
    return tag("figure", tag("figcaption", title), plot)


def _clear_of(line: float | None, x: float) -> float:
    """Where a percentage can start, so that the dashed line does not cross it."""
    return line + 6 if line and x - 2 < line < x + 6 * LETTER else x


def _present(rates: Sequence[Rate | None]) -> Iterator[tuple[int, Rate]]:
    return ((index, rate) for index, rate in enumerate(rates) if rate)


def _ticks(rows: Rows, least: float) -> list[float]:
    most = max([least, 0.001, *(high for rates in rows.values() for _, (_, _, high) in _present(rates))])
    step = next((step for step in (0.002, 0.01, 0.02, 0.05, 0.1, 0.2) if most <= 5 * step), 0.25)
    return [round(step * count, 3) for count in range(2 + int(most / step - 1e-9))]


def _box(x: float, y: float, width: float, height: float, colour: str, tip: str | None = None) -> Html:
    size = {"width": f"{width:.1f}", "height": f"{height:.1f}"}
    return tag("rect", tip and tag("title", tip), x=f"{x:.1f}", y=f"{y:.1f}", **size, fill=colour)


def _line(x1: float, y1: float, x2: float, y2: float, colour: str, **look: str) -> Html:
    return tag("path", d=f"M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}", stroke=colour, **look)


def _polyline(series: int, points: Iterable[tuple[float, float]]) -> Html:
    colour, dashes = LINES[series % len(LINES)]
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return tag("polyline", points=path, fill="none", stroke=colour, stroke_dasharray=dashes, stroke_width=2.5)


def _text(x: float, y: float, text: object, anchor: str = "middle", **look: str) -> Html:
    return tag("text", text, x=f"{x:.1f}", y=f"{y:.1f}", style=f"text-anchor:{anchor}", **look)


def _standalone(title: str, width: float, height: float, parts: list[Html]) -> Html:
    paper = tag("rect", width="100%", height="100%", fill="#fff")
    heading = tag("text", title, x=8, y=19, style="text-anchor:start", font_weight=600)
    frame = {"xmlns": NAMESPACE, "viewBox": f"0 0 {width:.0f} {height:.0f}", "width": f"{width:.0f}"}
    look = {"font_family": "sans-serif", "font_size": 12, "fill": INK}
    return Html(tag("svg", paper, heading, parts, **frame, role="img", aria_label=title, **look) + "\n")
