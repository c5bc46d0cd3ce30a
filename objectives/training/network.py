"""A feed-forward network of bipolar sigmoid units, y = tanh(a/2)."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np

from objectives.base import Array, Indices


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

    def widened(self, hidden: tuple[int, ...]) -> tuple[Self, Indices]:
        """The same function with more hidden units, and where its own weights lie among them all.

        A new unit has only weights of 0, so it gets no error signal and training leaves it so.
        """
        sizes = (self.sizes[0], *hidden, self.sizes[-1])
        places = np.arange(weight_count(sizes))
        blocks = replace(self, sizes=sizes, weights=places).layers
        own = np.concatenate(
            [
                np.append(matrix[:n, :m], biases[:, :m])
                for (matrix, biases), (n, m) in zip(blocks, pairwise(self.sizes), strict=True)
            ]
        )
        weights = np.zeros(len(places))
        weights[own] = self.weights
        return replace(self, sizes=sizes, weights=weights), own

    def outputs(self, x: Array) -> Array:
        """From patterns (..., P, inputs) to (..., P, outputs)."""
        return self.forward(x)[-1]

    # Both passes work on transposes, so that the patterns lie side by side in memory. numpy is
    # several times faster along many patterns than along a few units.

    def forward(self, x: Array) -> list[Array]:
        """The input, then what each layer puts out."""
        activities = [x]
        for depth, (matrix, biases) in enumerate(self.layers, 1):
            if self.linear_output and depth == len(self.layers):
                net_input = matrix.mT @ activities[-1].mT
                net_input += biases.mT
            else:
                # Halving the few weights is less work than halving the many net inputs.
                net_input = (0.5 * matrix).mT @ activities[-1].mT
                net_input += (0.5 * biases).mT
                np.tanh(net_input, out=net_input)
            activities.append(net_input.mT)
        return activities

    def backward(self, activities: list[Array], signal: Array) -> Array:
        """-∂cost/∂weights, from the error `signal` -∂cost/∂a of the output units."""
        pushes: list[Array] = []
        signal, ones = np.ascontiguousarray(signal.mT), np.ones(signal.shape[-2])
        for depth in reversed(range(len(self.layers))):
            below = activities[depth].mT
            on_matrix = (below @ signal.mT).reshape(*signal.shape[:-2], -1)
            pushes = [on_matrix, signal @ ones, *pushes]
            if depth:
                # The sigmoid's slope is (1 - y²)/2. Working in place saves large arrays.
                signal = (-0.5 * self.layers[depth][0]) @ signal
                squares = below * below
                squares -= 1
                signal *= squares
        return np.concatenate(pushes, axis=-1)


def weight_count(sizes: tuple[int, ...]) -> int:
    return sum((n + 1) * m for n, m in pairwise(sizes))
