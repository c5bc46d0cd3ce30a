"""Objectives that look only at how far the correct output leads each of the others."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from objectives.base import Array, Objective
from objectives.errors import InputError
from objectives.heads import by_logits, probabilities, total
from objectives.heads import sigmoid as sigmoid
from objectives.parameter import POSITIVE, tunable


@dataclass(frozen=True, kw_only=True)
class Pairwise(Objective):
    """Σ over the rivals k of score(y_c - y_k), where c is the correct class."""

    @abstractmethod
    def _score(self, lead: Array) -> Array: ...

    @abstractmethod
    def _slope(self, lead: Array) -> Array: ...

    @abstractmethod
    def _cost(self, lead: Array, shortfall: Array) -> Array:
        """How far a score is from the best. The shortfall is 2 - lead, with its own digits."""

    def _value(self, y: Array, t: Array) -> Array:
        return _over_rivals(self._score(_correct(y, t) - y), t)

    def _gradient(self, y: Array, t: Array) -> Array:
        is_correct = np.maximum(t, 0.0)
        rivals = self._slope(total(y * is_correct)[..., None] - y) * (1 - is_correct)
        return total(rivals)[..., None] * is_correct - rivals

    def _excess(self, y: Array, t: Array) -> Array:
        correct = _correct(y, t)
        return _over_rivals(self._cost(correct - y, (1 - correct) + (1 + y)), t)

    def _loss(self, z: Array, t: Array, head: str) -> Array:
        return total(self._cost(*_leads(*probabilities(z, head), t)) * (t < 0))

    def _logit_push(self, z: Array, t: Array, head: str) -> Array:
        probability, complement = probabilities(z, head)
        lead, _ = _leads(probability, complement, t)
        rivals = self._slope(lead) * (t < 0) * (2 if self.maximised else -2)
        slope = total(rivals)[..., None] * (t > 0) - rivals
        return by_logits(slope, probability, complement, head)

    def _check_targets(self, t: Array) -> None:
        if t.shape[-1] < 2 or np.count_nonzero(total(t) != 2 - t.shape[-1]):
            raise InputError(f"{self.key} needs at least 2 outputs, exactly one with target +1")


@dataclass(frozen=True, kw_only=True)
class FigureOfMerit(Pairwise):
    """Σ over the rivals k of sigmoid(β(y_c - y_k)), to be maximised."""

    key = "cfm"
    name = "Classification figure of merit"
    short_name = "CFM"
    source = "Oh (2012), Eq. 3, after Hampshire and Waibel (1990)"
    latex = r"O = \sum_{k \neq c} \frac{1}{1 + e^{-\beta (y_c - y_k)}}"
    sigmoid_latex = r"L = \sum_{k \neq c} [s(1) - s(p_c - p_k)] \\ s(u) = 1/(1 + e^{-2 \beta u})"
    note = (
        "It is maximised, and every hit scores above every miss. But it is almost flat far from "
        "the border, so a bad miss is hardly corrected at all."
    )
    maximised = True

    beta: float = tunable(
        symbol="β", meaning="steepness", default=4, domain=POSITIVE, low=0.25, high=16, step=0.25
    )

    def note_for(self, head: str) -> str:
        if head == "tanh":
            return self.note
        return (
            "As a loss it is the score's distance from its best. It is almost flat far from the "
            "border, so a bad miss is hardly corrected at all."
        )

    def _score(self, lead: Array) -> Array:
        return sigmoid(self.beta * lead)

    def _slope(self, lead: Array) -> Array:
        decay = np.exp(-self.beta * np.abs(lead))
        return self.beta * decay / (1 + decay) ** 2

    def _cost(self, lead: Array, shortfall: Array) -> Array:
        # sigmoid(u) - sigmoid(v) = sigmoid(u) sigmoid(-v) (1 - exp(v - u)) does not cancel.
        return sigmoid(2 * self.beta) * self._score(-lead) * -np.expm1(-self.beta * shortfall)


def _leads(probability: Array, complement: Array, t: Array) -> tuple[Array, Array]:
    """y_c - y_k and 2 less that, for y = 2P - 1, in forms that do not cancel near 0 or 1."""
    is_true = np.maximum(t, 0.0)
    right, short = total(probability * is_true)[..., None], total(complement * is_true)[..., None]
    return 2 * (right * complement - short * probability), 2 * (short + probability)


def _correct(y: Array, t: Array) -> Array:
    return total(y * (t > 0))[..., None]


def _over_rivals(terms: Array, t: Array) -> Array:
    return total(terms * (t < 0))
