"""How much the reader may risk against each rival, and the best mix that risks no more.

To answer a habit is to leave the expert's mix, and a rival who expects that can gain by it. That gain is the
*risk*. The reader risks little more than its rivals have given away. This follows Ganzfried and Sandholm,
"Safe Opponent Exploitation" (2015). Their guarantee needs two players. With more, it is a rule of thumb that
we have measured. All amounts are chances to win the game, by the expert's values.
"""

import math
from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from bluffhouse import solver
from bluffhouse.bots.base import seat_of
from bluffhouse.bots.evidence import NO_HISTORY, Memory, PlayerHistory, observed_decisions
from bluffhouse.bots.posterior import Floats, Read
from bluffhouse.core import Seat, View

SHARE_RISKED = 0.7  # Of what rivals have given away, beyond the game's `Caution.winnings_kept`.
RECENT_DECISIONS = 40  # Mistakes count in so many of each rival's decisions, which is one or two games.
MIN_EXPERT_CHANCE = 0.1  # A rival who is less likely than this to be the expert is clearly someone else.

# The search for the best mix.
MAX_CLIMBS = 8
STEP_SIZES = 0.5 ** np.arange(0, 8, 0.5)  # As shares of the way to another mix.
MIN_IMPROVEMENT = 1e-5
ROUNDING = 1e-9


class Stakes(NamedTuple):
    """What the reader may risk on one decision."""

    by_rival: dict[Seat, float]
    are_likely_to_last: bool  # The rivals keep making mistakes, so later rounds will have high stakes too.


def stakes(view: View, rivals: Mapping[Seat, Read], memory: Memory) -> Stakes:
    """Return how much the view's seat may risk against each rival.

    What has been given away is measured in two ways, and the larger counts:

    - The sum of all rivals' mistakes. A mistake is what a move costs on average among experts, so it has no
      luck in it. But to always take the same one of two cards that the expert mixes costs nothing there.
    - One rival's losses in hindsight, which are what their moves cost against the cards that were then shown.
      Those do grow when such a habit is answered.

    Whatever a rival has won back, since those losses were at their highest, comes off in full.
    """
    caution = solver.load(view.game).caution
    known = {seat: memory.get(seat, NO_HISTORY) for seat in rivals}
    mistakes = sum(_recent_mistakes(view, seat, history) for seat, history in known.items())
    all_are_experts = math.prod(read.like_solver for read in rivals.values())
    # Experts give nothing away by their own values. But they lay no traps, and two or more can be beaten.
    among_experts = caution.advance_among_experts * all_are_experts if view.game.players > 2 else 0.0
    by_rival = {}
    for seat, history in known.items():
        is_no_expert = rivals[seat].like_solver < MIN_EXPERT_CHANCE
        in_advance = among_experts + caution.advance_against_others * is_no_expert
        losses = [0.0, *accumulate(_losses_in_hindsight(view, seat, history))]
        earned = SHARE_RISKED * max(max(mistakes, *losses) - caution.winnings_kept, 0)
        won_back = max(losses) - losses[-1]
        by_rival[seat] = max(in_advance + earned - won_back, 0.0)
    return Stakes(by_rival, mistakes > caution.winnings_kept)


def _recent_mistakes(view: View, seat: Seat, known: PlayerHistory) -> float:
    """Return what a rival's latest decisions would cost them among experts, on average."""
    decisions = known.decisions + observed_decisions(view, seat)
    return sum(decision.mistake for decision in decisions[-RECENT_DECISIONS:])


def _losses_in_hindsight(view: View, seat: Seat, known: PlayerHistory) -> list[float]:
    """List what a rival has lost: by their own moves in earlier games, and then in each round of this one.

    In this game the moves of the view's seat count too, since those can hand a rival something for nothing.
    """
    by_round = [0.0] * (view.round + 1)
    for decision in (*observed_decisions(view, seat), *observed_decisions(view, seat_of(view))):
        by_round[decision.round] -= decision.gains[seat]
    earlier = -sum(decision.gains[decision.seat] for decision in known.decisions)  # In their seat then.
    return [max(earlier, 0.0), *by_round]  # A gain in earlier games does not lower the stake in this one.


def best_mix(
    usual: Floats, values: Floats, replies: Mapping[Seat, Floats], at_stake: Stakes, price_of_risk: float
) -> Floats:
    """Return the mix of moves with the highest value less the price of its risk, within the stakes.

    `usual` is the expert's mix. `replies` has what each rival gets, as [reply, move]. The risk of a mix is
    what their best reply to it gains them, over their best reply to the usual mix. The search climbs from the
    usual mix, which has no risk, by shifting chance between moves.
    """

    def worth(mixes: Floats) -> Floats:
        """Return each mix's value less the price of its risks, or minus infinity if it exceeds a stake."""
        found = mixes @ values
        for seat, chances in replies.items():
            risks = np.maximum((mixes @ chances.T).max(1) - (chances @ usual).max(), 0)
            is_too_risky = risks > at_stake.by_rival[seat] + ROUNDING
            found = np.where(is_too_risky, -np.inf, found - price_of_risk * risks)
        return np.array(found)

    mix = usual
    for _ in range(MAX_CLIMBS):
        nearby = _nearby_mixes(mix)
        worths = worth(nearby)
        if worths.max() < worth(mix[None])[0] + MIN_IMPROVEMENT:
            break
        mix = np.maximum(nearby[worths.argmax()], 0)
    return np.array(mix / mix.sum())


def _nearby_mixes(mix: Floats) -> Floats:
    """Return mixes, as rows, in which one move has taken some chance from one other move, or from all."""
    only = np.eye(len(mix))  # Each row is the mix that makes only one move.
    from_one = [mix[giver] * (only - only[giver]) for giver in np.flatnonzero(mix)]
    shifts = np.concatenate([only - mix, *from_one])
    return np.array(mix + STEP_SIZES[:, None, None] * shifts).reshape(-1, len(mix))
