"""The bots that use the solver."""

import random

from bluffhouse import solver
from bluffhouse.bots.base import Bot
from bluffhouse.bots.casual import CasualBot
from bluffhouse.bots.style import STYLE
from bluffhouse.core import Game, Move, View, games
from bluffhouse.core.playout import in_seat_order, play_out
from bluffhouse.solver import weights_folder
from bluffhouse.solver.opponent import OpponentModel


class ExpertBot(Bot):
    """Plays the solver's mix."""

    def __init__(self, seed: int | None = None, version: int = weights_folder.NEWEST) -> None:
        super().__init__(seed)
        self.version = version

    def policy(self, view: View) -> dict[Move, float]:
        if len(view.legal_moves) < 2:
            return dict.fromkeys(view.legal_moves, 1.0)
        return self._mix(view)

    def _mix(self, view: View) -> dict[Move, float]:
        return solver.load(view.game, self.version).advise(view).mix

    def opponent_model(self, game: Game) -> OpponentModel:
        return self._quirks(game) if self.version == weights_folder.NEWEST else super().opponent_model(game)

    def _quirks(self, game: Game) -> OpponentModel:
        """How it differs from the solver."""
        return OpponentModel()

    def knows(self, game: Game) -> bool:
        return game.name in solver.MODEL.games() and weights_folder.is_trained(game)

    def warm_up(self, game: Game | None = None) -> None:
        """Play the start of each game, which runs every kernel that a player or the coach needs."""
        source = random.Random(0)
        for name in [game.name] if game else solver.MODEL.games():
            start = games.load(name).start()
            for state in play_out(start, in_seat_order([self.policy] * start.game.players, source)):
                if state.round >= 2:
                    solver.load(start.game).answer(state.view(None), {0: OpponentModel()}).ends()
                    break


class QuirkyBot(ExpertBot):
    def _mix(self, view: View) -> dict[Move, float]:
        return self._quirks(view.game).mix(view, solver.load(view.game, self.version).trait_policies(view))


class SharpBot(QuirkyBot):
    """Plays like the expert but for lapses, in which it plays like the casual bot."""

    def _quirks(self, game: Game) -> OpponentModel:
        lapses, casual = STYLE.of(game.name).lapses, CasualBot().policy
        return OpponentModel(
            fixed=lambda view: {move: lapses * chance for move, chance in casual(view).items()}
        )
