"""The bot that answers what it has seen of its rivals."""

from copy import copy
from itertools import compress
from types import MappingProxyType

import numpy as np

from bluffhouse import solver
from bluffhouse.bots import reads, stakes
from bluffhouse.bots.evidence import Memory
from bluffhouse.bots.expert import ExpertBot, first_decisions
from bluffhouse.core import Game, Move, View, games
from bluffhouse.solver.opponent import OpponentModel

MIN_CHANCE = 1e-12  # A smaller one is left over from rounding.


class ReaderBot(ExpertBot):
    """The bot that leaves the expert's mix for what gains against its reads, as far as that is safe."""

    memory: Memory = MappingProxyType({})

    def remembering(self, memory: Memory) -> "ReaderBot":
        """Return a copy of this bot whose reads also rest on a memory of earlier games."""
        bot = copy(self)
        bot.memory = memory
        return bot

    def opponent_model(self, game: Game) -> OpponentModel:
        """Return the solver's model of this bot. No traits describe it, so the model is its very policy."""
        return OpponentModel(fixed_policy=self.policy)

    def warm_up(self, game: Game | None = None) -> None:
        """Compile or load the expert's kernels, and then those of the answer to a read."""
        super().warm_up(game)
        for name in [game.name] if game else solver.MODEL.games():
            for view in first_decisions(games.load(name)):
                rivals = {seat: OpponentModel() for seat in view.game.seats if seat != view.seat}
                solver.load(view.game, self.version).whole_game_response(view, rivals).successors()
                self.policy(view)

    def _mix(self, view: View) -> dict[Move, float]:
        """Return a mix that gains against the reads, and risks no more than the stakes."""
        model = solver.load(view.game, self.version)
        rivals = reads.table_reads(view, self.memory)
        opponents = reads.opponent_models(view, rivals, self.memory)
        at_stake = stakes.stakes(view, rivals, self.memory)
        # The values of whole games count on bold moves in later rounds, so they mislead while stakes are low.
        respond = model.whole_game_response if at_stake.are_likely_to_last else model.cautious_response
        response = respond(view, opponents)

        experts_mix = super()._mix(view)
        is_weighed = [move in response.values for move in view.legal_moves]  # Of many bets, only some are.
        moves = [*compress(view.legal_moves, is_weighed)]
        usual = np.array([experts_mix.get(move, 0.0) for move in moves])
        values = np.array([response.values[move] for move in moves])
        replies = {seat: each[:, is_weighed] for seat, each in model.rivals_replies(view, opponents).items()}
        best = stakes.best_mix(usual, values, replies, at_stake, model.caution.price_of_risk)
        return {
            move: chance for move, chance in zip(moves, best.tolist(), strict=True) if chance > MIN_CHANCE
        }
