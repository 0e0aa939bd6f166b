"""The bots that play inside a batch. Each gives a weight for every action of every game."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from bluffhouse.adapters import encoding
from bluffhouse.core import Game, Refusal, games, message, unknown
from bluffhouse.core.games import Part
from bluffhouse.solver.jit import Floats, Ints, Structs, compiled

NAMES = ("random", "casual", "fast-expert")
Opponent = Callable[[Structs, Ints, Floats, Ints], Floats]
"""It is given the states, the seats to move, and their observations and masks."""
CASUAL: Part[Callable[..., None]] = Part("env.casual", "weigh")


def load(name: str, game: Game, settings: object) -> Opponent:
    """Return the opponent with this name, for a batch of this game. `settings` is what its kernels need."""
    if name not in NAMES:
        raise unknown("bot", name, NAMES)
    if name == "fast-expert":
        path = network_path(game)
        if not path.is_file():
            raise Refusal(message("research.fast-expert"))
        with np.load(path) as file:
            return partial(_imitate, [file[layer].astype(np.float32) for layer in file.files])
    return partial(_casual, game.name, settings) if name == "casual" else _random


def network_path(game: Game) -> Path:
    """Return the file of the network that imitates the expert. Only named configurations have one."""
    sizes = encoding.of(game).sizes.items()
    size = next(
        (name for name, rules in sizes if games.configure(game.name, game.players, rules) == game), ""
    )
    return Path(games.folder(game.name, "env") or "", "fast", f"{size}-{game.players}.npz")


def draw(weights: Floats, source: np.random.Generator) -> Ints:
    """Draw one action for each game, each as likely as its weight in that game's row."""
    actions = np.empty(len(weights), np.int64)
    _draw(weights, source.random(len(weights)), actions)
    return actions


def _random(states: Structs, seats: Ints, observations: Floats, masks: Ints) -> Floats:
    """Return the random bot's weights, which are equal for all legal actions."""
    return masks.astype(np.float32)


def _casual(
    game: str, settings: object, states: Structs, seats: Ints, observations: Floats, masks: Ints
) -> Floats:
    """Return the casual bot's weight for each action of each game, from its compiled rules of thumb."""
    weights = np.zeros(masks.shape, np.float32)
    CASUAL.of(game)(settings, states, seats, masks, weights, np.empty(16))
    return weights


def _imitate(layers: list[Floats], states: Structs, seats: Ints, observations: Floats, masks: Ints) -> Floats:
    """Return the weights of the network that imitates the expert: a softmax over the legal actions.

    It is a perceptron with ReLU units. The last row of each layer is its bias.
    """
    signals = observations
    for layer in layers:
        signals = np.maximum(signals, 0) @ layer[:-1] + layer[-1]
    logits = np.where(masks, signals, -np.inf)
    weights: Floats = np.exp(logits - logits.max(1, keepdims=True))
    return weights


@compiled
def _draw(weights: Floats, uniform: Floats, actions: Ints) -> None:
    """Fill `actions` by inverse transform sampling from each row of weights, given a uniform number for each.

    Rounding can never pick an action without weight.
    """
    for game in range(len(weights)):
        total = 0.0
        for action in range(weights.shape[1]):
            total += weights[game, action]
        left = uniform[game] * total
        for action in range(weights.shape[1]):
            if weights[game, action] > 0 and left >= 0:
                actions[game] = action
                left -= weights[game, action]
