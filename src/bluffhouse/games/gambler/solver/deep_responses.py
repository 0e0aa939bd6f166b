"""Two best responses that look past the step in play, each by giving its successors better values.

They differ in how the seat goes on. In a `WholeGameResponse` it answers its rivals until the game ends. In a
`CautiousResponse` everyone plays like the expert after this step.
"""

from functools import cached_property

import numpy as np

from bluffhouse.bots.base import seat_of
from bluffhouse.core import Move
from bluffhouse.games.gambler import kernel as rules
from bluffhouse.games.gambler.solver import league, rivals
from bluffhouse.games.gambler.solver.best_response import GamblerBestResponse
from bluffhouse.games.gambler.solver.whole_game import Tree
from bluffhouse.solver.jit import Floats, Struct, Structs
from bluffhouse.solver.rollouts import Successors, roll_out

# For the cautious response's search, which is `rollouts.roll_out`.
TOLERANCE = 0.0007  # It goes on past each position whose error could move a chance to win by this much.
MAX_STEPS = 150
MAX_CONTENDER_GAP = 0.1  # Of the leader's actions, only those that are this near the best are searched.
CONTENDER_WEIGHT = 0.6  # Each of those is searched as if it had this chance to be made.
MIN_WEIGHT = 1e-9  # The search divides by weights, so none may be zero.


class WholeGameResponse(GamblerBestResponse):
    """The best play of a view's seat, if its rivals keep to their opponent models until the game ends.

    The step in play goes just as in the plain best response. Its successors are valued by `whole_game.py`.
    """

    @cached_property
    def _table(self) -> Structs:
        """The view's seat and its rivals' models, in the form that the search reads."""
        return rivals.table_of(seat_of(self._view), self._view.game.players, self._opponents)

    @cached_property
    def _tree(self) -> Tree:
        """The search through later rounds. Its first node is the step in play."""
        tree = Tree(self._solutions, self._view, self._table)
        if self._view.phase == "action":
            count = tree.steps["count"][0]
            tree.expand(np.zeros(count, int), np.arange(count))
        tree.grow()
        return tree

    @cached_property
    def _step(self) -> tuple[Struct, Successors]:
        """The solved step that the view is in, with its successors valued among these rivals."""
        step, successors = self._solutions.step(self._view)
        wins = self._tree.steps["successor_wins"][0, : step["count"], : self._view.game.players]
        return step, successors._replace(wins=wins)

    def _after_draft(self, made: Move | None) -> Successors:
        """Return the whole drafts that can follow a pick. They are too many to search."""
        return super()._after_draft(made)._replace(wins=self._draft_wins)

    @cached_property
    def _draft_wins(self) -> Floats:
        """The [draft, seat] chances to win among these rivals, by the league's network."""
        draft, players = self._solutions.draft, self._view.game.players
        seats = league.seat_features(self._table, players).repeat(len(draft.states), axis=0)
        network = league.shipped(players)
        return league.wins(network, draft.states, seats, draft.wins, self._solutions.settings)

    def _after_action(self, action: Move) -> Successors:
        """Return the positions after the next round's cards, once the leader has made an action."""
        tree = self._tree
        node = tree.nodes["children"][0, tree.steps["successor_of"][0, rules.code(action)]]
        return self._solutions.successors_of_step(tree.steps[node], tree.successors[node], is_action=False)


class CautiousResponse(GamblerBestResponse):
    """The best play of a view's seat in the step in play, if experts play on from its end.

    The expert chooses by estimates that err by a few hundredths. This follows the expert's real play through
    later steps, and so finds moves that are better than the expert takes them to be.
    """

    @cached_property
    def _step(self) -> tuple[Struct, Successors]:
        """The solved step that the view is in, with its successors valued by the steps that follow."""
        step, successors = self._solutions.step(self._view)
        return step, successors._replace(wins=self._searched_wins)

    @cached_property
    def _searched_wins(self) -> Floats:
        """The [successor, seat] chances to win. Likely successors are searched the deepest."""
        view, model = self._view, self._model
        if view.phase == "action":
            _, successors = self._solutions.step(view)
            own = successors.wins[:, seat_of(view)]
            weights = CONTENDER_WEIGHT * (own > own.max() - MAX_CONTENDER_GAP)
        else:
            after_moves = [*map(model.best_response(view, self._opponents).successors, view.legal_moves)]
            successors, weights = after_moves[0], np.max([each.probabilities for each in after_moves], axis=0)
        first = successors._replace(probabilities=weights + MIN_WEIGHT)
        ahead = roll_out(first, model.successors_of, TOLERANCE, model.error_correlation, MAX_STEPS)
        return ahead.successors.wins

    def _after_draft(self, made: Move | None) -> Successors:
        """Return the whole drafts that can follow a pick."""
        return super()._after_draft(made)._replace(wins=self._searched_wins)

    def _after_action(self, action: Move) -> Successors:
        """Return the step's successors, of which the one after this action is certain."""
        step, successors = self._step
        is_reached = np.arange(len(successors.wins)) == step["successor_of"][rules.code(action)]
        return successors._replace(probabilities=is_reached.astype(float))
