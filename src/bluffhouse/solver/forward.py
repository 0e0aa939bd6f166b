"""The forward pass of a network's main tower as a kernel, for searches that ask about single positions.

Most features and most rectified units are zero, and it skips those. That makes it quicker than a matrix
product, and its answer cannot depend on what else is in a batch.
"""

import math
from typing import NamedTuple

import numpy as np

from bluffhouse.solver import simd
from bluffhouse.solver.jit import Floats, Ints, inlined
from bluffhouse.solver.network import Network
from bluffhouse.solver.simd import load, maximum, store

VECTORS_PER_BLOCK = 4  # As many sums as fit in the registers of AVX2.
BLOCK_UNITS = VECTORS_PER_BLOCK * simd.WIDTH


class PackedNetwork(NamedTuple):
    """A network's weights, laid out for `forward`, and the room that one pass needs."""

    weights: Floats
    """[row, vector]. Each block of a layer's outputs has a row for each input, and then one of biases."""
    layers: Ints
    """[layer]: its first row, its inputs and its blocks."""
    activations: Floats
    """[layer, unit]: what goes into each layer, and at the end the logits."""
    vectors: Floats
    """The same memory, as [layer, vector]."""
    active: Ints
    """Room for the indices of the inputs of one layer that are not zero."""


def pack(network: Network) -> PackedNetwork:
    """Lay out the weights of a network's main tower in blocks of SIMD vectors, for `forward`."""
    rows: list[Floats] = []
    layers: list[tuple[int, int, int]] = []
    for layer in network.main:
        padded = np.pad(layer, ((0, 0), (0, -layer.shape[1] % BLOCK_UNITS)))
        blocks = padded.reshape(len(layer), -1, BLOCK_UNITS).swapaxes(0, 1)
        layers.append((sum(map(len, rows)), len(layer) - 1, len(blocks)))
        rows.append(blocks.reshape(-1, VECTORS_PER_BLOCK, simd.WIDTH))
    weights = np.concatenate(rows, out=simd.zeros(sum(map(len, rows)), VECTORS_PER_BLOCK))
    vectors = simd.zeros(
        len(layers) + 1, VECTORS_PER_BLOCK * math.ceil(max(map(len, network.main)) / BLOCK_UNITS)
    )
    activations = vectors.reshape(len(vectors), -1)
    return PackedNetwork(
        weights, np.array(layers), activations, vectors, np.zeros(activations.shape[1], np.uint32)
    )


@inlined
def forward(network: PackedNetwork) -> None:
    """Run the network on the features in the first row of `activations`, and leave the logits in the last."""
    weights, active = network.weights, network.active
    for layer in range(len(network.layers)):
        inputs, layer_input, count = network.layers[layer, 1], network.activations[layer], np.uint64(0)
        for unit in range(inputs):
            active[count] = unit
            count += np.uint64(layer_input[unit] != 0)
        # Every layer but the last is rectified.
        floor = 0.0 if layer + 1 < len(network.layers) else -math.inf
        for block in range(network.layers[layer, 2]):
            first = network.layers[layer, 0] + block * (inputs + 1)
            a, b = load(weights, first + inputs, 0), load(weights, first + inputs, 1)
            c, d = load(weights, first + inputs, 2), load(weights, first + inputs, 3)
            for place in range(count):
                row, x = first + active[place], layer_input[active[place]]
                a, b = a + x * load(weights, row, 0), b + x * load(weights, row, 1)
                c, d = c + x * load(weights, row, 2), d + x * load(weights, row, 3)
            for vector, total in enumerate((a, b, c, d)):
                store(network.vectors, layer + 1, VECTORS_PER_BLOCK * block + vector, maximum(total, floor))
