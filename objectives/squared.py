"""Objectives built on the squared distance from the target."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from objectives.base import Array, Objective
from objectives.heads import (
    ONE,
    ZERO,
    by_logits,
    capped_odds,
    probabilities,
    softmax_residual,
    through_softmax,
    total,
)
from objectives.parameter import NON_NEGATIVE, SEED, tunable


@dataclass(frozen=True, kw_only=True)
class Distance(Objective):
    """An objective of y - t alone. That difference, against a target of 0, gives the same value."""

    def _loss(self, z: Array, t: Array, head: str) -> Array:
        error = _error(*probabilities(z, head), t)
        return self.loss_scale * self._value(error, np.zeros_like(error))

    def _logit_push(self, z: Array, t: Array, head: str) -> Array:
        probability, complement = probabilities(z, head)
        error = _error(probability, complement, t)
        slope = self._gradient(error, np.zeros_like(error))
        return by_logits(-2 * self.loss_scale * slope, probability, complement, head)


def _error(probability: Array, complement: Array, t: Array) -> Array:
    """y - t for y = 2P - 1, with all its digits near either target."""
    return (1.0 - t) * probability - (1.0 + t) * complement


@dataclass(frozen=True, kw_only=True)
class MeanSquaredError(Distance):
    """Σ (t - y)². The paper calls it a mean, though it sums over one pattern's outputs."""

    key = "mse"
    name = "Mean squared error"
    short_name = "MSE"
    source = "Oh (2012), Eq. 1, after Rumelhart and McClelland (1986)"
    latex = r"E = \sum_k (t_k - y_k)^2"
    sigmoid_latex = r"L = \sum_k (p_k - y_k)^2"
    note = (
        "Simple, and its best outputs give probabilities. But it can prefer a miss to a hit, "
        "and it barely teaches an output that is stuck at the wrong extreme."
    )
    loss_scale = 1 / 4

    def _value(self, y: Array, t: Array) -> Array:
        return total((t - y) ** 2)

    def _gradient(self, y: Array, t: Array) -> Array:
        return 2 * (y - t)

    # These two are quicker than `Distance`'s, but hold only for targets of exactly ±1.
    # `logit_push` cannot share them, because learning with additive noise gives it noisy targets.
    def _loss(self, z: Array, t: Array, head: str) -> Array:
        if head == "sigmoid":
            residual = np.reciprocal(ONE + capped_odds(t * z))
        else:
            _, residual = softmax_residual(z, np.maximum(t, ZERO))
        return total(residual * residual)

    def unchecked_loss_gradient(self, logits: Array, t: Array, head: str) -> Array:
        if head == "sigmoid":
            odds = capped_odds(t * logits)
            wrong = np.reciprocal(ONE + odds)
            return ZERO - (t + t) * (odds * wrong) * wrong * wrong
        if head == "softmax":
            probability, residual = softmax_residual(logits, np.maximum(t, ZERO))
            return ZERO - through_softmax(residual + residual, probability)
        return super().unchecked_loss_gradient(logits, t, head)


@dataclass(frozen=True, kw_only=True)
class AdditiveNoise(Distance):
    """Σ (t + noise - y)², for one seeded draw of noise ~ N(0, σ²) shared by all patterns."""

    key = "an"
    name = "Additive noise"
    short_name = "Noise"
    source = "Oh (2012), Eq. 2, after Wang and Principe (1999)"
    latex = r"E = \sum_k (t_k + n_k - y_k)^2 \\ n_k \sim N(0, \sigma^2)"
    sigmoid_latex = r"L = \sum_k (p_k - y_k - n_k/2)^2 \\ n_k \sim N(0, \sigma^2)"
    note = (
        "A target that keeps moving can shake training out of a poor minimum. But on average "
        "this is the bowl of MSE, raised, so it has the same weaknesses."
    )
    loss_scale = 1 / 4

    sigma: float = tunable(
        symbol="σ", meaning="noise", default=0.2, domain=NON_NEGATIVE, low=0, high=1, step=0.01
    )
    # The default is the first seed that moves class 1's target into the square, where it is seen.
    seed: int = tunable(
        symbol="seed",
        meaning="of the draw",
        default=6,
        domain=SEED,
        low=0,
        high=2**32 - 1,
        step=None,
    )

    def noise(self, outputs: int, draws: int = 1) -> Array:
        """The seed's first draws. The four methods use the first of them."""
        return self.sigma * _standard_normal(self.seed, draws, outputs)

    def jitter(self) -> Callable[[Array], Array]:
        draw = np.random.RandomState(self.seed).standard_normal
        return lambda t: t + self.sigma * draw(t.shape)

    @property
    def averaged(self) -> Objective:
        return MeanSquaredError()

    def mean(self, y: ArrayLike, t: ArrayLike) -> Array:
        """The value averaged over all draws: MSE + Mσ². Shape (...)."""
        return self.averaged.value(y, t) + np.shape(t)[-1] * self.sigma**2

    def lowest_sigmoid_loss(self, t: Array) -> Array:
        return self.loss_scale * self._value(np.clip(self._goal(t), -1, 1), t)

    def _value(self, y: Array, t: Array) -> Array:
        return total((self._goal(t) - y) ** 2)

    def _gradient(self, y: Array, t: Array) -> Array:
        return 2 * (y - self._goal(t))

    def _excess(self, y: Array, t: Array) -> Array:
        goal = self._goal(t)
        best = np.clip(goal, -1, 1)
        # (goal - y)² - (goal - best)², factored so that nothing cancels near the best output.
        return total((best - y) * ((goal - y) + (goal - best)))

    def _goal(self, t: Array) -> Array:
        return t + self.sigma * _standard_normal(self.seed, 1, t.shape[-1])[0]


@dataclass(frozen=True, kw_only=True)
class MeanLogSquare(Distance):
    """Σ ln(1 + (t - y)²/2): the Cauchy likelihood, as squared error is the Gaussian."""

    key = "mls"
    name = "Mean log-square error"
    short_name = "MLS"
    source = "Oh (2012), Eq. 4, after Liano (1996)"
    latex = r"E = \sum_k \ln\left(1 + \frac{1}{2}(t_k - y_k)^2\right)"
    sigmoid_latex = r"L = \sum_k \ln\left(1 + 2 (p_k - y_k)^2\right)"
    note = (
        "Its slope is capped, so one outlier cannot drag the network far. But an honest bad miss "
        "looks like an outlier too, and is corrected slowly."
    )

    def _value(self, y: Array, t: Array) -> Array:
        return total(np.log1p((t - y) ** 2 / 2))

    def _gradient(self, y: Array, t: Array) -> Array:
        return (y - t) / (1 + (t - y) ** 2 / 2)


@lru_cache(maxsize=64)
def _standard_normal(seed: int, draws: int, outputs: int) -> Array:
    # numpy freezes RandomState's stream, unlike Generator's, so a saved link keeps its picture.
    return np.random.RandomState(seed).standard_normal((draws, outputs))
