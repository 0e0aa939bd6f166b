"""What the PettingZoo and Gymnasium environments share: a game whose dice roll themselves, and its spaces."""

import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bluffhouse.adapters import encoding
from bluffhouse.core import CHANCE, Game, Message, Seat, message, unknown
from bluffhouse.core.playout import roll
from bluffhouse.lab.extras import extra

with extra("research"):
    from gymnasium import spaces

RENDER_MODES = ["ansi", "human"]
SYSTEM_RANDOM = random.SystemRandom()


class Episode:
    """The game that an environment is playing, in which chance moves by itself."""

    def __init__(self, game: Game, render_mode: str | None) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise unknown("key", render_mode, RENDER_MODES)
        self.game, self.encoding, self.render_mode = game, encoding.of(game), render_mode
        self.state = game.start()
        self._seeded: random.Random | None = None

    @property
    def source(self) -> random.Random:
        """The source of random draws. Until there is a seed, it has no state that a copy could share."""
        return self._seeded or SYSTEM_RANDOM

    def restart(self, seed: int | None) -> None:
        """Begin a new game. Without a seed the dice go on from the last, so one seed repeats a whole run."""
        if seed is not None:
            self._seeded = random.Random(int(seed))
        self.state = self.game.start()

    def play(self, seat: Seat, move: str) -> None:
        """Play a seat's move, and any moves of chance that follow it."""
        state = self.state.play(seat, move)
        while state.to_move == (CHANCE,):
            state = state.play(CHANCE, roll(state, self.source))
        self.state = state

    def reward(self, seat: Seat) -> float:
        """Return a seat's share of the win, which is 0 until the game is over."""
        return 1 / len(self.state.winners) if seat in self.state.winners else 0.0

    def observation_space(self) -> spaces.Space[NDArray[np.float32]]:
        """Return the Gymnasium space that holds one seat's observations."""
        return spaces.Box(0, 1, (self.encoding.width,), np.float32)

    def render(self, seat: Seat | None) -> str | None:
        """Return (`ansi`) or print (`human`) the table as a seat or a spectator sees it."""
        if self.render_mode is None:
            return None
        view = self.state.view(seat)
        sheet = view.sheet()
        lines = [" | ".join(map(_words, sheet.facts))]
        for each in self.game.seats:
            cells = [
                f"{message(key).text()}: {_words(row[each]) or '-'}" for key, row in sheet.columns.items()
            ]
            lines.append(" | ".join([message("name", seat=each).text(), *cells]))
        if view.is_over:
            lines.append(
                message("end.shared" if view.winners[1:] else "end.winner", seats=view.winners).text()
            )
        if self.render_mode == "ansi":
            return "\n".join(lines)
        print(*lines, "", sep="\n")
        return None


class Actions(spaces.Discrete[np.int64]):
    """One seat's action space. Without a mask, `sample` draws a legal action."""

    def __init__(self, episode: Episode, seat: Seat) -> None:
        super().__init__(len(episode.encoding.moves))
        self._episode, self.seat, self._is_seeded = episode, seat, False

    def seed(self, seed: int | None = None) -> int:
        """Seed the draws of `sample`, and note that copies of this space are to repeat them."""
        self._is_seeded = seed is not None
        return super().seed(seed)

    def __setstate__(self, state: Any) -> None:
        """Fill in a copy, which shares the draws of its original only if that was given a seed."""
        super().__setstate__(state)
        if not self._is_seeded:
            self.seed()

    def sample(self, mask: NDArray[np.int8] | None = None, probability: Any = None) -> np.int64:
        """Draw an action by the mask or the probabilities given, or else one that is legal now."""
        if mask is None and probability is None:
            mask = self._episode.encoding.mask(self._episode.state.view(self.seat))
        return super().sample(mask, probability)


def _words(what: Message | str) -> str:
    """Return a message in English, or a string as it is."""
    return what if isinstance(what, str) else what.text()
