"""The search for a list of rules that wins whole games.

It starts from the list that fits the solver's values best. Then it improves the list by policy iteration with
rollouts: every move of the list's own decisions is played out among the rivals, edits are fitted to those
results, and an edit is kept only if it also wins more in new whole games.
"""

import numpy as np

from benchmarks.lessons import solved
from benchmarks.lessons.fitting import Decisions, cost
from benchmarks.lessons.rules import MAX_MOVES, Rule
from benchmarks.lessons.simulation import Simulation

# How much a loss by the solver's values counts, beside one in games among the rivals. Without it, the list
# would learn to prey on them by moves that a good player punishes.
SOLVER_WEIGHT = 0.5
EDITS_TRIED_PER_TOPIC = 4
SEEDS_PER_STEP = 1_000_000


class Search:
    """The search for one game's rules, given games that the solver has valued."""

    def __init__(self, simulation: Simulation, solved_games: list[solved.Solved]) -> None:
        self.simulation, self.vocabulary = simulation, simulation.vocabulary
        self._solved = self._as_arrays(solved_games)
        self._by_solver = [Decisions(simulation, topic, *self._solved) for topic in self.vocabulary.topics]

    def _as_arrays(self, solved_games: list[solved.Solved]) -> tuple[np.ndarray, ...]:
        """Return solved decisions as `Simulation.rollouts` does. A bet counts as the nearest size."""
        tables, seats, rows = [], [], []
        for view, values in (decision for game in solved_games for decision in game):
            table = self.vocabulary.table_of(view.sample_state())
            by_code = {self.vocabulary.code_of(move): value for move, value in values.items()}
            row = np.zeros(MAX_MOVES, np.float32)
            for place, code in enumerate(self.simulation.menu(table, view.seat)):
                nearest = min(by_code, key=lambda each: ((each > 0) != (code > 0), abs(each - code)))
                row[place] = (by_code[nearest] - max(values.values())) / view.game.players / len(solved_games)
            tables.append(table)
            seats.append(view.seat)
            rows.append(row)
        return np.concatenate(tables), np.array(seats), np.array(rows)

    def solver_loss(self, rules: list[Rule]) -> float:
        """Return the chance to win that the rules lose in a game, by the solver's values."""
        return -sum(decisions.value(rules) for decisions in self._by_solver)

    def fit_to_solver(self) -> list[Rule]:
        """Return the list that loses least by the solver's values, built up greedily."""
        rules: list[Rule] = []
        while True:
            gain, edited = max((each.edits(rules)[0] for each in self._by_solver), key=lambda edit: edit[0])
            if gain <= 1e-4:
                return rules
            rules = edited

    def merit(self, rules: list[Rule], seed: int, games: int) -> float:
        """Return the share of games won, less the solver's loss and the cost of the rules."""
        won = self.simulation.shares(rules, seed, games).mean()
        return won - SOLVER_WEIGHT * self.solver_loss(rules) - cost(self.vocabulary, rules)

    def improve(self, rules: list[Rule], step: int, games: int) -> list[Rule]:
        """Return the list after one step of policy iteration, with at most one edit for each topic."""
        states, seats, values = self.simulation.rollouts(rules, step * SEEDS_PER_STEP, games)
        solved_states, solved_seats, solved_values = self._solved
        evidence = (
            np.concatenate([states, solved_states]),
            np.concatenate([seats, solved_seats]),
            np.concatenate([values / games, SOLVER_WEIGHT * solved_values]),
        )
        seed = step * SEEDS_PER_STEP + games
        merit = self.merit(rules, seed, 2 * games)
        for topic in self.vocabulary.topics:
            edits = Decisions(self.simulation, topic, *evidence).edits(rules)[:EDITS_TRIED_PER_TOPIC]
            for promised, edited in edits:
                tried = self.merit(edited, seed, 2 * games) if promised > 0 else -np.inf
                if tried > merit:
                    merit, rules = tried, edited
        return rules

    def report(self, rules: list[Rule], games: int) -> str:
        """Return the rules, each with what the list loses without it, and how often the list wins."""
        shares = self.simulation.shares(rules, 0, games).mean(axis=0)
        lines = []
        for place, rule in enumerate(rules):
            others = rules[:place] + rules[place + 1 :]
            gains = shares - self.simulation.shares(others, 0, games).mean(axis=0)
            by_solver = self.solver_loss(others) - self.solver_loss(rules)
            lines.append(f"{rule!s:<80} {_percentages(gains)}  solver {100 * by_solver:.0f}")
        summary = "% won at each table size, among casual bots/among habits"
        return "\n".join(
            [*lines, f"{summary:<80} {_percentages(shares)}  loses {100 * self.solver_loss(rules):.0f}"]
        )


def _percentages(shares: np.ndarray) -> str:
    return " ".join(f"{100 * casual:5.1f}/{100 * habits:<5.1f}" for casual, habits in shares)
