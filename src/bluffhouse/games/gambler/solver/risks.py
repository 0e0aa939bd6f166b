"""Who gains by a move, and what rivals could take from a player whose mix they know.

Every amount is a chance to win the game, by the expert's values of the step's successors. `model.py` offers
these to the reader, and `bots/stakes.py` turns them into the risk of a mix. Within a step they are exact,
since every combination of the seats' choices is tried.
"""

from itertools import product

import numpy as np

from bluffhouse.bots.base import seat_of
from bluffhouse.core import Seat
from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.rules import GamblerResult, GamblerView
from bluffhouse.games.gambler.rules.pieces import NUDGE_COST
from bluffhouse.games.gambler.solver.choices import successor_probabilities
from bluffhouse.games.gambler.solver.solutions import Solutions
from bluffhouse.games.gambler.solver.step import NUDGES, NUMBERS
from bluffhouse.solver.jit import Floats
from bluffhouse.solver.opponent import Mix

HIDDEN_PHASES = ("follow", "nudge")


def wins_after_open_moves(solutions: Solutions, view: GamblerView) -> Floats:
    """Return [move, seat] chances to win after each pick, open card or action, if experts go on."""
    if view.phase == "draft":
        picks = [made.number for _, made in view.history]
        chances = [solutions.draft.probabilities([*picks, each.number]) for each in view.legal_moves]
        return np.array(chances @ solutions.draft.wins)
    step, successors = solutions.step(view)
    if view.phase == "action":
        return np.array(successors.wins[step["successor_of"][[*map(rules.code, view.legal_moves)]]])
    chances = [successor_probabilities(step, view, [(view.leader, {each: 1.0})]) for each in view.legal_moves]
    return np.array(chances @ successors.wins)


def wins_in_hindsight(solutions: Solutions, view: GamblerView, shown: GamblerResult) -> Floats:
    """Return [move, seat] chances to win after each face-down card or nudge, given the others' as shown."""
    laid = {seat: card for seat, card in enumerate(shown.cards) if seat != view.leader}
    choices = laid | {view.leader: shown.nudge}
    return np.array(
        [_wins(solutions, view, choices | {seat_of(view): each.number}) for each in view.legal_moves]
    )


def replies(solutions: Solutions, view: GamblerView, others: dict[Seat, Mix]) -> dict[Seat, Floats]:
    """Return each rival's chance to win, as [its face-down card or nudge, that of the view's seat].

    The rest of the table chooses by their mixes in `others`.
    """
    options = [view.fates[seat] for seat in view.game.seats]
    options[view.leader] = NUDGES if view.points[view.leader] >= NUDGE_COST else (0,)
    wins = np.array([_wins(solutions, view, dict(enumerate(each))) for each in product(*options)])
    wins = wins.reshape(*map(len, options), -1)  # An axis for each seat's choice, and then one of seats.
    found = {}
    for rival in others:
        table = wins[..., rival]
        for seat, mix in others.items():
            if seat != rival:
                chances = {each.number: chance for each, chance in mix.items()}
                table = np.average(
                    table, seat, [chances.get(each, 0) for each in options[seat]], keepdims=True
                )
        table = np.moveaxis(table, (rival, seat_of(view)), (0, 1))
        found[rival] = table.reshape(table.shape[:2])
    return found


def _wins(solutions: Solutions, view: GamblerView, choices: dict[Seat, int]) -> Floats:
    """Return each seat's chance to win, given each follower's face-down card and the leader's nudge."""
    step, successors = solutions.step(view)
    number = (view.cards[view.leader] or 0) + sum(choices.values())
    return np.array(successors.wins[step["successor_of"][number + 1 + NUMBERS * (choices[view.leader] != 0)]])
