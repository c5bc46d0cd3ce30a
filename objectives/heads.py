"""The last step of a network, which turns logits z into outputs, and its derivative.

Everything here keeps its digits for logits in the hundreds, where a probability rounds to 1.
"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from objectives.errors import InputError

# numpy's own annotations give Any for most arithmetic, and a sum over all axes is a scalar.
Array = NDArray[np.float64] | Any

HEADS = ("tanh", "sigmoid", "softmax")
# numpy converts a Python number at every use, which on a small batch costs as much as the sum.
ZERO, ONE = np.array(0.0), np.array(1.0)
# Even a great many numbers as large as e to this power have a finite sum.
_LARGEST_EXPONENT = np.array(600.0)


def check_head(head: str) -> None:
    if not isinstance(head, str) or head not in HEADS:
        raise InputError(f"there is no head {head!r}; choose from: {', '.join(HEADS)}")


def outputs(logits: Array, head: str) -> Array:
    """The paper's tanh(z/2), from -1 to 1, or the probabilities of a sigmoid or a softmax."""
    check_head(head)
    z = np.asarray(logits, dtype=float)
    if head == "tanh":
        return np.tanh(z / 2)
    return sigmoid(z) if head == "sigmoid" else softmax(z)


def total(terms: Array) -> Array:
    """The sum along the last axis. A matrix product does it several times faster than `sum`."""
    ones = _ones(terms.shape[-1])
    return terms.dot(ones) if terms.ndim == 2 else terms @ ones


def sigmoid(x: Array | float) -> Array:
    """1/(1 + exp(-x)), without overflow and with full relative precision in both tails."""
    return np.exp(np.minimum(x, 0)) / (1 + np.exp(-np.abs(x)))


def log_sigmoid(x: Array) -> Array:
    return np.minimum(x, ZERO) - np.log1p(np.exp(-np.abs(x)))


def softmax(z: Array) -> Array:
    weights = np.exp(_below_largest(z))
    return weights / total(weights)[..., None]


def log_softmax(z: Array) -> Array:
    shifted = _below_largest(z)
    weights = np.exp(shifted)
    # The largest weight is 1. It is kept out of the sum, where it would round the tiny ones away.
    largest = np.floor(weights)
    return shifted - np.log1p(total(weights - largest) + (total(largest) - 1.0))[..., None]


def log_true_class(z: Array, is_true: Array) -> Array:
    """Under a softmax, ln p of the class that `is_true` marks, with a last axis of length 1."""
    odds = _odds_to_true_class(z, is_true)
    if odds is None:
        return total(log_softmax(z) * is_true)[..., None]
    return -np.log1p(total(odds - is_true))[..., None]


def true_class(z: Array, is_true: Array) -> tuple[Array, Array]:
    """That ln p, and its slope by each logit, which is the label less the probability."""
    odds = _odds_to_true_class(z, is_true)
    if odds is None:
        return log_true_class(z, is_true), softmax_residual(z, is_true)[1]
    rivals = odds - is_true
    against = total(rivals)[..., None]
    return -np.log1p(against), (is_true * against - rivals) / (ONE + against)


def softmax_residual(z: Array, is_true: Array) -> tuple[Array, Array]:
    """P, and the label less P. The true class's 1 - p is summed from the other classes' shares."""
    odds = _odds_to_true_class(z, is_true)
    probability = softmax(z) if odds is None else odds / total(odds)[..., None]
    rivals = probability - probability * is_true
    return probability, is_true * total(rivals)[..., None] - rivals


def capped_odds(z: Array) -> Array:
    """exp(z), held finite where the square of 1/(1 + exp(z)) has long since rounded to 0."""
    return np.exp(np.minimum(z, _LARGEST_EXPONENT))


@np.errstate(divide="ignore")
def softmax_logits(probability: Array) -> Array:
    """Logits that give these probabilities. That of 0 is finite, but too low for any exp."""
    return np.maximum(np.log(probability), -1e6)


@np.errstate(over="ignore", divide="ignore")
def probabilities(z: Array, head: str) -> tuple[Array, Array]:
    """P and 1 - P, each with all its digits."""
    if head == "sigmoid":
        odds = np.exp(z)
        return np.reciprocal(1.0 + np.reciprocal(odds)), np.reciprocal(1.0 + odds)
    log_probability = log_softmax(z)
    return np.exp(log_probability), -np.expm1(log_probability)


def by_logits(slope: Array, probability: Array, complement: Array, head: str) -> Array:
    """The chain rule: from a slope by each probability to the slope by each logit."""
    if head == "sigmoid":
        return slope * probability * complement
    return through_softmax(slope, probability)


def through_softmax(slope: Array, probability: Array) -> Array:
    """That rule for a softmax, which has no use for 1 - P."""
    # Only differences between slopes count. Measured from a dominant class's, they do not cancel.
    slope = slope - total(slope * np.rint(probability))[..., None]
    return probability * (slope - total(slope * probability)[..., None])


def against_rest(z: Array) -> Array:
    """The logit of each of a softmax's probabilities: its log-odds against all other classes."""
    log_probability = log_softmax(z)
    is_top, others = _without_top(z)
    top_lead = z.max(axis=-1, keepdims=True) - np.logaddexp.reduce(others, axis=-1, keepdims=True)
    below_top = np.where(is_top, 0, np.exp(log_probability))
    return np.where(is_top, top_lead, log_probability - np.log1p(-below_top))


def through_against_rest(slope: Array, z: Array) -> Array:
    """The chain rule: from a slope by each of `against_rest(z)` to the slope by each logit."""
    is_top, others = _without_top(z)
    probability = softmax(z)
    scaled = np.where(is_top, 0, slope) / np.where(is_top, 1, 1 - probability)
    from_top = total(np.where(is_top, slope, 0))[..., None] * softmax(others)
    return slope - from_top - probability * (total(scaled)[..., None] - scaled)


def _without_top(z: Array) -> tuple[Array, Array]:
    """Which class has the largest logit, and the logits with that one at minus infinity."""
    is_top = z.argmax(axis=-1)[..., None] == np.arange(z.shape[-1])
    return is_top, np.where(is_top, -np.inf, z)


def _odds_to_true_class(z: Array, is_true: Array) -> Array | None:
    """Each probability over the true class's, or None if that could overflow.

    Measured from the true class, a softmax needs no search for the largest logit.
    """
    ahead = z - total(z * is_true)[..., None]
    return None if np.count_nonzero(ahead > _LARGEST_EXPONENT) else np.exp(ahead)


def _below_largest(z: Array) -> Array:
    return z - np.maximum.reduce(z, axis=-1, keepdims=True)


@lru_cache(maxsize=16)
def _ones(count: int) -> Array:
    return np.ones(count)
