"""Self-play under one set of rules, and the figures that it gives."""

import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

from cachetools import LRUCache, cached

from bluffhouse import solver
from bluffhouse.bots import lookup
from bluffhouse.core import CHANCE, Game, Move, Seat, State, View, intervals
from bluffhouse.core.games import Part
from bluffhouse.core.intervals import Estimate, Rate
from bluffhouse.lab import luck, matches, runs
from bluffhouse.lab.runs import Sums
from bluffhouse.solver import weights, weights_folder
from bluffhouse.solver.model import Model
from bluffhouse.solver.network import Network

GAMES_PER_TASK = 4

Fact = tuple[str, str | int]
"""What a game's designer wants counted after each round: a topic, and a number or the key of a text."""
FACTS: Part[Callable[[State], Iterator[Fact]]] = Part("lab.facts", "after_round")


@dataclass(frozen=True)
class Study:
    """The settings of one run of the expert's self-play under one set of rules.

    It carries its networks, since a cluster's workers do not have weights that were just trained.
    """

    game: Game
    games: int
    seed: int
    networks: Mapping[int, Network] = field(repr=False)
    digest: str
    effort: float | None
    """With which the networks were trained for these rules. None if they were not."""

    @classmethod
    def arrange(cls, game: Game, games: int, seed: int) -> Self:
        """Return a study of so many games, with the weights that the solver now has for these rules."""
        model, effort = solver.load(game), None
        if weights_folder.is_trained(game):
            effort = weights.read(weights_folder.find(game), game).notes.get("effort", 1.0)
        return cls(game, games, seed, model.networks, lookup.weights_digest(game), effort)

    @property
    def checkpoint(self) -> Path:
        """The file that holds this study's progress. Its name follows from all the settings."""
        return runs.checkpoint_of("balance", self.game, self.games, self.seed, self.digest)

    def run(
        self, executor: Executor, report: Callable[[int, int], None] = lambda done, total: None
    ) -> "Findings":
        """Play all games, going on from the checkpoint if there is one, and return what they show."""
        tasks = math.ceil(self.games / GAMES_PER_TASK)
        return Findings(self, runs.total(executor, self._play_task, tasks, self.checkpoint, report))

    def _play_task(self, index: int) -> Sums:
        """Play the games of one numbered task, in whatever process it was sent to, and return their sums."""
        first = index * GAMES_PER_TASK
        sums: Sums = {}
        for number in range(first, min(first + GAMES_PER_TASK, self.games)):
            runs.add(sums, _play_and_count(_model_of(self), f"{self.seed} {number}"))
        return sums


@cached(LRUCache(maxsize=1), key=lambda study: (study.game, study.digest))
def _model_of(study: Study) -> Model:
    """Return a solver with a study's networks. A process keeps its latest, with all that it has solved."""
    return solver.MODEL.of(study.game.name)(study.game, study.networks)


def _play_and_count(model: Model, name: str) -> Sums:
    """Play one game of the solver against itself, seeded by `name`, and return all that it counts."""
    game = model.game
    counts: dict[tuple[str | int, ...], float] = defaultdict(int)
    used: dict[tuple[Seat, Move], None] = {}

    def policy(view: View) -> dict[Move, float]:
        """Return the expert's mix for a view, without a solve where the move is forced."""
        return model.advise(view).mix if len(view.legal_moves) > 1 else {view.legal_moves[0]: 1.0}

    def watch(state: State, drawn: Mapping[Seat, Move], after: State) -> None:
        """Count one step: which moves were legal and chosen, what each loses, and how a round ended."""
        for seat, chosen in drawn.items():
            legal = state.legal_moves(seat)
            if seat != CHANCE and len(legal) > 1:
                used[seat, chosen] = None
                counts["chosen", str(chosen)] += 1
                for move in legal:
                    counts["legal", str(move)] += 1
                values = model.advise(state.view(seat)).values
                best = max(values.values())
                for move, value in values.items():
                    counts["weighed", str(move)] += 1
                    counts["loss", str(move)] += best - value
        if after.last_round is not state.last_round:
            for fact in FACTS.of(game.name)(after):
                counts[fact] += 1

    dice, source = random.Random(f"{name} dice"), random.Random(f"{name} bots")
    ledger = luck.ledger(model, dict.fromkeys(game.seats, policy))
    outcome = matches.play(game, [policy] * game.players, dice, source, ledger, watch)
    counts["lengths", outcome.state.round] = 1
    for seat, score in enumerate((outcome.shares - outcome.luck).tolist()):
        counts["score", seat], counts["square", seat] = score, score**2
    for seat, move in used:
        counts["users", str(move)] += 1
        counts["won", str(move)] += float(outcome.shares[seat])
    return dict(counts)


class Usage(NamedTuple):
    """How one move was used in self-play, counted only where there was a choice."""

    per_game: float
    taken: Rate  # Of the times that it was legal.
    won: Rate | None  # By the seats that made it at least once in a game.
    loss: float | None  # Against the best move, by the solver, on average where it was legal.


@dataclass(frozen=True)
class Findings:
    """The figures of a finished study, worked out from its sums."""

    study: Study
    sums: Sums

    def seats(self) -> list[Rate]:
        """Return each seat's share of the wins, with luck taken out."""
        games, totals, squares = self.study.games, self._sums_of("score"), self._sums_of("square")
        return [
            intervals.rate(total / games, intervals.variance_of_mean(total, squares[seat], games), games)
            for seat, total in totals.items()
        ]

    def length(self) -> Estimate:
        """Return the mean number of rounds in a game."""
        return intervals.estimate([*Counter(self._sums_of("lengths")).elements()])

    def shares(self, topic: str) -> dict[Any, Rate]:
        """Return how often each case of a topic came up: `lengths`, `endings`, `rounds` or a game's own."""
        return {key: self.share(topic, key) for key in self._sums_of(topic)}

    def share(self, topic: str, key: str | int) -> Rate:
        """Return how often one case of a topic came up, as a share of all that topic's cases."""
        return intervals.proportion(self.sums.get((topic, key), 0), sum(self._sums_of(topic).values()))

    def moves(self) -> dict[Move, Usage]:
        """Return the usage of each move that was ever one of several legal ones."""

        def usage(move: str, legal: int) -> Usage:
            """Return the figures for one move, which was legal so many times."""
            chosen, users, won, weighed, loss = (
                self.sums.get((topic, move), 0) for topic in ("chosen", "users", "won", "weighed", "loss")
            )
            return Usage(
                chosen / self.study.games,
                intervals.proportion(chosen, legal),
                intervals.proportion(won, users) if users else None,
                loss / weighed if weighed else None,
            )

        return {Move(move): usage(move, legal) for move, legal in self._sums_of("legal").items()}

    def _sums_of(self, topic: str) -> dict[Any, Any]:
        """Return the sums of one topic, by case, in order."""
        return dict(sorted((key[1], value) for key, value in self.sums.items() if key[0] == topic))
