"""The games in OpenSpiel. Importing this registers `bluffhouse_all_in` and `bluffhouse_gambler`.

Simultaneous moves are made in seat order and stay hidden, so algorithms for sequential games apply.
"""

import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import new_class
from typing import Any, ClassVar, Self

import numpy as np

from bluffhouse import core
from bluffhouse.adapters import encoding
from bluffhouse.bots import Bot, lookup
from bluffhouse.core import games
from bluffhouse.lab.extras import extra

with extra("research"):
    import pyspiel
    from open_spiel.python.policy import Policy


def load_game(name: str, players: int | None = None, **rules: object) -> pyspiel.Game:
    """Return an OpenSpiel game, as `pyspiel.load_game` does, by our name for a game or a configuration."""
    game = encoding.load(name, players, **rules)
    return pyspiel.load_game(_short_name(game.name), _parameters(game))


class BotPolicy(Policy):
    """An OpenSpiel policy in which every player follows one Bluffhouse bot, which may be given by name."""

    def __init__(self, game: "_Game", bot: Bot | str) -> None:
        super().__init__(game, list(range(game.num_players())))
        self.bot = lookup.load(bot, game=game.encoding.game) if isinstance(bot, str) else bot

    def action_probabilities(self, state: "_State", player_id: int | None = None) -> dict[int, float]:
        """Return the bot's probability for each legal action of a player in a state."""
        view = state.view(state.current_player() if player_id is None else player_id)
        odds, actions = self.bot.policy(view), self.game.encoding.actions
        return {actions[move]: odds.get(move, 0.0) for move in view.legal_moves}


class _Game(pyspiel.Game):
    """One of our games behind OpenSpiel's interface. Its parameters are the players and the house rules."""

    name: ClassVar[str]

    def __init__(self, params: Mapping[str, object] | None = None) -> None:
        rules = _nested(params or {})
        game = games.configure(self.name, rules.pop("players", None), rules)
        self.encoding = codes = encoding.of(game)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(codes.moves),
            max_chance_outcomes=len(codes.outcomes),
            num_players=game.players,
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0,
            max_game_length=codes.longest,
        )
        super().__init__(_game_type(self.name), info, _parameters(game))

    def __reduce__(self) -> tuple[type[Self], tuple[dict[str, object]]]:
        """Pickle the game as its parameters."""
        return type(self), (_parameters(self.encoding.game),)

    def new_initial_state(self) -> "_State":
        """Return the first state of a new game."""
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        """Return an upper bound on the number of chance moves in one game."""
        return self.encoding.longest if self.encoding.outcomes else 0

    def make_py_observer(
        self, kind: pyspiel.IIGObservationType | None = None, params: Mapping[str, object] | None = None
    ) -> "_Observer":
        """Return the object that turns states into OpenSpiel's tensors and strings of this kind."""
        if params:
            raise core.unknown("key", next(iter(params)), [])
        return _Observer(self.encoding, kind or pyspiel.IIGObservationType(perfect_recall=False))


@dataclass(frozen=True)
class _Shared:
    """A holder that keeps an immutable state from being copied, since OpenSpiel clones by a deep copy."""

    state: core.State

    def __deepcopy__(self, memo: object) -> Self:
        return self


class _State(pyspiel.State):
    """One of our states behind OpenSpiel's interface, which changes it in place."""

    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self._now = _Shared(game.encoding.game.start())

    def view(self, seat: int | None) -> core.View:
        """Return the Bluffhouse view of a seat, or of a spectator."""
        return self._now.state.view(seat)

    def current_player(self) -> int:
        """Return the first seat that is to move, or OpenSpiel's id for chance or for the end."""
        to_move = self._now.state.to_move  # Chance is -1 here as there.
        return to_move[0] if to_move else int(pyspiel.PlayerId.TERMINAL)

    def is_terminal(self) -> bool:
        """Say whether the game is over."""
        return self._now.state.is_over

    def returns(self) -> list[float]:
        """Return each seat's share of the win, which is 0 until the game is over."""
        state = self._now.state
        return [1 / len(state.winners) if seat in state.winners else 0.0 for seat in state.game.seats]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Return the action number of each roll that can come now, with its probability."""
        tokens = _tokens(self._now.state.game)
        return [(tokens[move] - 1, chance) for move, chance in self._now.state.chance_outcomes()]

    def resample_from_infostate(self, player_id: int, sampler: Callable[[], float]) -> "_State":
        """Return a random state that the player cannot tell from this one, as IS-MCTS needs."""
        drawn, state = self.view(player_id).sample_state(random.Random(sampler())), _State(self.get_game())
        actions, tokens = self.get_game().encoding.actions, _tokens(drawn.game)
        for seat, move in drawn.history:  # OpenSpiel keeps a history of its own.
            state.apply_action(tokens[move] - 1 if seat == core.CHANCE else actions[move])
        return state

    def _legal_actions(self, player: int) -> list[int]:
        """Return the numbers of a player's legal actions, in ascending order."""
        actions = self.get_game().encoding.actions
        return sorted([actions[move] for move in self._now.state.legal_moves(player)])

    def _apply_action(self, action: int) -> None:
        """Play the current player's action, or chance's."""
        player = self.current_player()
        self._now = _Shared(self._now.state.play(player, self._action_to_string(player, action)))

    def _action_to_string(self, player: int, action: int) -> str:
        """Return the notation of the move that an action number stands for, for a player or chance."""
        codes: encoding.Encoding[core.Game, core.View] = self.get_game().encoding
        if player != core.CHANCE:
            return codes.move(action)
        return codes.outcomes[action] if 0 <= action < len(codes.outcomes) else str(action)

    def __str__(self) -> str:
        return ", ".join(map(str, self._now.state.history))


