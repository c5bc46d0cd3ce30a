"""A network with one input, fitted to points."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from objectives.base import Array
from objectives.errors import InputError
from objectives.training.errors import Band, Binomial, Error, Huber, LogSquare
from objectives.training.learning import Recipe, Task, Teacher, learn
from objectives.training.neighbours import left_to_right, without_outliers
from objectives.training.network import Network
from objectives.training.placement import placed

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


def fit(
    error: Error, x: ArrayLike, t: ArrayLike, recipe: Recipe = RECIPE, *, place_units: bool = False
) -> Fit:
    """Fit targets `t`, of about unit size, at inputs `x` in [-1, 1].

    With `place_units`, the hidden units start where the data change rather than at random.
    """
    return fit_together([error], x, t, recipe, place_units=place_units)[0]


def fit_together(
    errors: Sequence[Error],
    x: ArrayLike,
    t: ArrayLike,
    recipe: Recipe = RECIPE,
    *,
    place_units: bool = False,
) -> list[Fit]:
    """Like `fit`, for each of `errors`, from the same random weights and batches."""
    tasks = [CurveTask.of(error, x, t, recipe, place_units=place_units) for error in errors]
    fits = fit_all(tasks)
    if any(map(_diverged, fits, (task.start for task in tasks))):
        raise InputError(
            f"the fit diverged; lower the recipe's rate, which is {recipe.rate:g}"
            + (", or the strength of its penalties" if recipe.penalties else "")
        )
    return fits


@dataclass(frozen=True, eq=False)
class CurveTask(Task):
    """Its targets have the columns x and t, since a band's limits depend on x."""

    error: Error

    @classmethod
    def of(
        cls, error: Error, x: ArrayLike, t: ArrayLike, recipe: Recipe, *, place_units: bool = False
    ) -> Self:
        x, t = np.asarray(x, dtype=float), np.asarray(t, dtype=float)
        if x.ndim != 1 or x.shape != t.shape or not x.size or not np.isfinite(t).all():
            raise InputError("x and t must be lists of finite numbers, of the same length")
        if not (np.abs(x) <= 1).all():
            raise InputError("x must be scaled to lie in [-1, 1]")
        linear = not isinstance(error, Binomial)
        if not linear and not np.isin(t, (0, 1)).all():
            raise InputError("Binomial needs targets of 0 and 1")
        sizes = (1, *recipe.hidden, 1)
        random = Network.random(sizes, recipe.weight_scale, recipe.seed, linear_output=linear)
        start = _start(random, error, x, t) if place_units else random
        return cls(start, x[:, None], np.column_stack([x, t]), recipe, error)

    @property
    def family(self) -> Hashable:
        return self.error.family

    @classmethod
    def teacher(cls, tasks: Sequence[Self], rows: int) -> Teacher:
        error = tasks[0].error.stacked([task.error for task in tasks], rows)
        return lambda y, targets: error.signal(targets[:, :1], y, targets[:, 1:])


def fit_all(tasks: Sequence[CurveTask]) -> list[Fit]:
    """Fits that may differ in anything, trained in as few stacks as they allow."""
    pairs = zip(learn(tasks), tasks, strict=True)
    return [Fit(network, task.error, *task.targets.T) for network, task in pairs]


def _start(random: Network, error: Error, x: Array, t: Array) -> Network:
    """A network with its units placed for what `error` would have the curve follow."""
    order = left_to_right(x)
    x, t = x[order], t[order]
    if isinstance(error, LogSquare | Huber):
        t = without_outliers(t)
    elif isinstance(error, Binomial):
        t = 4 * t - 2  # This is the logit's tangent at a probability of 1/2.
    elif isinstance(error, Band):
        t = error.outside(x, np.zeros_like(t))
    return placed(random, x, t)


def _diverged(fitted: Fit, start: Network) -> bool:
    """Whether the weights overflowed, or training made the curve worse and far too large."""
    with np.errstate(all="ignore"):
        too_large = np.abs(fitted.curve(fitted.x)).max() > 10 * (1 + np.abs(fitted.t).max())
        worse = not fitted.fitting_term <= replace(fitted, network=start).fitting_term
        return bool(not np.abs(fitted.network.weights).max() < 1e100 or (too_large and worse))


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
