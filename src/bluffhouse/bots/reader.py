"""The bot that answers what it has seen of its rivals."""

import math
from copy import copy
from types import MappingProxyType

from bluffhouse import solver
from bluffhouse.analysis import reads
from bluffhouse.analysis.sightings import Memory
from bluffhouse.bots.expert import ExpertBot
from bluffhouse.core import Game, Move, View
from bluffhouse.solver.rival import Rival

DOUBT = 0.5  # Until a rival is likelier than this to have a habit, it plays exactly as the expert.
CAUTION = 0.004  # When it is sure, a move that gains this much becomes e times as likely.
OPENNESS = 0.02  # And a move that the expert never makes starts from this chance.
RARE = 0.002


class ReaderBot(ExpertBot):
    """The expert's mix, bent towards what gains against its reads, and further the surer it is of them."""

    memory: Memory = MappingProxyType({})

    def remembering(self, memory: Memory) -> "ReaderBot":
        bot = copy(self)
        bot.memory = memory
        return bot

    def as_rival(self, game: Game) -> Rival:
        return Rival(fixed=self.policy)

    def _mix(self, view: View) -> dict[Move, float]:
        usual = super()._mix(view)
        if not (found := reads.rivals(view, self.memory, DOUBT)):
            return usual
        boldness = (max(sureness for sureness, _ in found.values()) - DOUBT) / (1 - DOUBT)
        rivals = {seat: rival for seat, (_, rival) in found.items()}
        values = solver.load(view.game, self.version).answer(view, rivals).values
        best = max(values.values())
        weights = {
            move: (usual.get(move, 0) + boldness * OPENNESS) * math.exp(boldness * (value - best) / CAUTION)
            for move, value in values.items()
        }
        kept = {move: weight for move, weight in weights.items() if weight > RARE * max(weights.values())}
        return {move: weight / sum(kept.values()) for move, weight in kept.items()}
