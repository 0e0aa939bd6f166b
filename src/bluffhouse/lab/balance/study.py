"""Self-play under one set of rules, and the figures that it gives."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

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

GAMES_A_TASK = 4

_models: dict[tuple[Game, str], Model] = {}  # This process's latest, with what it has solved.
Fact = tuple[str, str | int]
"""What a game's designer wants counted after each round: a topic, and a number or the key of a text."""
FACTS: Part[Callable[[State], Iterator[Fact]]] = Part("lab.facts", "after_round")


@dataclass(frozen=True)
class Study:
    """It carries its networks, since a cluster's workers do not have weights that were just trained."""

    game: Game
    games: int
    seed: int
    networks: Mapping[int, Network] = field(repr=False)
    digest: str
    effort: float | None
    """With which the networks were trained for these rules. None if they were not."""

    @classmethod
    def arrange(cls, game: Game, games: int, seed: int) -> Self:
        model, effort = solver.load(game), None
        if weights_folder.is_trained(game):
            effort = weights.read(weights_folder.find(game), game).notes.get("effort", 1.0)
        return cls(game, games, seed, model.networks, lookup.weights_digest(game), effort)

    @property
    def checkpoint(self) -> Path:
        return runs.checkpoint_of("balance", self.game, self.games, self.seed, self.digest)

    def run(
        self, executor: Executor, report: Callable[[int, int], None] = lambda done, total: None
    ) -> "Findings":
        tasks = -(-self.games // GAMES_A_TASK)
        return Findings(self, runs.total(executor, self._task, tasks, self.checkpoint, report))

    def _task(self, index: int) -> Sums:
        if (key := (self.game, self.digest)) not in _models:
            _models.clear()
            _models[key] = solver.MODEL.of(self.game.name)(self.game, self.networks)
        sums: Sums = {}
        for number in range(self.games)[index * GAMES_A_TASK :][:GAMES_A_TASK]:
            runs.add(sums, _counted(_models[key], f"{self.seed} {number}"))
        return sums


def _counted(model: Model, name: str) -> Sums:
    """All that one game adds."""
    game = model.game
    counts: dict[tuple[str | int, ...], float] = defaultdict(int)
    used: dict[tuple[Seat, Move], None] = {}

    def policy(view: View) -> dict[Move, float]:
        return model.advise(view).mix if view.legal_moves[1:] else {view.legal_moves[0]: 1.0}

    def watch(state: State, drawn: Mapping[Seat, Move], after: State) -> None:
        for seat, chosen in drawn.items():
            if seat != CHANCE and len(legal := state.legal_moves(seat)) > 1:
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
    """A move, counted only where there was a choice."""

    a_game: float
    taken: Rate  # Of the times that it was legal.
    won: Rate | None  # By the seats that made it at least once in a game.
    loss: float | None  # Against the best move, by the solver, on average where it was legal.


@dataclass(frozen=True)
class Findings:
    study: Study
    sums: Sums

    def seats(self) -> list[Rate]:
        """Each seat's share of the wins, with luck taken out."""
        games, totals, squares = self.study.games, self._of("score"), self._of("square")
        return [
            intervals.rate(total / games, intervals.variance_of_mean(total, squares[seat], games), games)
            for seat, total in totals.items()
        ]

    def length(self) -> Estimate:
        """Of a game, in rounds."""
        return intervals.estimate([*Counter(self._of("lengths")).elements()])

    def shares(self, topic: str) -> dict[Any, Rate]:
        """Of `lengths`, `endings`, `rounds` or a topic of the game's own."""
        return {key: self.share(topic, key) for key in self._of(topic)}

    def share(self, topic: str, key: str | int) -> Rate:
        return intervals.proportion(self.sums.get((topic, key), 0), sum(self._of(topic).values()))

    def moves(self) -> dict[Move, Usage]:
        def usage(move: str, legal: int) -> Usage:
            chosen, users, won, weighed, loss = (
                self.sums.get((topic, move), 0) for topic in ("chosen", "users", "won", "weighed", "loss")
            )
            return Usage(
                chosen / self.study.games,
                intervals.proportion(chosen, legal),
                intervals.proportion(won, users) if users else None,
                loss / weighed if weighed else None,
            )

        return {Move(move): usage(move, legal) for move, legal in self._of("legal").items()}

    def _of(self, topic: str) -> dict[Any, Any]:
        return dict(sorted((key[1], value) for key, value in self.sums.items() if key[0] == topic))
