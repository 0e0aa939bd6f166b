"""Looking ahead: what happens if everyone goes on as the expert really plays.

A game is a chain of *steps* between public positions: a round of All In, or half a round of Gambler. Solving
a step gives the probability of each successor, and the network gives an estimate of what each is worth.

To *expand* a successor is to solve its own step, and put the result in the estimate's place. This is a
selective expectimax search. It expands the successors whose probability times likely error is large, and
states the error of those that are left.

With a random source it also expands a sample of the others, and divides each correction by its chance of
being sampled (Horvitz and Thompson, "A Generalization of Sampling Without Replacement from a Finite
Universe", 1952). The answer then has no bias, and varies only by how far the estimates were off.
"""

import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bluffhouse.solver import work
from bluffhouse.solver.jit import Floats, Ints

MIN_RELATIVE_ERROR = 0.1  # An estimate of 0 or 1 still errs by this share of what an even one does.
DEPTH_DISCOUNT = 0.93  # Each step ahead counts for this much less, which bounds a game that goes nowhere.
STEP_COST, SUCCESSOR_COST = 70, 0.15  # In units of `work`: for each step, and for each of its successors.


class Successors(NamedTuple):
    """The public positions at which a step can end. Arrays have a row for each."""

    probabilities: Floats
    wins: Floats
    """[successor, seat]: the estimated chance to win the game from there."""
    network_errors: Floats
    """How far an estimate of an even chance errs there (root mean square). It is 0 where the game is over."""
    position: Callable[[int], Hashable]
    """Returns the position of one row, in the form that the game's `Model.successors_of` takes."""
    kinds: Ints
    """How each comes about, in the game's own terms, such as "won at a showdown"."""
    points: Ints
    """[successor, seat]"""

    def value_to(self, seat: int) -> float:
        """Return a seat's chance to win, averaged over the successors."""
        return float(self.probabilities @ self.wins[:, seat])


def game_over(wins: Floats, points: Sequence[int]) -> Successors:
    """Return a finished game as its own only successor, given each seat's share of the win."""
    return Successors(np.ones(1), wins[None], np.zeros(1), int, np.zeros(1, int), np.array([points]))


def mixture(branches: Sequence[tuple[float, Successors]]) -> Successors:
    """Join the successors of several branches, of which one is taken with the probability beside it."""
    if len(branches) == 1:
        return branches[0][1]
    sources = [(branch, row) for _, branch in branches for row in range(len(branch.probabilities))]

    def position(row: int) -> Hashable:
        """Return the position of a joined row, by asking the branch that it came from."""
        branch, own_row = sources[row]
        return branch.position(own_row)

    return Successors(
        np.concatenate([chance * branch.probabilities for chance, branch in branches]),
        np.concatenate([branch.wins for _, branch in branches]),
        np.concatenate([branch.network_errors for _, branch in branches]),
        position,
        np.concatenate([branch.kinds for _, branch in branches]),
        np.concatenate([branch.points for _, branch in branches]),
    )


class EndingSummary(NamedTuple):
    """All the successors of one kind taken together: their chance, and their means by seat."""

    kind: int
    chance: float
    wins: list[float]
    points: list[float]


class Lookahead(NamedTuple):
    """The result of looking ahead from a step."""

    successors: Successors
    """Their `wins` are corrected by what lies beyond them."""
    errors: Floats
    """[seat]: the root mean square error from the estimates that were left in place."""

    @property
    def chances(self) -> Floats:
        """Each seat's chance to win the game."""
        return self.successors.probabilities @ self.successors.wins

    def endings(self) -> Iterator[EndingSummary]:
        """Yield a summary for each kind of way in which the step can end."""
        probabilities, wins, _, _, kinds, points = self.successors
        for kind in np.unique(kinds[probabilities > 0]).tolist():
            is_of_kind = kinds == kind
            chance = float(probabilities[is_of_kind].sum())
            weights = probabilities * is_of_kind / chance
            yield EndingSummary(kind, chance, (weights @ wins).tolist(), (weights @ points).tolist())


class _Expanded(NamedTuple):
    """A step that has been solved, and whose successors are yet to be looked at."""

    successors: Successors
    under: int | None  # The successor of the first step that it lies under, or None for the first step.
    weight: float  # The probability of getting to it, divided by that of sampling it.
    discount: float


def roll_out(
    first: Successors,
    successors_of: Callable[[Hashable], Successors],
    tolerance: float,
    error_correlation: float,
    max_steps: int,
    source: random.Random | None = None,
) -> Lookahead:
    """Improve the estimates of a step's successors, by solving the steps that follow them.

    It expands each successor whose error could move the answer by `tolerance`, but at most `max_steps` in
    all. Of the others' errors, the share `error_correlation` goes the same way, and the rest averages out.
    With a `source`, a sample of the others is expanded too, to the end of the game and without a limit.
    """
    wins = first.wins.astype(float)
    sum_of_squares, sum_of_errors = np.zeros((2, wins.shape[1]))
    waiting = [_Expanded(first, None, 1.0, 1.0)]
    while waiting:
        step, under, weight, discount = waiting.pop()
        work.charge(STEP_COST + SUCCESSOR_COST * len(step.probabilities))
        weights = weight * step.probabilities
        openness = np.maximum(2 * np.sqrt(np.abs(step.wins * (1 - step.wins))), MIN_RELATIVE_ERROR)
        errors = (weights * step.network_errors)[:, None] * openness
        priorities = np.minimum(errors.max(1) * (discount / tolerance), 1)
        if source:
            chosen = _systematic_sample(priorities, source)
        else:
            chosen = _largest((priorities == 1).nonzero()[0], errors, max_steps)
            max_steps -= len(chosen)
            discount *= DEPTH_DISCOUNT
        for row in chosen.tolist():
            after = successors_of(step.position(row))
            root = row if under is None else under
            importance = weights[row] / priorities[row]
            correction = after.probabilities @ after.wins - step.wins[row]
            wins[root] += importance / first.probabilities[root] * correction
            waiting.append(_Expanded(after, root, importance, discount))
        errors[chosen] = 0
        sum_of_squares += (errors**2).sum(0)
        sum_of_errors += errors.sum(0)
    total_errors = np.sqrt(sum_of_squares + (error_correlation * sum_of_errors) ** 2)
    return Lookahead(first._replace(wins=wins), total_errors)


def _systematic_sample(chances: Floats, source: random.Random) -> Ints:
    """Draw rows, each with its own chance, by evenly spaced draws. Those vary less than independent ones."""
    return np.flatnonzero(np.diff(np.floor(source.random() + chances.cumsum()), prepend=0))


def _largest(rows: Ints, errors: Floats, count: int) -> Ints:
    """Return the rows, or if there are more than `count`, those with the largest [row, seat] errors."""
    if len(rows) <= count:
        return rows
    return rows[np.argsort(-errors[rows].max(1), kind="stable")[:count]]
