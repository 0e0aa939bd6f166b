"""The balance report: one HTML file, for one set of rules or for two side by side."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from bluffhouse.coach import charts
from bluffhouse.coach.report import Html, page, table, tag
from bluffhouse.core import Move, message
from bluffhouse.core.intervals import Rate
from bluffhouse.core.settings import assignments
from bluffhouse.lab.balance import contrast
from bluffhouse.lab.balance.study import Findings, Usage

STYLE = """
figure svg { max-width: 100%; height: auto; border-radius: .4rem } figure svg text { font-size: 12px }
.wide { overflow-x: auto; font-size: .88rem } td { white-space: nowrap } th { text-align: right }
"""
LETTERS = "AB"
Key = TypeVar("Key")


def html(sides: Sequence[Findings], language: str) -> str:
    return _Report(sides, language).page()


class _Report:
    def __init__(self, sides: Sequence[Findings], language: str) -> None:
        self.sides, self.language, self.game = sides, language, sides[0].study.game

    def page(self) -> str:
        title = self._text("title", game=self.game.name, players=self.game.players)
        sections = [self._differences(), self._seats(), self._lengths()]
        sections += [*map(self._topic, ("endings", "rounds", "numbers"))]
        method = tag("h2", self._text("method")), tag("p", self._text("how")), tag("p", self._text("caveat"))
        return page(
            title, self.language, tag("style", Html(STYLE)), self._rules(), sections, self._moves(), method
        )

    def _rules(self) -> Iterator[Html]:
        for index, side in enumerate(self.sides):
            study = side.study
            changes = list(assignments(study.game.house_rules))
            rules = self._text("house-rules", rules=changes) if changes else self._text("default-rules")
            played = self._text("played", n=study.games, seed=study.seed, weights=study.digest)
            untrained = tag("strong", self._text("untrained"))
            values = untrained if study.effort is None else self._text("trained", effort=f"{study.effort:g}")
            yield tag("p", self._key(index), tag("strong", rules), " ", played, " ", values)

    def _differences(self) -> list[object]:
        if len(self.sides) < 2:
            return []
        found = contrast.differences(*self.sides)
        rows = [[what.text(self.language), *figures] for what, *figures in found]
        return [
            tag("h2", self._text("differences")),
            _table(["", self._key(0), self._key(1)], rows) if rows else tag("p", self._text("no-difference")),
            tag("p", self._text("confounded")) if rows and contrast.is_confounded(*self.sides) else None,
        ]

    def _seats(self) -> list[object]:
        names = [message("seat", number=seat + 1).text(self.language) for seat in self.game.seats]
        rows = dict(zip(names, zip(*(side.seats() for side in self.sides), strict=True), strict=True))
        fair = 1 / self.game.players
        verdicts = []
        for index, side in enumerate(self.sides):
            ahead = [seat for seat, rate in enumerate(side.seats()) if rate.low > fair]
            verdict = self._text("ahead", seats=ahead) if ahead else self._text("level")
            verdicts.append(tag("p", self._key(index), verdict))
        plot = charts.bars(message("arena.plot").text(self.language), rows, fair)
        return [tag("h2", self._text("seats")), verdicts, tag("figure", plot), self._shares(rows)]

    def _lengths(self) -> list[object]:
        means = [
            tag("p", self._key(index), self._text("mean-length", rounds=str(side.length())))
            for index, side in enumerate(self.sides)
        ]
        return self._topic("lengths", means)

    def _topic(self, topic: str, *notes: object) -> list[object]:
        shares = [side.shares(topic) for side in self.sides]
        if not (keys := sorted({key for each in shares for key in each})):
            return []
        heading, title = (
            tag("h2", self._text(topic)),
            self._text("of-games" if topic in ("lengths", "endings") else "of-rounds"),
        )
        if isinstance(keys[0], int):
            rows = _rows(range(keys[0], keys[-1] + 1), shares, str)
            return [heading, notes, tag("figure", charts.columns(title, rows))]
        rows = _rows(keys, shares, lambda key: self._text(f"fact.{key}"))
        return [heading, notes, tag("figure", charts.bars(title, rows))]

    def _moves(self) -> Iterator[object]:
        yield tag("h2", self._text("moves")), tag("p", self._text("moves-key"))
        usages = [side.moves() for side in self.sides]
        verbs = [Move(example).verb for example in self.game.verbs]
        moves = sorted({*usages[0], *usages[-1]}, key=lambda move: (verbs.index(move.verb), move.numbers))
        groups: dict[str, list[Move]] = {}
        for move in moves:
            groups.setdefault(move.verb if move.numbers else "", []).append(move)
        headings = [self._text(key) for key in ("move", "a-game", "taken", "won", "loss")]
        for verb, group in groups.items():
            yield tag("h3", verb or ", ".join(group))
            if verb:
                taken = [{move: usage.taken for move, usage in each.items()} for each in usages]
                rows = _rows(group, taken, lambda move: move.partition(" ")[2])
                yield tag("figure", charts.columns(f"{verb}: {self._text('taken')}", rows))
            lines = (
                [[self._key(index), move], *_cells(each[move])]
                for move in group
                for index, each in enumerate(usages)
                if move in each
            )
            yield _table(headings, lines)

    def _shares(self, rows: charts.Rows) -> Html:
        headings = ["", *([self._key(index), self._text("share")] for index in range(len(self.sides)))]
        return _table(headings, ([label, *map(str, rates)] for label, rates in rows.items()))

    def _key(self, index: int) -> Html | None:
        """Which rules a figure is for, in the colour of their bars."""
        return (
            tag("b", f"■ {LETTERS[index]} ", style=f"color: {charts.COLOURS[index]}")
            if self.sides[1:]
            else None
        )

    def _text(self, key: str, **params: object) -> str:
        return message(f"balance.{key}", **params).text(self.language)


def _rows(
    keys: Sequence[Key], sides: Sequence[Mapping[Key, Rate]], label: Callable[[Key], str]
) -> charts.Rows:
    return {label(key): [side.get(key) for side in sides] for key in keys}


def _cells(usage: Usage) -> list[str]:
    loss = "–" if usage.loss is None else f"{100 * usage.loss:.1f}"
    return [f"{usage.a_game:.2f}", f"{100 * usage.taken.value:.1f}%", str(usage.won or "–"), loss]


def _table(headings: Iterable[object], rows: Iterable[Iterable[object]]) -> Html:
    return tag("div", table(headings, rows), **{"class": "wide"})
