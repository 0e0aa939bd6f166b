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
    return ":" in name or name.endswith(".py")


def load(name: str, seed: int | None = None, game: Game | None = None) -> Bot:
    """A version must be the one that is installed, so that a cited opponent is never silently another."""
    if is_guest(name):
        return Guest(name, seed)
    plain, _, asked = name.partition("-v")
    if game and bots.needs_solver(plain):
        solver.MODEL.check(game.name)
    known = _known(name)
    if asked and name not in (known, installed := version(known, game)):
        raise Refusal(message("research.version", name=quoted(name), installed=installed))
    return bots.load(known, seed)


def _known(name: str) -> str:
    """The name without a digest, and without a version that there is not."""
    try:
        bots.versioned(cited := name.partition(".")[0])
    except Refusal:
        return name.partition("-v")[0]
    return cited


def needs_solver(name: str) -> bool:
    return not is_guest(name) and bots.needs_solver(_known(name))


def version(name: str, game: Game | None) -> str:
    """The name to cite. That of a solver's bot ends in a digest of its weights for the game."""
    if is_guest(name):
        return name
    plain, number = bots.versioned(_known(name))
    return f"{plain}-v{number}" + (
        f".{weights_digest(game, number)}" if game and bots.needs_solver(plain) else ""
    )


def weights_digest(game: Game, version: int = NEWEST) -> str:
    networks = solver.load(game, version).networks
    layers = (layer.tobytes() for _, network in sorted(networks.items()) for layer in network.layers)
    return digest(b"".join(layers))


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:8]
