"""PettingZoo environments. Importing this registers `bluffhouse/all-in-small-v0` and the like."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from bluffhouse.adapters import encoding
from bluffhouse.adapters.episode import RENDER_MODES, Actions, Episode
from bluffhouse.core import Game, IllegalMove, Seat, View, message
from bluffhouse.lab.extras import extra

with extra("research"):
    import pettingzoo
    from gymnasium import spaces

Observation = dict[str, NDArray[np.float32 | np.int8]]
Action = SupportsIndex | None  # PettingZoo steps an agent with None after the end.
Infos = dict[str, dict[str, object]]


def env(
    name: str, players: int | None = None, render_mode: str | None = None, **rules: object
) -> "TurnBased":
    """Return a PettingZoo AEC environment. Simultaneous moves come in seat order, and stay hidden."""
    return TurnBased(encoding.load(name, players, **rules), render_mode)


def parallel_env(
    name: str, players: int | None = None, render_mode: str | None = None, **rules: object
) -> "Parallel":
    """Return a PettingZoo parallel environment. The actions of agents that owe no move are ignored."""
    return Parallel(encoding.load(name, players, **rules), render_mode)


class _Table:
    """What both kinds of environment have. Every agent stays until the end, to get its reward."""

    def __init__(self, game: Game, render_mode: str | None) -> None:
        self._episode = episode = Episode(game, render_mode)
        self.game, self.moves, self.render_mode = game, episode.encoding.moves, render_mode
        self.metadata: dict[str, object] = {
            "name": f"bluffhouse_{game.name.replace('-', '_')}_v{encoding.VERSION}",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self._seats = {f"player_{seat}": seat for seat in game.seats}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.action_spaces = {agent: Actions(episode, seat) for agent, seat in self._seats.items()}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=episode.observation_space(),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for agent in self._seats
        }
        self.state_space = spaces.Box(0, 1, (game.players * episode.encoding.width,), np.float32)

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the space of an agent's observations."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Actions:
        """Return the space of an agent's actions."""
        return self.action_spaces[agent]

    def view(self, agent: str) -> View:
        """Return the view that a Bluffhouse bot in the agent's seat would be given."""
        return self._episode.state.view(self._seats[agent])

    def observe(self, agent: str) -> Observation:
        """Return an agent's observation, and the mask of its legal actions."""
        codes, view = self._episode.encoding, self.view(agent)
        return {"observation": codes.observation(view), "action_mask": codes.mask(view)}

    def state(self) -> NDArray[np.float32]:
        """Return all seats' observations joined, and so every face-down card, for a central critic."""
        return np.concatenate(self._episode.encoding.observations(self._episode.state))

    def render(self) -> str | None:
        """Return or print the table as a spectator sees it, by the render mode."""
        return self._episode.render(None)

    def close(self) -> None:
        """Do nothing, since there is nothing to release."""

    def _restart(self, seed: int | None) -> None:
        """Begin a new game, with every agent in it."""
        self._episode.restart(seed)
        self.agents = list(self._seats)

    def _check_is_playing(self) -> None:
        """Raise `IllegalMove` if the environment has to be reset before a step."""
        if not self.agents:
            raise IllegalMove(message("research.reset"))

    def _rewards(self) -> dict[str, float]:
        """Return each agent's share of the win, which is 0 until the game is over."""
        if not self._episode.state.winners:
            return dict.fromkeys(self._seats, 0.0)
        return {agent: self._episode.reward(seat) for agent, seat in self._seats.items()}


class TurnBased(_Table, pettingzoo.AECEnv[str, Observation, Action]):
    """A game as a PettingZoo AEC environment, in which one agent acts at a time."""

    def reset(self, seed: int | None = None, options: dict[str, object] | None = None) -> None:
        """Begin a new game, and select the first agent to move."""
        self._restart(seed)
        self.rewards, self._cumulative_rewards = self._rewards(), self._rewards()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: Infos = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self.agent_selection = self.agents[self._episode.state.to_move[0]]

    def step(self, action: Action) -> None:
        """Play the selected agent's action and select the next. After the end, each agent steps with None."""
        self._check_is_playing()
        episode = self._episode
        if episode.state.is_over:
            self._was_dead_step(action)
            return
        episode.play(episode.state.to_move[0], episode.encoding.move(action))
        if to_move := episode.state.to_move:
            self.agent_selection = self.agents[to_move[0]]
        else:
            self.rewards, self._cumulative_rewards = self._rewards(), self._rewards()
            self.terminations = dict.fromkeys(self.agents, True)
        if self.render_mode == "human":
            self.render()


class Parallel(_Table, pettingzoo.ParallelEnv[str, Observation, Action]):
    """A game as a PettingZoo parallel environment, in which all agents act at once."""

    def reset(
        self, seed: int | None = None, options: dict[str, object] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Begin a new game, and return each agent's observation and info."""
        self._restart(seed)
        return self._observations(), {agent: {} for agent in self._seats}

    def step(
        self, actions: dict[str, Action]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Play the actions of all agents that owe a move. If one is illegal, nothing changes."""
        self._check_is_playing()
        episode, agents = self._episode, self._seats
        # All are checked before any is played, so that an illegal action changes nothing.
        for seat, move in [(seat, self._legal_move(seat, actions)) for seat in episode.state.to_move]:
            episode.play(seat, move)
        is_over = episode.state.is_over
        if is_over:
            self.agents = []
        if self.render_mode == "human":
            self.render()
        ends = dict.fromkeys(agents, is_over), dict.fromkeys(agents, False)
        return self._observations(), self._rewards(), *ends, {agent: {} for agent in agents}

    def _legal_move(self, seat: Seat, actions: dict[str, Action]) -> str:
        """Return the move that a seat's action stands for, or raise `IllegalMove` with its agent's name."""
        agent, episode = self.possible_agents[seat], self._episode
        try:
            return episode.state.understand(seat, episode.encoding.move(actions.get(agent)))
        except IllegalMove as error:
            raise IllegalMove(message("research.agent", agent=agent, cause=error.reason)) from None

    def _observations(self) -> dict[str, Observation]:
        """Return each agent's observation, and the mask of its legal actions."""
        codes, state = self._episode.encoding, self._episode.state
        return {
            agent: {"observation": seen, "action_mask": codes.mask_of(state.legal_moves(seat))}
            for (agent, seat), seen in zip(self._seats.items(), codes.observations(state), strict=True)
        }


for _name in encoding.configurations():
    pettingzoo.register("aec", f"bluffhouse/{_name}", env, kwargs={"name": _name})
    pettingzoo.register("parallel", f"bluffhouse/{_name}", parallel_env, kwargs={"name": _name})
