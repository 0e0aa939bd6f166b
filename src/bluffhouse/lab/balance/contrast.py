"""What two sets of rules clearly differ in: the figures whose 95% intervals do not overlap."""

from collections.abc import Iterator
from typing import NamedTuple

from bluffhouse.core import Message, message
from bluffhouse.core.intervals import Rate
from bluffhouse.lab.balance.study import Findings


class Difference(NamedTuple):
    """One figure in which two sets of rules differ: what it measures, and its value under each."""

    what: Message
    one: str
    other: str


def differences(one: Findings, other: Findings) -> list[Difference]:
    """Return the figures that clearly differ: the length of a game, and then rates, furthest apart first."""
    rates = [(what, a, b) for what, a, b in _rates(one, other) if a.low > b.high or b.low > a.high]
    rates.sort(key=lambda row: -abs(row[1].value - row[2].value))
    found = [Difference(what, str(a), str(b)) for what, a, b in rates]
    a, b = one.length(), other.length()
    if abs(a.mean - b.mean) > a.margin + b.margin:
        found.insert(0, Difference(message("balance.lengths"), str(a), str(b)))
    return found


def is_confounded(one: Findings, other: Findings) -> bool:
    """Whether one side's bots were not trained for its rules, which too may show as a difference."""
    return None in (one.study.effort, other.study.effort)


def _rates(one: Findings, other: Findings) -> Iterator[tuple[Message, Rate, Rate]]:
    """Yield each rate that both studies measured: its label, and its value in each."""

    def label(topic: str, what: object) -> Message:
        """Return the name of one figure: its topic, and its case within that."""
        return message("balance.figure", topic=message(f"balance.{topic}"), what=what)

    for seat, rates in enumerate(zip(one.seats(), other.seats(), strict=True)):
        yield label("share", message("name", seat=seat)), *rates
    for topic in ("endings", "rounds"):
        for key in one.shares(topic) | other.shares(topic):
            yield label(topic, message(f"balance.fact.{key}")), one.share(topic, key), other.share(topic, key)
    others = other.moves()
    for move, usage in one.moves().items():
        if move in others:
            yield label("taken", move), usage.taken, others[move].taken
