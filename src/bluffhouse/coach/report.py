"""Filling in the Jinja templates of our self-contained pages and charts. Every value is escaped."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from bluffhouse.core import message

if TYPE_CHECKING:
    import jinja2


def render(template: str, **values: object) -> str:
    """Return a template filled in with these values. It is named by its path within the package."""
    return _environment().get_template(template).render(values)


@cache
def _environment() -> "jinja2.Environment":
    """Return the one Jinja environment, in which a template can also call `message`."""
    import jinja2  # Late, since most commands write no page.

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parents[1]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals["message"] = message
    return environment
