"""What happens if everyone goes on as the expert really plays.

The expert's step from a position gives the chance of each end, and an estimate of each. To follow an end is
to put that end's own step in the estimate's place. No draw is ever scored, only how far an estimate was
off, so there is no luck to average out.
"""

import random
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from bluffhouse.solver import work
from bluffhouse.solver.jit import Floats, Ints

SETTLED = 0.1  # An estimate of 0 or 1 still errs by this share of what an even one does.
FADING = 0.93  # Each step ahead counts for this much less, which bounds a game that goes nowhere.
STEP_COST, END_COST = (
    70,
    0.15,
)  # In units of `work`: for each step followed, and each of its ends.


class Successors(NamedTuple):
    """The public positions at which a step can end."""

    odds: Floats
    wins: Floats
    """[end, seat]"""
    roughness: Floats
    """[end]: how far an even estimate there errs (rms). It is 0 where the game is over."""
    position: Callable[[int], Hashable]
    kinds: Ints
    """[end]: how it comes about, in the game's own terms."""
    points: Ints
    """[end, seat]"""


def only_end(wins: Floats, points: Sequence[int]) -> Successors:
    return Successors(np.ones(1), wins[None], np.zeros(1), int, np.zeros(1, int), np.array([points]))


def mixed(steps: Sequence[tuple[float, Successors]]) -> Successors:
    """The ends of several steps, of which one is taken, by its chance."""
    if len(steps) == 1:
        return steps[0][1]
    columns = [
        (chance * ends.odds, ends.wins, ends.roughness, ends.kinds, ends.points) for chance, ends in steps
    ]
    odds, wins, roughness, kinds, points = map(np.concatenate, zip(*columns, strict=True))
    places = [(ends.position, end) for _, ends in steps for end in range(len(ends.odds))]
    return Successors(odds, wins, roughness, lambda end: places[end][0](places[end][1]), kinds, points)


class EndingSummary(NamedTuple):
    """All the ends of one kind, with their means by seat."""

    kind: int
    chance: float
    wins: list[float]
    points: list[float]


class Outlook(NamedTuple):
    ends: Successors
    errors: Floats
    """[seat]: rms, from the estimates that were left in place."""

    @property
    def chances(self) -> Floats:
        return self.ends.odds @ self.ends.wins

    def ways(self) -> Iterator[EndingSummary]:
        odds, wins, _, _, kinds, points = self.ends
        for kind in np.unique(kinds[odds > 0]).tolist():
            shares = odds * (kinds == kind) / (chance := float(odds[kinds == kind].sum()))
            yield EndingSummary(kind, chance, (shares @ wins).tolist(), (shares @ points).tolist())


def roll_out(
    first: Successors,
    onward: Callable[[Hashable], Successors],
    tolerance: float,
    alike: float,
    max_steps: int,
    source: random.Random | None = None,
) -> Outlook:
    """Follow each end whose error could move the answer by `tolerance`, but at most `max_steps` ends in all.

    Of the others' errors, the share `alike` goes the same way, and the rest averages out. With a `source`,
    a fair sample of the others is followed too, to the end of the game, and the answer has no bias.
    """
    wins, (squares, total) = first.wins.astype(float), np.zeros((2, first.wins.shape[1]))
    waiting = [(first, -1, 1.0, 1.0)]
    while waiting:
        ends, root, weight, heed = waiting.pop()
        work.charge(STEP_COST + END_COST * len(ends.odds))
        weights = weight * ends.odds
        doubts = np.maximum(2 * np.sqrt(np.abs(ends.wins * (1 - ends.wins))), SETTLED)
        risks = (weights * ends.roughness)[:, None] * doubts
        urges = np.minimum(risks.max(1) * (heed / tolerance), 1)
        if source:  # Evenly spaced draws, which vary less than independent ones.
            followed = np.diff(np.floor(source.random() + urges.cumsum()), prepend=0).nonzero()[0]
        else:
            followed = (urges == 1).nonzero()[0]
            if len(followed) > max_steps:
                followed = followed[np.argsort(-risks[followed].max(1), kind="stable")[:max_steps]]
            max_steps -= len(followed)
        for end in followed.tolist():
            after, share, under = (
                onward(ends.position(end)),
                weights[end] / urges[end],
                end if root < 0 else root,
            )
            wins[under] += share / first.odds[under] * (after.odds @ after.wins - ends.wins[end])
            waiting.append((after, under, share, heed if source else heed * FADING))
        risks[followed] = 0
        squares += (risks**2).sum(0)
        total += risks.sum(0)
    return Outlook(first._replace(wins=wins), np.sqrt(squares + (alike * total) ** 2))
