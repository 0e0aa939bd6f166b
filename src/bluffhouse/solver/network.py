"""The value network: features of a position in, each seat's chance to win out."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from threadpoolctl import ThreadpoolController

from bluffhouse.solver.jit import Floats

Tower = list[Floats]
"""A matrix for each layer, whose last row is the bias. All but the last layer are rectified."""

_BLAS = ThreadpoolController().select(user_api="blas")


@contextmanager
def one_thread() -> Iterator[None]:
    """The last digits of a matrix product depend on how many threads share it, and a solve magnifies them."""
    with _BLAS.limit(limits=1):
        yield


@dataclass(frozen=True)
class Network:
    """A seat's logit is the dot product of its part of `main`'s output with 1 and `side`'s output.

    `main` reads the first features and `side`, which may be empty, the rest. Where positions are
    every pairing of m values of the one with n of the other, that takes m + n passes, not m × n.
    """

    main: Tower
    side: Tower

    @classmethod
    def zeros(cls, main: tuple[int, ...], side: tuple[int, ...] = ()) -> Self:
        """A network with these layer widths that calls every seat equal."""
        towers = ([np.zeros((a + 1, b), np.float32) for a, b in pairwise(widths)] for widths in (main, side))
        return cls(*towers)

    @property
    def layers(self) -> Tower:
        return self.main + self.side

    def with_layers(self, layers: Tower) -> Self:
        return type(self)(layers[: len(self.main)], layers[len(self.main) :])

    def randomised(self, random: np.random.Generator) -> Self:
        """Where training starts: still close to calling every seat equal."""
        layers = [
            random.standard_normal(layer.shape, np.float32) * (1.5 / len(layer)) ** 0.5
            for layer in self.layers
        ]
        layers[len(self.main) - 1] *= 0.05
        return self.with_layers(layers)

    def loadings(self, features: Floats) -> Floats:
        """[position, seat, factor], from the features that `main` reads."""
        factors = 1 + self.side[-1].shape[1] if self.side else 1
        return _activations(self.main, features)[-1].reshape(len(features), -1, factors)

    def factors(self, features: Floats) -> Floats:
        """[position, factor], from the features that `side` reads."""
        return _after_one(_activations(self.side, features)[-1])

    def __call__(self, features: Floats) -> Floats:
        """[position, seat]"""
        split = len(self.main[0]) - 1
        loadings, factors = self.loadings(features[:, :split]), self.factors(features[:, split:])
        return softmax(np.einsum("psf,pf->ps", loadings, factors), axis=1)

    def gradients(self, features: Floats, targets: Floats) -> Tower:
        """Of the mean cross-entropy, for each of `layers`."""
        split = len(self.main[0]) - 1
        main, side = (
            _activations(self.main, features[:, :split]),
            _activations(self.side, features[:, split:]),
        )
        loadings, factors = main[-1].reshape(*targets.shape, -1), _after_one(side[-1])
        chances = softmax(np.einsum("psf,pf->ps", loadings, factors), axis=1)
        # Rounded targets do not quite sum to 1, and left alone that would push all logits one way.
        error = (chances * targets.sum(1, keepdims=True) - targets) / len(targets)
        by_loading = (error[:, :, None] * factors[:, None, :]).reshape(len(targets), -1)
        by_factor = np.einsum("ps,psf->pf", error, loadings)[:, 1:]
        return _backward(self.main, main, by_loading) + _backward(self.side, side, by_factor)


def softmax(logits: Floats, axis: int = -1) -> Floats:
    # The clip keeps hopeless seats away from the slow subnormal numbers.
    odds: Floats = np.exp(np.maximum(logits - logits.max(axis, keepdims=True), -30))
    odds /= odds.sum(axis, keepdims=True)
    return odds


def _after_one(columns: Floats) -> Floats:
    return np.concatenate([np.ones((len(columns), 1), np.float32), columns], axis=1)


@one_thread()
def _activations(tower: Tower, features: Floats) -> list[Floats]:
    outputs = [features]
    for layer in tower:
        output = outputs[-1] @ layer[:-1]
        output += layer[-1]
        outputs.append(output if layer is tower[-1] else np.maximum(output, 0, out=output))
    return outputs


def _backward(tower: Tower, activations: list[Floats], error: Floats) -> Tower:
    gradients: Tower = []
    for layer, inputs in zip(tower[::-1], activations[-2::-1], strict=True):
        gradients.insert(0, np.vstack([inputs.T @ error, error.sum(0)]))
        if layer is not tower[0]:
            error = error @ layer[:-1].T
            error *= inputs > 0
    return gradients
