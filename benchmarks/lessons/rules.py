"""The form of the rules that the search tries, and the vocabulary that each game gives it.

A rule reads "in these phases, if this count is so high and that one so low, prefer such moves". The rules of
a list apply in turn, and each keeps the moves that it likes best of those that are left, as lessons do.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numba
import numpy as np

from bluffhouse.core import Game, Move, State
from bluffhouse.solver.numba_internals import NO_ALLOCATION

MAX_RULES = 10
MAX_MOVES = 18  # On the menu of one decision.
NO_LIMIT = 1000
TIE = 1e-6  # Scores that are closer than this are equal.

kernel = numba.njit(error_model="numpy", **NO_ALLOCATION)

ENCODED_RULE = np.dtype(
    [("template", np.int64), ("phases", np.int64)]
    + [(name, np.int64, 2) for name in ("fact", "lowest", "highest")]
)


class Rule(NamedTuple):
    """One rule. It is written as in `open, answer | better <= 0 | raise by the pot`."""

    phases: tuple[str, ...]
    conditions: tuple[tuple[str, str, int], ...]  # At most two, each a fact, `<=` or `>=`, and a number.
    template: str

    def __str__(self) -> str:
        conditions = ", ".join(" ".join(map(str, condition)) for condition in self.conditions)
        return f"{', '.join(self.phases)} | {conditions} | {self.template}"

    @classmethod
    def parse(cls, text: str) -> "Rule":
        """Return the rule that `str` writes as this text."""
        phases, conditions, template = (part.strip() for part in text.split("|"))
        words = [condition.split() for condition in conditions.split(",") if condition]
        return cls(
            tuple(phases.split(", ")), tuple((fact, sign, int(n)) for fact, sign, n in words), template
        )


class Topic(NamedTuple):
    """Decisions that share their move templates, such as all those of the betting."""

    phases: tuple[str, ...]
    templates: Mapping[str, float]  # Each with how hard it is to keep in mind, where a condition counts 1.


@dataclass(frozen=True)
class Vocabulary:
    """One game as the search sees it. A `table` is an array of one record of the game's compiled rules."""

    facts: Mapping[str, Sequence[int]]  # What a player can count, each with the limits to try in `<=`.
    topics: Sequence[Topic]
    habits: Sequence[Sequence[str]]  # The rivals that the rules are tuned on, each as a list of rules.
    room: np.dtype  # A record of scratch space for the kernels.
    table_of: Callable[[State], np.ndarray]
    code_of: Callable[[Move], int]

    # Kernels.
    seat_to_move: Callable  # (state), or -1 once the game is over.
    phase_of: Callable  # (state): an index into `phases`.
    moment_of: Callable  # (state): a number that differs among one seat's decisions in a game.
    write_menu: Callable  # (state, seat, moves), returning how many there are.
    write_facts: Callable  # (state, seat, facts)
    write_scores: Callable  # (state, seat, template, moves, count, scores, room)
    casual_move: Callable  # (table, seat, moves, count, draw, room)
    play: Callable  # (state, seat, move, seed)
    share_of: Callable  # (state, seat): of the win.

    @property
    def phases(self) -> list[str]:
        """The names of all phases, in the order in which the kernels number them."""
        return [phase for topic in self.topics for phase in topic.phases]

    @property
    def templates(self) -> dict[str, float]:
        """The effort of each template, in the order in which the kernels number them."""
        return {name: effort for topic in self.topics for name, effort in topic.templates.items()}

    def start(self, game: Game) -> np.ndarray:
        """Return a table at the start of a game."""
        return self.table_of(game.start())

    def encode(self, rules: Sequence[Rule]) -> np.ndarray:
        """Return a list of rules as the kernels read it. The rows to spare apply in no phase."""
        rows = np.zeros(MAX_RULES + 1, ENCODED_RULE)
        rows["lowest"], rows["highest"] = -NO_LIMIT, NO_LIMIT
        for row, rule in zip(rows[: len(rules)], rules, strict=True):
            row["template"] = list(self.templates).index(rule.template)
            row["phases"] = sum(1 << self.phases.index(phase) for phase in rule.phases)
            for place, (fact, sign, limit) in enumerate(rule.conditions):
                row["fact"][place] = list(self.facts).index(fact)
                row["highest" if sign == "<=" else "lowest"][place] = limit
        return rows


@kernel
def applies(rule, phase, facts):
    """Whether an encoded rule is for this phase, and its conditions hold."""
    return (
        rule.phases >> phase & 1 == 1
        and rule.lowest[0] <= facts[rule.fact[0]] <= rule.highest[0]
        and rule.lowest[1] <= facts[rule.fact[1]] <= rule.highest[1]
    )


@kernel
def best_of(kept, scores, count):
    """Return those of the moves in the bit mask `kept` that have the highest score."""
    best, found = -1e9, 0
    for place in range(count):
        if kept >> place & 1:
            if scores[place] > best + TIE:
                best, found = scores[place], 1 << place
            elif scores[place] > best - TIE:
                found |= 1 << place
    return found


@kernel
def uniform(seed, moment):
    """Return a number from 0 to 1 that depends only on a game's seed and a moment of it.

    So two lists of rules meet the same dice and the same whims of their rivals (common random numbers). The
    mixing is that of SplitMix64 (Steele, Lea and Flood, 2014).
    """
    bits = np.uint64(seed * 1_000_003 + moment) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return ((bits ^ bits >> np.uint64(31)) >> np.uint64(11)) / 2.0**53


@kernel
def weighted_choice(weights, draw):
    """Return an index into `weights`, each as likely as its weight, for a `draw` from 0 to 1."""
    left, last = 0.0, 0
    for weight in weights:
        left += draw * weight
    for index in range(len(weights)):
        if weights[index] > 0:
            last = index
            left -= weights[index]
            if left < 0:
                break
    return last
