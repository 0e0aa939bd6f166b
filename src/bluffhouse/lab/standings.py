"""What a contest showed: win rates, ratings and forfeits, as data and as files."""

import csv
import io
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bluffhouse.coach import charts
from bluffhouse.core import Message, message
from bluffhouse.core.errors import printable
from bluffhouse.core.intervals import (
    NORMAL_CRITICAL_VALUE,
    Rate,
    rate,
    t_critical_value,
    variance_of_mean,
)
from bluffhouse.core.plain import json_value
from bluffhouse.lab.contest import Contest
from bluffhouse.lab.game_log import defuse_formula
from bluffhouse.lab.runs import Sums

BOOTSTRAP_SAMPLES = 400


class Line(NamedTuple):
    """One bot's results, at one table or at all of its own. A rate is its share of the win for each seat."""

    bot: str
    games: int
    win_rate: Rate
    raw: Rate  # With luck left in.

    @property
    def is_widened(self) -> bool:
        """Whether taking luck out has made the interval wider."""
        return self.win_rate.width > self.raw.width + 1e-9


class Rating(NamedTuple):
    """A bot's rating on Elo's scale, and the two ends of its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{round(self.value):+} ({round(self.low):+} … {round(self.high):+})"


@dataclass(frozen=True)
class Standings:
    """The results of a finished contest, worked out from the sums of its scores."""

    contest: Contest
    sums: Sums

    @property
    def labels(self) -> list[str]:
        """The name to show for each bot. One that was entered twice is numbered, as in `casual #2`."""
        names = [printable(name) for name in self.contest.bots]
        return [
            f"{name} #{names[: index + 1].count(name)}" if names.count(name) > 1 else name
            for index, name in enumerate(names)
        ]

    def line(self, bot: int, tables: list[int] | None = None) -> Line:
        """Return a bot's win rates at these tables, or else at all where it played."""
        contest = self.contest
        tables = tables or [index for index, table in enumerate(contest.tables) if bot in table]
        deals = contest.deals * len(tables)

        def scored(kind: str) -> Rate:
            """Return the bot's win rate from its `raw` or its `corrected` scores."""
            mean = sum(self.sums[kind, table, bot] for table in tables) / deals
            variance = sum(self._variance(kind, table, bot) for table in tables) / len(tables) ** 2
            return rate(mean, variance, deals)

        return Line(self.labels[bot], deals * contest.game.players, scored("corrected"), scored("raw"))

    def by_table(self) -> list[tuple[list[str], list[Line]]]:
        """Return, for each table, the bots in its seats and each one's results there."""
        return [
            ([self.labels[bot] for bot in table], [self.line(bot, [index]) for bot in dict.fromkeys(table)])
            for index, table in enumerate(self.contest.tables)
        ]

    def ranking(self) -> list[tuple[int, Line, Rating]]:
        """Return each bot's index, overall results and rating, with the best first."""
        rows = [(bot, self.line(bot), rating) for bot, rating in enumerate(self.ratings())]
        return sorted(rows, key=lambda row: -row[2].value)

    @property
    def variance_saved(self) -> float | None:
        """How many times the games the same intervals would take with luck left in, if it is out.

        Four times the games make an interval half as wide, so this compares the squares of the widths.
        """
        if not self.contest.weights:
            return None
        lines = [self.line(bot) for bot in range(len(self.contest.bots))]
        return sum(line.raw.width**2 for line in lines) / sum(line.win_rate.width**2 for line in lines)

    def forfeits(self, bot: int) -> list[tuple[int, Message]]:
        """Return, for each way in which a bot failed, how often it did and the first such error."""
        return [
            (count, Message(**self.sums["first", *key[1:]]))
            for key, count in self.sums.items()
            if key[:2] == ("forfeits", bot)
        ]

    def ratings(self) -> list[Rating]:
        """Return each bot's rating on Elo's scale, about a mean of 0.

        The intervals come from a parametric bootstrap: each table's mean scores are drawn again and again
        from a normal distribution with their measured covariance, and the ratings are fitted to every draw.
        """
        contest, source = self.contest, np.random.default_rng(0)
        bots, games = range(len(contest.bots)), contest.deals * contest.game.players
        seats = np.array([np.bincount(table, minlength=len(bots)) for table in contest.tables])
        scores = np.empty((1 + BOOTSTRAP_SAMPLES, *seats.shape))
        for table in range(len(seats)):
            mean = np.array([self.sums.get(("corrected", table, bot), 0) for bot in bots]) / contest.deals
            products = np.array([[self.sums.get(("corrected", table, a, b), 0) for b in bots] for a in bots])
            covariance = (products / contest.deals - np.outer(mean, mean)) / (contest.deals - 1)
            covariance += np.eye(len(bots)) / games**2  # A clean sweep is not certainty.
            # Nor do a few deals tell their own spread.
            covariance *= (t_critical_value(contest.deals) / NORMAL_CRITICAL_VALUE) ** 2
            scores[:, table] = [
                mean,
                *source.multivariate_normal(mean, covariance, BOOTSTRAP_SAMPLES, method="cholesky"),
            ]
        # One more game, shared by all, keeps the rating of a bot that never wins finite.
        fitted = _fit_elo(seats, seats * (np.maximum(scores, 0) * games + 1 / contest.game.players))
        bounds = np.quantile(fitted[1:], [0.025, 0.975], axis=0)
        return [Rating(*np.round(each, 1).tolist()) for each in zip(fitted[0], *bounds, strict=True)]

    def as_data(self) -> dict[str, Any]:
        """Return all results and settings, in the form that `--json` writes."""
        contest, game = self.contest, self.contest.game

        def fields(line: Line) -> dict[str, object]:
            """Return one bot's results as JSON fields."""
            return {**json_value(line), "widened": line.is_widened}

        return {
            "bluffhouse": version("bluffhouse"),
            "game": game.name,
            "players": game.players,
            "rules": game.house_rules,
            "all_rules": game.spell_out(),
            "seed": contest.seed,
            "luck_corrected": bool(contest.weights),
            "variance_saved": self.variance_saved,
            "bots": [
                {
                    **fields(line),
                    "version": contest.versions[bot],
                    "rating": json_value(rating),
                    "files": {
                        key[2]: digest for key, digest in self.sums.items() if key[:2] == ("file", bot)
                    },
                    "forfeits": [{"games": count, "first": why.text()} for count, why in self.forfeits(bot)],
                }
                for bot, line, rating in self.ranking()
            ],
            "tables": [{"seats": seats, "bots": [*map(fields, lines)]} for seats, lines in self.by_table()],
        }

    def as_csv(self) -> str:
        """Return the ranking as CSV, with a row for each bot."""
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        ranges = [name + part for name in ("win_rate", "raw", "rating") for part in ("", "_low", "_high")]
        writer.writerow(["bot", "version", "games", *ranges, "forfeits"])
        for bot, line, rating in self.ranking():
            names = map(defuse_formula, (line.bot, self.contest.versions[bot]))
            numbers = [round(number, 5) for number in (*line.win_rate, *line.raw, *rating)]
            writer.writerow([*names, line.games, *numbers, sum(count for count, _ in self.forfeits(bot))])
        return text.getvalue()

    def as_svg(self, language: str) -> str:
        """Return a bar chart of the bots' win rates, with a dashed line at a fair share."""
        rows = {line.bot: [line.win_rate] for _, line, _ in self.ranking()}
        return charts.bars(
            message("arena.plot").text(language), rows, mark=1 / self.contest.game.players
        ).as_file()

    def _variance(self, kind: str, table: int, bot: int) -> float:
        """Return the variance of a bot's mean `raw` or `corrected` score at one table."""
        return variance_of_mean(
            self.sums[kind, table, bot], self.sums[kind, table, bot, bot], self.contest.deals
        )


def _fit_elo(seats: NDArray[np.int64], wins: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return Elo ratings, as [sample, bot], from `seats` as [table, bot] and `wins` as [sample, table, bot].

    The model is Luce's, in which a seat wins in proportion to its bot's strength. Each step divides a bot's
    wins by those that the model expects of it per unit of strength, which never lowers the likelihood
    (Hunter, 2004, "MM Algorithms for Generalized Bradley-Terry Models").
    """
    strengths, won, games = np.ones(wins[:, 0].shape), wins.sum(1), wins.sum(2)
    for _ in range(20_000):
        before, strengths = strengths, won / (games / (strengths @ seats.T) @ seats)
        strengths /= np.exp(np.log(strengths).mean(1, keepdims=True))
        if np.abs(strengths / before - 1).max() < 1e-7:
            break
    ratings: NDArray[np.float64] = 400 * np.log10(strengths)
    return ratings
