"""Bots as a researcher names them: `casual`, with its version as `casual-v0`, or as `module:Class`.

`module:Class` runs whatever code it names. So the server must never import this, and a contract holds that.
"""

import hashlib

from bluffhouse import bots, solver
from bluffhouse.bots.base import Bot
from bluffhouse.bots.guest import Guest
from bluffhouse.core import Game, Refusal, message, unknown
from bluffhouse.core.errors import quoted

VERSION = 0  # Raise it when a bot of ours plays differently, other than through new weights.


def is_guest(name: str) -> bool:
    return ":" in name or name.endswith(".py")


def load(name: str, seed: int | None = None, game: Game | None = None) -> Bot:
    """A version must be the one that is installed, so that a cited opponent is never silently another."""
    if is_guest(name):
        return Guest(name, seed)
    plain, _, asked = name.partition("-v")
    if game and bots.needs_solver(plain):
        solver.MODEL.check(game.name)
    if asked and name not in (f"{plain}-v{VERSION}", installed := version(plain, game)):
        raise Refusal(message("research.version", name=quoted(name), installed=installed))
    return bots.load(plain, seed)


def needs_solver(name: str) -> bool:
    return not is_guest(name) and bots.needs_solver(name.partition("-v")[0])


def version(name: str, game: Game | None) -> str:
    """The name to cite. That of a solver's bot ends in a digest of its weights for the game."""
    if is_guest(name):
        return name
    if (plain := name.partition("-v")[0]) not in bots.names():
        raise unknown("bot", name, bots.names())
    return f"{plain}-v{VERSION}" + (f".{weights_digest(game)}" if game and bots.needs_solver(plain) else "")


def weights_digest(game: Game) -> str:
    networks = solver.load(game).networks
    layers = (layer.tobytes() for _, network in sorted(networks.items()) for layer in network.layers)
    return digest(b"".join(layers))


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]
