"""Self-contained HTML pages. A plain string is always escaped."""

from collections.abc import Iterable
from html import escape

SHAPES = ("path", "polyline", "rect")  # In SVG a tag may close itself.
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
    if name in SHAPES and not content:
        return Html(f"<{name}{pairs}/>")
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
