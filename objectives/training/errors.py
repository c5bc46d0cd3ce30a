"""The error functions of Neural Smithing 2.1, for one output with a real target.

All but the band are negative log-likelihoods, up to a scale and a constant, and so assume a
model of the noise.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from objectives import get
from objectives.base import Array
from objectives.errors import InputError
from objectives.parameter import POSITIVE


class Error(ABC):
    """`x`, `y` and `t` are the input, output and target of each pattern."""

    @abstractmethod
    def cost(self, x: Array, y: Array, t: Array) -> Array:
        """One number for each pattern."""

    @abstractmethod
    def signal(self, x: Array, y: Array, t: Array) -> Array:
        """-∂cost/∂a, where a is the output unit's net input."""

    @property
    def family(self) -> Hashable:
        """Errors of one family can be `stacked`."""
        return self

    @classmethod
    def stacked(cls, errors: Sequence[Self], rows: int) -> Self:
        """Members of one family as one error, whose `signal` gives each its own `rows` rows."""
        return errors[0]


@dataclass(frozen=True)
class Residual(Error):
    """An objective from the catalog, applied to t - y in units of `scale`.

    Each is weighted to be (t - y)² for small residuals, so that penalties mean the same in all.
    """

    scale: float = 0.1

    def __post_init__(self) -> None:
        POSITIVE.check("scale", self.scale)

    objective = get("mse")
    weight = 1

    def cost(self, x: Array, y: Array, t: Array) -> Array:
        value = self.objective.unchecked_value(y[..., None] / self.scale, t[..., None] / self.scale)
        return self.weight * self.scale**2 * value

    def signal(self, x: Array, y: Array, t: Array) -> Array:
        gradient = self.objective.unchecked_gradient(y / self.scale, t / self.scale)
        return -self.weight * self.scale * gradient

    @property
    def family(self) -> Hashable:
        return replace(self, scale=1)

    @classmethod
    def stacked(cls, errors: Sequence[Self], rows: int) -> Self:
        stack = copy(errors[0])
        vars(stack)["scale"] = np.repeat([[error.scale] for error in errors], rows, axis=0)
        return stack

    @abstractmethod
    def density(self, at: Array, residuals: Array) -> Array:
        """The distribution of residuals that this error assumes."""


class Squared(Residual):
    """Gaussian noise. Its width makes no difference to the fit, so the likeliest is taken."""

    def density(self, at: Array, residuals: Array) -> Array:
        variance = max(np.mean(residuals**2), 1e-18)
        return np.exp(-(at**2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)


class LogSquare(Residual):
    """MLS: Cauchy noise, of half-width √2 × scale."""

    objective = get("mls")
    weight = 2

    def density(self, at: Array, residuals: Array) -> Array:
        return 1 / (np.pi * np.sqrt(2) * self.scale * (1 + (at / self.scale) ** 2 / 2))


class Huber(Residual):
    """Gaussian noise up to `scale`, with exponential tails."""

    objective = get("huber", delta=1)
    weight = 2

    def density(self, at: Array, residuals: Array) -> Array:
        area = math.sqrt(2 * math.pi) * math.erf(math.sqrt(0.5)) + 2 * math.exp(-0.5)
        return np.exp(-self.cost(at, 0 * at, at) / (2 * self.scale**2)) / (area * self.scale)


@dataclass(frozen=True)
class Binomial(Error):
    """-[t ln p + (1 - t) ln(1 - p)] for targets 0 and 1, where p = (1 + y)/2. Half of Eq. 5."""

    objective = get("ce")

    def cost(self, x: Array, y: Array, t: Array) -> Array:
        return self.objective.excess(y[..., None], 2 * t[..., None] - 1) / 2

    def signal(self, x: Array, y: Array, t: Array) -> Array:
        return self.objective.push(y, 2 * t - 1) / 2


@dataclass(frozen=True)
class Band(Error):
    """Fig. 2.3: nothing between the limits, which are constant on equal stretches of [-1, 1].

    The limits take the place of the target.
    """

    lower: tuple[float, ...]
    upper: tuple[float, ...]
    quadratic: bool = True

    def __post_init__(self) -> None:
        if (
            not 0 < len(self.lower) == len(self.upper)
            or not np.less_equal(self.lower, self.upper).all()
        ):
            raise InputError(
                "a band needs as many lower limits as upper ones, and none above its own"
            )
        vars(self).update(lower=tuple(self.lower), upper=tuple(self.upper))

    def outside(self, x: Array, y: Array) -> Array:
        """How far y must rise, or if negative fall, to be within the limits."""
        stretch = np.clip(((x + 1) / 2 * len(self.lower)).astype(int), 0, len(self.lower) - 1)
        return np.clip(y, np.take(self.lower, stretch), np.take(self.upper, stretch)) - y

    def cost(self, x: Array, y: Array, t: Array) -> Array:
        return np.abs(self.outside(x, y)) ** (2 if self.quadratic else 1)

    def signal(self, x: Array, y: Array, t: Array) -> Array:
        return 2 * self.outside(x, y) if self.quadratic else np.sign(self.outside(x, y))
