"""A network's main tower as a kernel, for searches that ask about one position at a time.

Most features and most rectified units are zero, and it skips those. That makes it quicker than a matrix
product, and its answer cannot depend on what else is in a batch.
"""

import math
from typing import NamedTuple

import numpy as np

from bluffhouse.solver import simd
from bluffhouse.solver.jit import Floats, Ints, inlined
from bluffhouse.solver.network import Network
from bluffhouse.solver.simd import larger, load, store

VECTORS = 4  # As many sums as fit in the registers of AVX2.
BLOCK = VECTORS * simd.WIDTH


class Packed(NamedTuple):
    weights: Floats
    """[row, vector]. Each block of a layer's outputs has a row for each input, and then one of biases."""
    layers: Ints
    """[layer]: its first row, its inputs and its blocks."""
    signals: Floats
    """[layer, unit]: what goes into each layer, and at the end the logits."""
    vectors: Floats
    """The same memory, as [layer, vector]."""
    active: Ints


def pack(network: Network) -> Packed:
    rows: list[Floats] = []
    layers: list[tuple[int, int, int]] = []
    for layer in network.main:
        padded = np.pad(layer, ((0, 0), (0, -layer.shape[1] % BLOCK)))
        blocks = padded.reshape(len(layer), -1, BLOCK).swapaxes(0, 1)
        layers.append((sum(map(len, rows)), len(layer) - 1, len(blocks)))
        rows.append(blocks.reshape(-1, VECTORS, simd.WIDTH))
    weights = np.concatenate(rows, out=simd.zeros(sum(map(len, rows)), VECTORS))
    vectors = simd.zeros(len(layers) + 1, VECTORS * math.ceil(max(map(len, network.main)) / BLOCK))
    signals = vectors.reshape(len(vectors), -1)
    return Packed(weights, np.array(layers), signals, vectors, np.zeros(signals.shape[1], np.uint32))


@inlined
def forward(network: Packed) -> None:
    """From the first row of `signals` to the last."""
    weights, active = network.weights, network.active
    for layer in range(len(network.layers)):
        inputs, signal, count = network.layers[layer, 1], network.signals[layer], np.uint64(0)
        for unit in range(inputs):
            active[count] = unit
            count += np.uint64(signal[unit] != 0)
        floor = 0.0 if layer + 1 < len(network.layers) else -math.inf
        for block in range(network.layers[layer, 2]):
            first = network.layers[layer, 0] + block * (inputs + 1)
            a, b = load(weights, first + inputs, 0), load(weights, first + inputs, 1)
            c, d = load(weights, first + inputs, 2), load(weights, first + inputs, 3)
            for place in range(count):
                row, x = first + active[place], signal[active[place]]
                a, b = a + x * load(weights, row, 0), b + x * load(weights, row, 1)
                c, d = c + x * load(weights, row, 2), d + x * load(weights, row, 3)
            for vector, total in enumerate((a, b, c, d)):
                store(network.vectors, layer + 1, VECTORS * block + vector, larger(total, floor))
