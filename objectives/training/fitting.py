"""A network with one input, fitted to points."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from objectives.base import Array
from objectives.training.errors import Binomial, Error
from objectives.training.learning import Recipe, Teacher, learn
from objectives.training.network import Network

RECIPE = Recipe(
    hidden=(12,), weight_scale=3, optimiser="adam", rate=0.05, anneal=True, epochs=1200, batch=500
)


@dataclass(frozen=True, eq=False)
class Fit:
    """A trained network, with the error that it lowered and the points (x, t) that it saw."""

    network: Network
    error: Error
    x: Array
    t: Array

    def curve(self, x: ArrayLike) -> Array:
        """The fitted value; under `Binomial`, the probability of a 1."""
        y = self._outputs(np.asarray(x, dtype=float))
        return y if self.network.linear_output else (1 + y) / 2

    @property
    def residuals(self) -> Array:
        return self.t - self.curve(self.x)

    @property
    def sse(self) -> float:
        return float(np.sum(self.residuals**2))

    @property
    def mse(self) -> float:
        return self.sse / len(self.x)

    @property
    def fitting_term(self) -> float:
        """The mean cost of a point. Training lowers the sum of this and the penalties."""
        return float(np.mean(self.error.cost(self.x, self._outputs(self.x), self.t)))

    def _outputs(self, x: Array) -> Array:
        return self.network.outputs(x.reshape(-1, 1)).reshape(x.shape)


def fit(error: Error, x: ArrayLike, t: ArrayLike, recipe: Recipe = RECIPE) -> Fit:
    """Fit targets `t`, of about unit size, at inputs `x` in [-1, 1]."""
    return fit_together([error], x, t, recipe)[0]


def fit_together(
    errors: Sequence[Error], x: ArrayLike, t: ArrayLike, recipe: Recipe = RECIPE
) -> list[Fit]:
    """Like `fit`, for each of `errors`, from the same initial weights and batches."""
    x, t = np.asarray(x, dtype=float), np.asarray(t, dtype=float)
    if x.ndim != 1 or x.shape != t.shape or not x.size or not np.isfinite(t).all():
        raise ValueError("x and t must be lists of finite numbers, of the same length")
    if not (np.abs(x) <= 1).all():
        raise ValueError("x must be scaled to lie in [-1, 1]")
    binomial = [isinstance(error, Binomial) for error in errors]
    if any(binomial) and not (all(binomial) and np.isin(t, (0, 1)).all()):
        raise ValueError("Binomial needs targets of 0 and 1, and cannot share a run with others")

    def teacher(error: Error) -> Teacher:
        return lambda y, rows: error.signal(x[rows, None], y, t[rows, None])

    stages = learn(
        list(map(teacher, errors)), x[:, None], 1, recipe, linear_output=not any(binomial)
    )
    [networks] = deque(stages, maxlen=1)  # Only the last epoch is kept.
    return [Fit(networks[i], error, x, t) for i, error in enumerate(errors)]


def wave(x: Array) -> Array:
    """The curve behind the made-up points."""
    return 0.6 * np.sin(3.5 * x) + 0.2 * x


def chance(x: Array) -> Array:
    """The probability of a 1 behind the made-up zeros and ones."""
    return 0.5 + 0.6 * wave(x)


def noisy_wave(size: int, spread: float, *, heavy_tails: bool, seed: int) -> tuple[Array, Array]:
    """Points on `wave`, with Gaussian noise or with Cauchy noise of that half-width."""
    random = np.random.RandomState([seed, 4])
    x = np.linspace(-1, 1, size)
    noise = random.standard_cauchy(size) if heavy_tails else random.standard_normal(size)
    return x, wave(x) + spread * noise


def zeros_and_ones(size: int, seed: int) -> tuple[Array, Array]:
    """Points whose target is 1 with probability `chance(x)`, and otherwise 0."""
    x = np.linspace(-1, 1, size)
    return x, 1.0 * (np.random.RandomState([seed, 5]).random_sample(size) < chance(x))
