"""A limit on the work that one question may take, by a count and never by the clock, so that results repeat.

The solver calls `charge` wherever it does something costly. One unit is about a microsecond of a modern core.
A result that the solver keeps is charged once in each question that needs it, whether or not it was already
at hand. So whether a question fits its limit does not depend on what the process was asked before.
"""

from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from bluffhouse.core import Refusal, message


class TooLarge(Refusal):
    """A question would take more work than it was allowed."""


class Meter:
    """The work that one question has taken so far."""

    def __init__(self) -> None:
        """Start a count of work at zero, with nothing paid for."""
        self.spent = 0.0
        self.paid_for: set[Hashable] = set()

    @contextmanager
    def limited_to(self, units: float) -> Iterator[None]:
        """Count the solver's work in this block, and raise `TooLarge` once the meter passes `units`."""
        token = _running.set((self, units))
        try:
            yield
        finally:
            _running.reset(token)


_running: ContextVar[tuple[Meter, float] | None] = ContextVar("running meter", default=None)


def charge(units: float) -> None:
    """Count work against the limit of the question in hand, if it has one."""
    if running := _running.get():
        meter, limit = running
        meter.spent += float(units)
        if meter.spent > limit:
            raise TooLarge(message("solve.too-large"))


def charge_once(units_each: float, results: Iterable[Hashable]) -> None:
    """Count the work for results that the solver keeps, but for those that this question has paid for."""
    if running := _running.get():
        meter, _ = running
        unpaid = set(results) - meter.paid_for
        meter.paid_for |= unpaid
        charge(units_each * len(unpaid))
