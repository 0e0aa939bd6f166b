"""Bots as a researcher names them: `casual`, with its version as `casual-v0`, or as `module:Class`.

`module:Class` runs whatever code it names. So the server must never import this, and a contract holds that.
"""

import hashlib

from bluffhouse import bots, solver
from bluffhouse.bots.base import Bot
from bluffhouse.bots.guest import Guest
from bluffhouse.core import Game, Refusal, message
from bluffhouse.core.errors import quoted
from bluffhouse.solver.weights_folder import NEWEST


def is_guest(name: str) -> bool:
    """Whether a bot's name points to someone's own code, and not to a built-in bot."""
    return ":" in name or name.endswith(".py")


def load(name: str, seed: int | None = None, game: Game | None = None) -> Bot:
    """Make a bot from a plain name, a cited name with its version and digest, or `module:Class`.

    A version must be the one that is installed, so that a cited opponent is never silently another.
    """
    if is_guest(name):
        return Guest(name, seed)
    plain, _, asked = name.partition("-v")
    if game and bots.needs_solver(plain):
        solver.MODEL.check(game.name)
    known = _installed_name(name)
    if asked:
        installed = version(known, game)
        if name not in (known, installed):
            raise Refusal(message("research.version", name=quoted(name), installed=installed))
    return bots.load(known, seed)


def _installed_name(name: str) -> str:
    """Return a cited bot's name without its digest, and without its version if that is not installed."""
    cited = name.partition(".")[0]
    try:
        bots.versioned(cited)
    except Refusal:
        return name.partition("-v")[0]
    return cited


def needs_solver(name: str) -> bool:
    """Whether a name stands for a built-in bot that uses the solver."""
    return not is_guest(name) and bots.needs_solver(_installed_name(name))


def version(name: str, game: Game | None) -> str:
    """Return the name to cite for a bot: with its version, and a digest of any weights for the game."""
    if is_guest(name):
        return name
    plain, number = bots.versioned(_installed_name(name))
    if game and bots.needs_solver(plain):
        return f"{plain}-v{number}.{weights_digest(game, number)}"
    return f"{plain}-v{number}"


def weights_digest(game: Game, version: int = NEWEST) -> str:
    """Return a short hash of the network weights that one version of the expert plays a game with."""
    networks = solver.load(game, version).networks
    layers = (layer.tobytes() for _, network in sorted(networks.items()) for layer in network.layers)
    return digest(b"".join(layers))


def digest(data: bytes) -> str:
    """Return a short hash of some bytes, as eight hexadecimal digits."""
    return hashlib.sha256(data).hexdigest()[:8]
