"""The bot that answers what it has seen of its rivals."""

import math
from copy import copy
from types import MappingProxyType

from bluffhouse import solver
from bluffhouse.bots import reads
from bluffhouse.bots.evidence import Memory
from bluffhouse.bots.expert import ExpertBot
from bluffhouse.core import Game, Move, View
from bluffhouse.solver.opponent import OpponentModel

OPENNESS = 0.02  # A gainful move that the expert never makes starts from this chance.
RARE = 0.002


class ReaderBot(ExpertBot):
    """The expert's mix, bent towards what gains against its reads, and further the surer it is of them."""

    memory: Memory = MappingProxyType({})

    def remembering(self, memory: Memory) -> "ReaderBot":
        bot = copy(self)
        bot.memory = memory
        return bot

    def opponent_model(self, game: Game) -> OpponentModel:
        return OpponentModel(fixed=self.policy)

    def _mix(self, view: View) -> dict[Move, float]:
        usual = super()._mix(view)
        if not (found := reads.rivals(view, self.memory)):
            return usual
        boldness = max(sureness for sureness, _ in found.values())
        rivals = {seat: rival for seat, (_, rival) in found.items()}
        values = (model := solver.load(view.game, self.version)).answer(view, rivals).values
        best, mean = max(values.values()), sum(share * values[move] for move, share in usual.items())
        weights = {
            move: (usual.get(move, 0) + OPENNESS * (value > mean))
            * math.exp(boldness * (value - best) / model.caution)
            for move, value in values.items()
        }
        kept = {move: weight for move, weight in weights.items() if weight > RARE * max(weights.values())}
        return {move: weight / sum(kept.values()) for move, weight in kept.items()}
