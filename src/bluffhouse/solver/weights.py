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
LARGEST = 1e3  # No training gets near it, and beyond it a sum could overflow.

# What the layers under np.load raise, depending on which byte is wrong.
_DAMAGE = (
    *(OSError, EOFError, ValueError, KeyError, TypeError, RuntimeError, SyntaxError, MemoryError),
    *(zipfile.BadZipFile, zlib.error, tokenize.TokenError),
)


class Weights(NamedTuple):
    network: Network
    notes: dict[str, Any]
    """How the network was trained."""
    extras: Mapping[str, Floats]
    """What a checkpoint needs beside the network."""


def write(path: Path, game: Game, weights: Weights) -> None:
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
    """The file's weights, if they are for this game and have the shape of its network."""

    def refusal(problem: str, **params: object) -> Refusal:
        cause = message(f"weights.{problem}", **params)
        return Refusal(message("weights.refused", file=str(path), cause=cause))

    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
            arrays = {name: np.asarray(archive[name]) for name in archive.files}
        notes = dict(json.loads(arrays.pop("notes").tobytes()))
    except _DAMAGE:
        raise refusal("damaged") from None
    for key, wanted in _label(game).items():
        stands_in = key == "rules" and path.parent == weights_folder.shipped(game).parent
        if notes.get(key) != wanted and not stands_in:
            raise refusal("mismatched", key=key, found=json.dumps(notes.get(key)), wanted=json.dumps(wanted))
    layers = [arrays.pop(f"layer{index}") for index in range(len(arrays)) if f"layer{index}" in arrays]
    for blank in MODEL.of(game.name).blank_networks(game.players):
        if _layout(blank.layers) == _layout(layers):
            if not all(np.all(np.abs(layer) < LARGEST) for layer in layers):
                raise refusal("numbers")
            return Weights(blank.with_layers(layers), notes, arrays)
    raise refusal("shape")


def _layout(layers: Tower) -> list[object]:
    return [(layer.shape, layer.dtype) for layer in layers]


def _label(game: Game) -> dict[str, object]:
    return {"format": FORMAT, "game": game.name, "players": game.players, "rules": game.house_rules}