class _Observer:
    """The writer of OpenSpiel's observations and information states, as tensors and as strings.

    A tensor has the seat, its observation and, for perfect recall, every move so far as a binary number.
    """

    def __init__(
        self, codes: encoding.Encoding[core.Game, core.View], kind: pyspiel.IIGObservationType
    ) -> None:
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise core.Refusal(core.message("research.observer"))
        self._codes, self._tokens = codes, _tokens(codes.game)
        self._is_private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._bits = np.arange(len(self._tokens).bit_length())
        players, history = codes.game.players, codes.longest * len(self._bits) * kind.perfect_recall
        self.tensor = np.zeros(players + codes.width + history, np.float32)
        seat, observation, rest = np.split(self.tensor, [players, players + codes.width])
        self.dict = {"seat": seat, "observation": observation}
        if history:
            self.dict["history"] = rest.reshape(codes.longest, -1)

    def set_from(self, state: _State, player: int) -> None:
        """Fill `tensor` with what a player sees in a state."""
        view = state.view(player if self._is_private else None)
        self.tensor.fill(0)
        self.dict["seat"][player] = self._is_private
        self.dict["observation"][:] = self._codes.observation(view)
        if "history" in self.dict:
            tokens = np.array([self._tokens[move] for _, move in view.history], int)
            self.dict["history"][: len(tokens)] = tokens[:, None] >> self._bits & 1

    def string_from(self, state: _State, player: int) -> str:
        """Return what a player sees in a state as text: the moves so far, or the observation."""
        view = state.view(player if self._is_private else None)
        who = f"p{player + 1}" if self._is_private else "public"
        if "history" in self.dict:
            return f"{who}: {', '.join(map(str, view.history))}"
        return f"{who}: {' '.join([f'{number:.4g}' for number in self._codes.observation(view).tolist()])}"


@lru_cache(maxsize=64)
def _tokens(game: core.Game) -> dict[str, int]:
    """Return a number from 1 for each move that a history can hold, masked ones too. Chance's come first."""
    codes = encoding.of(game)
    entries = dict.fromkeys([*codes.outcomes, *codes.moves, *(move.masked() for move in codes.moves)])
    return {move: token for token, move in enumerate(entries, 1)}


def _flat(rules: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    """Return a number from 1 for each move that a history can hold, masked or not, chance's first."""
    for key, value in rules.items():
        yield from _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


def _nested(parameters: Mapping[str, object]) -> dict[str, object]:
    """Return OpenSpiel's parameters with dotted keys as nested house rules."""
    rules: dict[str, Any] = {}
    for key, value in parameters.items():
        *path, last = key.split(".")
        table = rules
        for part in path:
            table = table.setdefault(part, {})
        table[last] = value
    return rules


def _parameters(game: core.Game) -> dict[str, object]:
    """Return the OpenSpiel parameters that load this game again: its players and its house rules."""
    return {"players": game.players, **dict(_flat(game.house_rules))}


def _short_name(name: str) -> str:
    """Return the name under which OpenSpiel knows one of our games, such as `bluffhouse_all_in`."""
    return f"bluffhouse_{name.replace('-', '_')}"


def _game_type(name: str) -> pyspiel.GameType:
    """Return OpenSpiel's description of one of our games: its kind, its players and its parameters."""
    game, kinds = games.load(name), pyspiel.GameType
    has_chance = encoding.of(game).outcomes
    return kinds(
        short_name=_short_name(name),
        long_name=core.message(f"{name}.name").text(),
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC if has_chance else kinds.ChanceMode.DETERMINISTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.CONSTANT_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=game.player_counts[-1],
        min_num_players=game.player_counts[0],
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={"players": game.players, **dict(_flat(game.spell_out()))},
    )


for _name in dict.fromkeys(game for game, _ in encoding.configurations().values()):
    # Each class gets a name in this module, where pickle looks for it.
    _kind = globals()[_short_name(_name)] = new_class(_short_name(_name), (_Game,))
    _kind.name, _kind.__module__ = _name, __name__  # type: ignore[attr-defined]
    pyspiel.register_game(_game_type(_name), _kind)
