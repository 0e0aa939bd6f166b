"""The bots that use the solver."""

import random

from bluffhouse import solver
from bluffhouse.analysis.findings import Analysis, Depth
from bluffhouse.bots.base import Bot
from bluffhouse.bots.casual import CasualBot
from bluffhouse.bots.style import STYLE
from bluffhouse.core import Game, Move, View, games
from bluffhouse.core.playout import in_seat_order, play_out
from bluffhouse.solver import weights_folder


class ExpertBot(Bot):
    """Plays the solver's mix."""

    def __init__(self, seed: int | None = None, version: int = weights_folder.NEWEST) -> None:
        super().__init__(seed)
        self.version = version

    def policy(self, view: View) -> dict[Move, float]:
        if len(view.legal_moves) < 2:
            return dict.fromkeys(view.legal_moves, 1.0)
        return self._mix(Analysis(view, version=self.version))

    def _mix(self, found: Analysis) -> dict[Move, float]:
        return found.mix

    def knows(self, game: Game) -> bool:
        return game.name in solver.MODEL.games() and weights_folder.is_trained(game)

    def warm_up(self, game: Game | None = None) -> None:
        """Play the start of each game, which runs every kernel that a player or the coach needs."""
        source = random.Random(0)
        for name in [game.name] if game else solver.MODEL.games():
            start = games.load(name).start()
            for state in play_out(start, in_seat_order([self.policy] * start.game.players, source)):
                if state.round >= 2:
                    _ = Analysis(state.view(None), Depth.QUICK).chances
                    break


class SharpBot(ExpertBot):
    """Plays like the expert but for lapses, in which it plays like the casual bot."""

    def _mix(self, found: Analysis) -> dict[Move, float]:
        return blend(found.mix, CasualBot().policy(found.view), STYLE.of(found.view.game.name).lapses)


def blend(usual: dict[Move, float], other: dict[Move, float], share: float) -> dict[Move, float]:
    """The policy that follows `other` for a share of the time."""
    mix = {move: (1 - share) * usual.get(move, 0) + share * other.get(move, 0) for move in usual | other}
    return {move: chance for move, chance in mix.items() if chance > 0}
