"""Objectives that look only at how far the correct output leads each of the others."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from objectives.base import Array, Objective
from objectives.errors import InputError
from objectives.parameter import POSITIVE, tunable


def sigmoid(x: Array | float) -> Array:
    """1/(1 + exp(-x)), without overflow and with full relative precision in both tails."""
    return np.exp(np.minimum(x, 0)) / (1 + np.exp(-np.abs(x)))


@dataclass(frozen=True, kw_only=True)
class Pairwise(Objective):
    """Σ over the rivals k of score(y_c - y_k), where c is the correct class."""

    @abstractmethod
    def _score(self, lead: Array) -> Array: ...

    @abstractmethod
    def _slope(self, lead: Array) -> Array: ...

    def _value(self, y: Array, t: Array) -> Array:
        return _over_rivals(self._score(_correct(y, t) - y), t)

    def _gradient(self, y: Array, t: Array) -> Array:
        slope = self._slope(_correct(y, t) - y)
        return np.where(t > 0, _over_rivals(slope, t)[..., None], -slope)

    def _check_targets(self, t: Array) -> None:
        super()._check_targets(t)
        if t.shape[-1] < 2 or (np.sum(t > 0, axis=-1) != 1).any():
            raise InputError(f"{self.key} needs at least 2 outputs, exactly one with target +1")


@dataclass(frozen=True, kw_only=True)
class FigureOfMerit(Pairwise):
    """Σ over the rivals k of sigmoid(β(y_c - y_k)), to be maximised."""

    key = "cfm"
    name = "Classification figure of merit"
    short_name = "CFM"
    source = "Oh (2012), Eq. 3, after Hampshire and Waibel (1990)"
    latex = r"O = \sum_{k \neq c} \frac{1}{1 + e^{-\beta (y_c - y_k)}}"
    note = (
        "It is maximised, and every hit scores above every miss. But it is almost flat far from "
        "the border, so a bad miss is hardly corrected at all."
    )
    maximised = True

    beta: float = tunable(
        symbol="β", meaning="steepness", default=4, domain=POSITIVE, low=0.25, high=16, step=0.25
    )

    def _score(self, lead: Array) -> Array:
        return sigmoid(self.beta * lead)

    def _slope(self, lead: Array) -> Array:
        decay = np.exp(-self.beta * np.abs(lead))
        return self.beta * decay / (1 + decay) ** 2

    def _excess(self, y: Array, t: Array) -> Array:
        # sigmoid(u) - sigmoid(v) = sigmoid(u) sigmoid(-v) (1 - exp(v - u)) does not cancel.
        correct = _correct(y, t)
        shortfall = (1 - correct) + (1 + y)
        gap = sigmoid(2 * self.beta) * self._score(y - correct) * -np.expm1(-self.beta * shortfall)
        return _over_rivals(gap, t)


def _correct(y: Array, t: Array) -> Array:
    return np.vecdot(y, t > 0)[..., None]


def _over_rivals(terms: Array, t: Array) -> Array:
    return np.vecdot(terms, t < 0)
