"""Who gains by a move, and what rivals could take from a player whose mix they know.

Every amount is a chance to win the game, by the expert's values. `model.py` offers these to the reader, whose
stakes rest on them: see `bots/stakes.py`.
"""

import numpy as np

from bluffhouse.core import Move, Seat
from bluffhouse.games.all_in.rules import AllInResult, AllInView
from bluffhouse.games.all_in.solver.best_response import nearest_child
from bluffhouse.games.all_in.solver.position import bets_of, code, seats_of
from bluffhouse.games.all_in.solver.round import RoundSolver
from bluffhouse.games.all_in.solver.solution import evaluate_strategy
from bluffhouse.games.all_in.solver.tree import ROOT
from bluffhouse.solver import simd
from bluffhouse.solver.jit import Floats
from bluffhouse.solver.model import Advice
from bluffhouse.solver.rollouts import Successors

# What a rival gains by foreseeing one move, in standard deviations of their chance to win after the round.
GAIN_BY_FORESIGHT = 0.5


def values_in_hindsight(solver: RoundSolver, view: AllInView, shown: AllInResult) -> dict[Move, float]:
    """Return the value of each card or betting move to the view's seat, given the others' cards as shown."""
    seats = seats_of(view)
    ranges = simd.zeros(len(seats))
    for place, seat in enumerate(seats):
        ranges[place, shown.cards[seat]] = 1
    if view.phase == "card":
        blueprint, payoffs = solver.blueprint(view.dice), solver.blueprint_payoffs
        table = payoffs.utilities(payoffs.wins(blueprint.mixes))
        values, _ = evaluate_strategy(blueprint.tree, table, blueprint.totals, ranges, blueprint.strategy)
        by_card = blueprint.by_card(values)[seats.index(view.seat)]
        return {card: float(by_card[card.number]) for card in view.legal_moves}

    roll = solver.roll_row(view.dice, sum(view.roll))
    node = solver.node_after(view.dice, roll, tuple(map(code, bets_of(view))))
    tree, strategy, row = node.solution.tree, node.solution.strategy[[node.roll]], node.row
    while row != ROOT:  # The moves so far are certain.
        strategy[:, row] = 1
        row = tree.parent(row)
    payoffs = solver.blueprint_payoffs if tree is solver.blueprint_tree else solver.payoffs(tree.points)
    table = payoffs.utilities(payoffs.wins(ranges))
    values, _ = evaluate_strategy(tree, table, node.solution.totals[[node.roll]], ranges, strategy)
    children = node.children
    return {bet: float(values[0, nearest_child(children, code(bet)), view.card]) for bet in view.legal_moves}


def replies(view: AllInView, advice: Advice, successors: Successors) -> dict[Seat, Floats]:
    """Estimate what each living rival gains, as [the move that they reply to, the move that is made].

    An exact answer would need the seat's mix for every card and every later bet. So the decision is treated
    as a guessing game. Any one rival may gain all that a move loses among experts. They gain a bonus if they
    have foreseen the move, and pay for a wrong guess, so that guessing gains nothing on the expert's mix. The
    bonus grows with how much the round can still change.
    """
    usual = np.array([advice.mix.get(move, 0.0) for move in view.legal_moves])
    losses = np.array([advice.loss(move) for move in view.legal_moves])
    foreseen = np.eye(len(usual)) - usual[:, None]
    mean = successors.probabilities @ successors.wins
    deviations = np.sqrt(successors.probabilities @ (successors.wins - mean) ** 2)
    return {
        seat: losses + GAIN_BY_FORESIGHT * deviations[seat] * foreseen
        for seat in view.living
        if seat != view.seat
    }
