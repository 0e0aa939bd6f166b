"""What every bot is."""

import random
from abc import ABC, abstractmethod

from bluffhouse.bots.evidence import Memory
from bluffhouse.core import Game, Move, Refusal, View, draw, message
from bluffhouse.solver.opponent import OpponentModel


class Bot(ABC):
    """A player that sees one seat's view, and nothing else."""

    def __init__(self, seed: int | None = None) -> None:
        self._seeded = None if seed is None else random.Random(seed)

    @property
    def random(self) -> random.Random:
        """Without a seed, the system's secure source: a policy is public, so a draw must not be."""
        return self._seeded or random.SystemRandom()

    @abstractmethod
    def policy(self, view: View) -> dict[Move, float]:
        """The probability of each move. It depends on the view alone."""

    def choose(self, view: View) -> Move:
        """A draw from the policy."""
        if not view.legal_moves:
            raise Refusal(message("bot.no-move"))
        return draw(self.policy(view), self.random)

    def claim(self, view: View) -> str | None:
        """Table talk, true or not, given the view just after the bot's own move: `played 1`, `stop 0`."""
        return None

    def opponent_model(self, game: Game) -> OpponentModel:
        """How the solver is to picture it."""
        return OpponentModel(fixed=self.policy)

    def remembering(self, memory: Memory) -> "Bot":
        """The same bot, with what it knows of the others besides its view."""
        return self

    def knows(self, game: Game) -> bool:
        """False under house rules that the bot was not trained for."""
        return True

    def warm_up(self, game: Game | None = None) -> None:  # noqa: B027 (most bots have nothing to prepare)
        """Do now whatever would make the first move slow, in one game or in all."""


class RandomBot(Bot):
    """Every legal move is as likely as any other."""

    def policy(self, view: View) -> dict[Move, float]:
        return {move: 1 / len(view.legal_moves) for move in view.legal_moves}

    def opponent_model(self, game: Game) -> OpponentModel:
        return OpponentModel(fixed=self.policy, cost=10)
