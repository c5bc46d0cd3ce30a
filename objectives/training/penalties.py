"""Terms that prefer some networks to others, whatever the data say."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

import numpy as np

from objectives.base import Array, sigmoid_slope
from objectives.errors import InputError
from objectives.parameter import NON_NEGATIVE
from objectives.training.network import Network


@dataclass(frozen=True)
class Penalty(ABC):
    """A term of the cost that depends on the weights alone. Its `strength` is λ."""

    strength: float

    def __post_init__(self) -> None:
        NON_NEGATIVE.check("a penalty's strength", self.strength)

    @abstractmethod
    def value(self, network: Network) -> Array:
        """What is added to the mean error."""

    @abstractmethod
    def push(self, network: Network) -> Array:
        """-∂value/∂weights."""


class WeightDecay(Penalty):
    """λ Σ w², biases apart."""

    def value(self, network: Network) -> Array:
        return self.strength * np.sum(_connections(network) ** 2, axis=-1)

    def push(self, network: Network) -> Array:
        return -2 * self.strength * _connections(network)


class Sparsity(Penalty):
    """λ Σ |w|, biases apart. Its pull does not fade near 0, so it switches weights off."""

    def value(self, network: Network) -> Array:
        return self.strength * np.sum(np.abs(_connections(network)), axis=-1)

    def push(self, network: Network) -> Array:
        return -self.strength * np.sign(_connections(network))


class Smoothness(Penalty):
    """λ times the mean of y″(x)² over [-1, 1], for a network with one input."""

    _X = np.linspace(-1, 1, 41)[:, None]
    _SECOND_DIFFERENCE = np.diff(np.eye(41), 2, axis=0) / (2 / 40) ** 2

    def value(self, network: Network) -> Array:
        bends = self._SECOND_DIFFERENCE @ self._forward(network)[-1]
        return self.strength * np.mean(np.sum(bends**2, axis=-1), axis=-1)

    def push(self, network: Network) -> Array:
        activities = self._forward(network)
        y = activities[-1]
        bends = self._SECOND_DIFFERENCE @ y
        signal = -2 * self.strength / bends.shape[-2] * (self._SECOND_DIFFERENCE.T @ bends)
        return network.backward(
            activities, signal * (1 if network.linear_output else sigmoid_slope(y))
        )

    def _forward(self, network: Network) -> list[Array]:
        if network.sizes[0] != 1:
            raise InputError(f"smoothness needs a network with 1 input, not {network.sizes[0]}")
        return network.forward(self._X)


def _connections(network: Network) -> Array:
    """The weights, with 0 in place of each bias."""
    return network.weights * _not_bias(network.sizes)


@cache
def _not_bias(sizes: tuple[int, ...]) -> Array:
    return np.concatenate([np.repeat([1.0, 0.0], [n * m, m]) for n, m in pairwise(sizes)])
