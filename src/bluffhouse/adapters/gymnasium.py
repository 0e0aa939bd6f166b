"""One agent against our bots. Importing this registers `bluffhouse/all-in-small-v0` and the like."""

import warnings
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from bluffhouse.adapters import encoding
from bluffhouse.adapters.episode import RENDER_MODES, Actions, Episode
from bluffhouse.bots import lookup
from bluffhouse.core import IllegalMove, Refusal, View, draw, message
from bluffhouse.core.settings import whole_number
from bluffhouse.lab.extras import extra

with extra("research"):
    import gymnasium

Observation = NDArray[np.float32]
SEED_OF_ASSIGNED_GENERATOR = -1  # What Gymnasium gives as the seed, once `np_random` has been assigned.


class Solo(gymnasium.Env[Observation, np.int64]):
    """A Gymnasium environment of one agent against bots. It sits in `seat`, or in one drawn for each game."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012 (as Gymnasium declares it)

    def __init__(
        self,
        name: str,
        players: int | None = None,
        opponents: str | Sequence[str] = "casual-v0",
        seat: int | None = None,
        render_mode: str | None = None,
        **rules: object,
    ) -> None:
        self.game = game = encoding.load(name, players, **rules)
        names = [opponents] * (game.players - 1) if isinstance(opponents, str) else list(opponents)
        if len(names) != game.players - 1:
            raise Refusal(message("research.opponents", wanted=game.players - 1, found=len(names)))
        self._bots = [lookup.load(each, game=game) for each in names]
        self.opponents = [lookup.version(each, game) for each in names]
        self._fixed_seat = None if seat is None else whole_number("seat", seat, 0, game.players - 1)
        self._episode, self.render_mode = Episode(game, render_mode), render_mode
        self.seat, self.moves, self._is_playing = self._fixed_seat or 0, self._episode.encoding.moves, False
        self._is_seeded = False
        self.observation_space = self._episode.observation_space()
        self.action_space = self._actions = Actions(self._episode, self.seat)

    def reset(
        self, *, seed: int | None = None, options: dict[str, object] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begin a new game, let the bots move until it is the agent's turn, and return what it sees."""
        super().reset(seed=seed)
        # Gymnasium makes a generator when one is first asked for, and every copy would then share it.
        self._is_seeded |= seed is not None or self.np_random_seed == SEED_OF_ASSIGNED_GENERATOR
        source = self.np_random if self._is_seeded else np.random.default_rng()
        self._episode.restart(int(source.integers(1 << 62)) if self._is_seeded else None)
        if self._fixed_seat is None:
            self.seat = self._actions.seat = int(source.integers(self.game.players))
        self._let_others_move()
        self._is_playing = True
        return self._observation_and_info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play the agent's action, and the bots' moves up to its next turn.

        An illegal action forfeits the game, with a warning: Gymnasium has no masks to rule one out.
        """
        if not self._is_playing:
            raise IllegalMove(message("research.reset"))
        episode, forfeit = self._episode, {}
        try:
            episode.play(self.seat, episode.encoding.move(action))
        except IllegalMove as error:
            warnings.warn(message("research.forfeit").text(), stacklevel=2)
            forfeit = {"forfeit": str(error)}
        else:
            self._let_others_move()
        self._is_playing = not (forfeit or episode.state.is_over)
        if self.render_mode == "human":
            self.render()
        observation, info = self._observation_and_info()
        return observation, episode.reward(self.seat), not self._is_playing, False, info | forfeit

    def view(self) -> View:
        """Return the view that a Bluffhouse bot in the agent's seat would be given."""
        return self._episode.state.view(self.seat)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions are legal now, under the name that sb3-contrib looks for."""
        return self._episode.encoding.mask(self.view()).astype(bool)

    def render(self) -> Any:
        """Return or print the table as the agent sees it, by the render mode."""
        return self._episode.render(self.seat)

    def _let_others_move(self) -> None:
        """Play the bots' moves until the agent is to move, or the game is over."""
        episode = self._episode
        while (to_move := episode.state.to_move) and self.seat not in to_move:
            bot = self._bots[(to_move[0] - self.seat - 1) % self.game.players]
            episode.play(to_move[0], draw(bot.policy(episode.state.view(to_move[0])), episode.source))

    def _observation_and_info(self) -> tuple[Observation, dict[str, Any]]:
        """Return the agent's observation, and the `info` with its seat and its legal actions."""
        view, codes = self.view(), self._episode.encoding
        return codes.observation(view), {"action_mask": codes.mask(view), "seat": self.seat}


for _name in encoding.configurations():
    gymnasium.register(f"bluffhouse/{_name}", f"{__name__}:Solo", kwargs={"name": _name})
