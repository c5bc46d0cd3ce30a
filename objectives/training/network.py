"""A feed-forward network of bipolar sigmoid units, y = tanh(a/2)."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np

from objectives.base import Array, sigmoid_slope


@dataclass(frozen=True, eq=False)
class Network:
    """`weights` holds all weights and biases along its last axis, so one update moves them all.

    Any leading axes are separate networks of the same shape, which then run side by side.
    """

    sizes: tuple[int, ...]
    weights: Array
    linear_output: bool = False

    @classmethod
    def random(
        cls, sizes: tuple[int, ...], scale: float, seed: int, *, linear_output: bool = False
    ) -> Self:
        """At scale 1, each layer passes on about as much spread as it receives."""
        spreads = [np.full((n + 1) * m, 2 * scale / np.sqrt(n + 1)) for n, m in pairwise(sizes)]
        weights = np.random.RandomState(seed).normal(0, np.concatenate(spreads))
        return cls(sizes, weights, linear_output)

    def __getitem__(self, index: Any) -> Self:
        return replace(self, weights=self.weights[index])

    @cached_property
    def layers(self) -> list[tuple[Array, Array]]:
        """Views of each layer's matrix (..., inputs, units) and biases (..., 1, units)."""
        layers, start = [], 0
        for n, m in pairwise(self.sizes):
            block = self.weights[..., start : start + (n + 1) * m]
            block = block.reshape(*block.shape[:-1], n + 1, m)
            layers.append((block[..., :n, :], block[..., n:, :]))
            start += (n + 1) * m
        return layers

    def outputs(self, x: Array) -> Array:
        """From patterns (P, inputs) to (..., P, outputs)."""
        return self.forward(x)[-1]

    def forward(self, x: Array) -> list[Array]:
        """The input, then what each layer puts out."""
        activities = [x]
        for depth, (matrix, biases) in enumerate(self.layers, 1):
            net_input = activities[-1] @ matrix + biases
            is_linear = self.linear_output and depth == len(self.layers)
            activities.append(net_input if is_linear else np.tanh(net_input / 2))
        return activities

    def backward(self, activities: list[Array], signal: Array) -> Array:
        """-∂cost/∂weights, from the error `signal` -∂cost/∂a of the output units."""
        pushes: list[Array] = []
        for depth in reversed(range(len(self.layers))):
            below = activities[depth]
            on_matrix = (below.mT @ signal).reshape(*signal.shape[:-2], -1)
            on_biases = np.ones(signal.shape[-2]) @ signal
            pushes = [on_matrix, on_biases, *pushes]
            if depth:
                signal = (signal @ self.layers[depth][0].mT) * sigmoid_slope(below)
        return np.concatenate(pushes, axis=-1)
