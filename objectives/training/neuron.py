"""One sigmoid neuron that learns to turn the input 1 into the output 0."""

import numpy as np
from numpy.typing import ArrayLike

from objectives.base import Array
from objectives.entropy import CrossEntropy
from objectives.squared import MeanSquaredError

# Each loss is an objective times a factor. Textbooks halve the squared error.
LOSSES = {"mse": (MeanSquaredError(), 0.5), "ce": (CrossEntropy(), 1.0)}


def gradient(loss: str, logits: ArrayLike) -> Array:
    """The loss's slope by each logit. With an input of 1, the weight's and the bias's equal it."""
    objective, factor = LOSSES[loss]
    column = np.asarray(logits, dtype=float)[..., None]
    return factor * objective.loss_gradient(column, np.zeros_like(column))[..., 0]


def learn(loss: str, logits: ArrayLike, rates: ArrayLike, steps: int) -> Array:
    """The logits at the start and after each step. Several neurons can learn side by side."""
    history = [np.asarray(logits, dtype=float)]
    for _ in range(steps):
        # The weight and the bias each take a step, so their sum takes two.
        history.append(history[-1] - 2 * np.multiply(rates, gradient(loss, history[-1])))
    return np.array(history)
