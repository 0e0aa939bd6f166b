"""Weights files: NumPy archives without pickles, checked in full before anything uses them."""

import json
import os
import tokenize
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from bluffhouse.core import Game, Refusal, message
from bluffhouse.records.atomic import replacing
from bluffhouse.solver import weights_folder
from bluffhouse.solver.jit import Floats
from bluffhouse.solver.network import Network, Tower
from bluffhouse.solver.registry import MODEL

FORMAT = 1
MAX_WEIGHT = 1e3  # No training gets near it, and beyond it a sum could overflow.

# What the layers under np.load raise, depending on which byte is wrong.
_DAMAGE_ERRORS = (
    *(OSError, EOFError, ValueError, KeyError, TypeError, RuntimeError, SyntaxError, MemoryError),
    *(zipfile.BadZipFile, zlib.error, tokenize.TokenError),
)


class Weights(NamedTuple):
    """The contents of a weights file or of a training checkpoint."""

    network: Network
    notes: dict[str, Any]
    """How the network was trained."""
    extras: Mapping[str, Floats]
    """What a checkpoint needs beside the network."""


def write(path: Path, game: Game, weights: Weights) -> None:
    """Save weights for a game to a file. It is replaced whole or not at all."""
    notes = json.dumps(weights.notes | _label(game))
    layers = {f"layer{index}": layer for index, layer in enumerate(weights.network.layers)}
    arrays: dict[str, Any] = {"notes": np.frombuffer(notes.encode(), np.uint8), **layers, **weights.extras}
    try:
        with replacing(path) as draft, draft.open("wb") as file:
            np.savez(file, **arrays)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise Refusal(message("weights.unwritable", file=str(path), cause=error.strerror)) from None


def read(path: Path, game: Game) -> Weights:
    """Load the weights in a file. Refuse them unless they are whole, for this game, and fit its network."""

    def refusal(problem: str, **params: object) -> Refusal:
        """Return the error that names this file and what is wrong with it."""
        cause = message(f"weights.{problem}", **params)
        return Refusal(message("weights.refused", file=str(path), cause=cause))

    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            # NumPy may stop before the end of an array whose header is damaged, and so miss its checksum.
            if archive.zip.testzip():
                raise zipfile.BadZipFile
            arrays = {name: np.asarray(archive[name]) for name in archive.files}
        notes = dict(json.loads(arrays.pop("notes").tobytes()))
    except _DAMAGE_ERRORS:
        raise refusal("damaged") from None
    for key, wanted in _label(game).items():
        # The shipped weights also serve house rules that nobody has trained for.
        is_fallback = key == "rules" and path.parent == weights_folder.shipped(game).parent
        if notes.get(key) != wanted and not is_fallback:
            raise refusal("mismatched", key=key, found=json.dumps(notes.get(key)), wanted=json.dumps(wanted))
    layers = [arrays.pop(f"layer{index}") for index in range(len(arrays)) if f"layer{index}" in arrays]
    for blank in MODEL.of(game.name).blank_networks(game.players):
        if _layout(blank.layers) == _layout(layers):
            if not all(np.all(np.abs(layer) < MAX_WEIGHT) for layer in layers):
                raise refusal("numbers")
            return Weights(blank.with_layers(layers), notes, arrays)
    raise refusal("shape")


def _layout(layers: Tower) -> list[object]:
    """Return the shape and type of each layer, by which two networks can be compared."""
    return [(layer.shape, layer.dtype) for layer in layers]


def _label(game: Game) -> dict[str, object]:
    """Return the notes in a weights file that say which game, table and rules it is for."""
    return {"format": FORMAT, "game": game.name, "players": game.players, "rules": game.house_rules}
