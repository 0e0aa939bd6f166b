"""Self-contained HTML pages, with plots as inline SVG. A plain string is always escaped."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape

COLOURS = ("#b23a2c", "#2563b0", "#7a3fa6", "#8a5a00")
DASHES = ("none", "7 4", "2 4", "10 4 2 4")
STYLE = """
body { max-width: 46rem; margin: 1rem auto; padding: 0 1rem; font: 1rem/1.45 system-ui, sans-serif;
  background: #fffcf4; color: #23202b; overflow-wrap: break-word }
table { border-collapse: collapse } th, td { padding: .2rem .5rem; border-bottom: 1px solid #c9bea5 }
td { text-align: right } td:first-child, th:first-child { text-align: left }
figure { margin: 1rem 0 } svg text { font-size: 11px; fill: #5d574d; text-anchor: middle }
details { margin: .3rem 0; padding: .3rem .7rem; border-radius: .5rem; background: #f3ecdb }
summary { cursor: pointer } figcaption span { margin-right: 1rem; white-space: nowrap }
"""


class Html(str):
    """Text that is markup already."""


def tag(name: str, *content: object, **attributes: object) -> Html:
    """`tag("p", "text", stroke_width=2)`. Content may be nested lists, and None is left out."""
    pairs = "".join(f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items())
    return Html(f"<{name}{pairs}>{_markup(content)}</{name}>")


def _markup(content: object) -> str:
    if isinstance(content, Iterable) and not isinstance(content, str):
        return "".join(map(_markup, content))
    return content if isinstance(content, Html) else "" if content is None else escape(str(content))


def page(title: str, language: str, *body: object) -> str:
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    parts = tag("head", Html(head), tag("title", title), tag("style", Html(STYLE)))
    return "<!doctype html>" + tag("html", parts, tag("body", tag("h1", title), body), lang=language)


def table(headings: Iterable[object], rows: Iterable[Iterable[object]]) -> Html:
    head = tag("tr", (tag("th", heading) for heading in headings))
    return tag("table", head, (tag("tr", (tag("td", cell) for cell in row)) for row in rows))


def line_chart(title: str, steps: Sequence[object], lines: Iterable[tuple[str, Sequence[float]]]) -> Html:
    """Named lines of shares from 0 to 1, with a label for each step."""

    def x(step: int) -> float:
        return round(45 + 535 * step / max(1, len(steps) - 1), 1)

    def y(share: float) -> float:
        return round(190 - 180 * share, 1)

    def stroke(index: int, points: str) -> Html:
        look = {"stroke": COLOURS[index % 4], "stroke_dasharray": DASHES[index % 4], "stroke_width": 2.5}
        return tag("polyline", points=points, fill="none", **look)

    drawn, legend = [], []
    for index, (name, shares) in enumerate(lines):
        drawn.append(stroke(index, " ".join(f"{x(step)},{y(share)}" for step, share in enumerate(shares))))
        legend.append(tag("span", tag("svg", stroke(index, "0,3 26,3"), width=30, height=8), name))
    grid = (
        [
            tag("path", d=f"M45 {y(share)}H580", stroke="#c9bea5"),
            tag("text", f"{share:.0%}", x=20, y=y(share) + 4),
        ]
        for share in (0, 0.5, 1)
    )
    every = len(steps) // 20 + 1
    labels = (tag("text", label, x=x(step), y=208) for step, label in enumerate(steps) if step % every == 0)
    plot = tag("svg", grid, labels, drawn, viewBox="0 0 600 215", role="img", aria_label=title)
    return tag("figure", plot, tag("figcaption", legend))


def bar_chart(title: str, shares: Mapping[int, float]) -> Html:
    """A bar for each number, with its share as a percentage."""
    top = max(shares.values())
    bars = (
        [
            tag(
                "rect",
                x=30 * at + 3,
                y=round(55 - 42 * share / top),
                width=24,
                height=round(42 * share / top),
            ),
            tag("text", f"{share:.0%}", x=30 * at + 15, y=round(52 - 42 * share / top)),
            tag("text", number, x=30 * at + 15, y=68, font_weight="bold"),
        ]
        for at, (number, share) in enumerate(shares.items())
    )
    size = {"viewBox": f"0 0 {30 * len(shares)} 72", "width": 30 * len(shares), "style": "max-width: 100%"}
    return tag("figure", tag("figcaption", title), tag("svg", bars, fill="#d9a528", role="img", **size))
