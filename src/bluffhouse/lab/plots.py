"""Bar charts of rates with their intervals, as SVG that stands alone or inside a page."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape

from rich.cells import cell_len

from bluffhouse.lab.intervals import Rate

COLOURS = ("#2a7f62", "#d9822b")
INK, GRID = "#22302b", "#d9dedb"
WIDTH, BAR, GAP, TOP, LETTER = 560, 16, 10, 34, 7.4

Rows = Mapping[str, Sequence[Rate | None]]
"""By label, a rate for each series."""


def bars(title: str, rows: Rows, mark: float | None = None) -> str:
    """Lying bars, for a few long labels. `mark` draws a dashed line, such as at a fair share."""
    left = 16 + LETTER * max(map(cell_len, rows))
    width, series = max(WIDTH, left + 320), len(next(iter(rows.values())))
    pitch, ticks = series * BAR + GAP, _ticks(rows, mark or 0)
    bottom, scale = TOP + pitch * len(rows), (width - left - 60) / ticks[-1]
    parts = []
    for tick in ticks:
        x = left + tick * scale
        parts += [_line(x, TOP, x, bottom, GRID), _text(x, bottom + 16, f"{100 * tick:g}%", "middle")]
    for row, (label, rates) in enumerate(rows.items()):
        parts.append(_text(left - 8, TOP + (row + 0.5) * pitch + 4, label, "end"))
        for index, rate in _present(rates):
            y = TOP + row * pitch + GAP / 2 + index * BAR
            size, low, high = (max(each, 0) * scale for each in rate)
            parts.append(_box(left, y, size, BAR - 2, index, f"{label}: {rate}"))
            parts.append(_line(left + low, y + BAR / 2 - 1, left + high, y + BAR / 2 - 1, INK))
            parts.append(
                _text(
                    left + _clear_of(mark and mark * scale, high + 6),
                    y + BAR - 4,
                    f"{100 * rate.value:.1f}%",
                    "start",
                )
            )
    if mark:
        parts.append(_line(left + mark * scale, TOP, left + mark * scale, bottom, INK, dashed=True))
    return _svg(title, width, bottom + 26, parts)


def columns(title: str, rows: Rows) -> str:
    """Standing bars, for many short labels."""
    left, bottom, ticks = 46, TOP + 150, _ticks(rows, 0)
    pitch, scale = min((WIDTH - left - 10) / len(rows), 130), (bottom - TOP) / ticks[-1]
    parts = []
    for tick in ticks:
        y = bottom - tick * scale
        parts += [_line(left, y, WIDTH - 10, y, GRID), _text(left - 6, y + 4, f"{100 * tick:g}%", "end")]
    for row, (label, rates) in enumerate(rows.items()):
        if row % (1 + int(22 / pitch)) == 0:
            parts.append(_text(left + (row + 0.5) * pitch, bottom + 16, label, "middle"))
        for index, rate in _present(rates):
            thick = 0.8 * pitch / len(rates)
            x, (size, low, high) = left + (row + 0.1) * pitch + index * thick, (each * scale for each in rate)
            parts.append(_box(x, bottom - size, thick, size, index, f"{label}: {rate}"))
            parts.append(_line(x + thick / 2, bottom - low, x + thick / 2, bottom - high, INK))
    return _svg(title, WIDTH, bottom + 26, parts)


def _clear_of(line: float | None, x: float) -> float:
    """Where a percentage can start, so that the dashed line does not cross it."""
    return line + 6 if line and x - 2 < line < x + 6 * LETTER else x


def _present(rates: Sequence[Rate | None]) -> Iterator[tuple[int, Rate]]:
    return ((index, rate) for index, rate in enumerate(rates) if rate)


def _ticks(rows: Rows, least: float) -> list[float]:
    most = max([least, 0.001, *(rate.high for rates in rows.values() for _, rate in _present(rates))])
    step = next((step for step in (0.002, 0.01, 0.02, 0.05, 0.1, 0.2) if most <= 5 * step), 0.25)
    return [round(step * count, 3) for count in range(2 + int(most / step - 1e-9))]


def _box(x: float, y: float, width: float, height: float, series: int, tip: str) -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
    return f'<rect {place} fill="{COLOURS[series]}"><title>{escape(tip)}</title></rect>'


def _line(x1: float, y1: float, x2: float, y2: float, colour: str, dashed: bool = False) -> str:
    dashes = ' stroke-dasharray="3 3"' * dashed
    return f'<path d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}" stroke="{colour}"{dashes}/>'


def _text(x: float, y: float, text: str, anchor: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" style="text-anchor:{anchor}">{escape(text)}</text>'


def _svg(title: str, width: float, height: float, parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" width="{width:.0f}" '
        f'role="img" aria-label="{escape(title)}" font-family="sans-serif" font-size="12" fill="{INK}">'
        '<rect width="100%" height="100%" fill="#fff"/>'
        f'<text x="8" y="19" style="text-anchor:start" font-weight="600">{escape(title)}</text>'
        f"{''.join(parts)}</svg>\n"
    )
