"""How well a classifier does, epoch by epoch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from objectives.base import Array, Indices, Objective
from objectives.heads import softmax
from objectives.training.classifier import Classifier
from objectives.training.datasets import Samples

# An output is incorrectly saturated beyond this, on the side away from its target.
SATURATED = 0.9


@dataclass(frozen=True, eq=False)
class Scores:
    """Shares from 0 to 1, with one row for each epoch asked for. NaN once a run has diverged."""

    accuracy: Array
    recalls: Array
    saturated: Array

    @property
    def geometric_mean(self) -> Array:
        """Of the classes' recalls. It is 0 if any class is ignored, however rare."""
        return np.prod(self.recalls, axis=-1) ** (1 / self.recalls.shape[-1])


def score(classifier: Classifier, samples: Samples, epochs: Sequence[int] = (-1,)) -> Scores:
    """The classifier's scores on `samples` at each of `epochs`, by default only the last."""
    members = _members(classifier, samples)
    targets, rows = 2 * members - 1, []
    counts = np.where(members.any(axis=0), members.sum(axis=0), np.nan)
    for z in _logits(classifier, samples, epochs):
        right = classifier.classes[z.argmax(axis=-1)] == samples.labels
        saturated = np.mean(targets * _bipolar(z, classifier.head) < -SATURATED, axis=(1, 2))
        shares = np.column_stack([right.mean(axis=1), saturated, right @ members / counts])
        rows.append(np.where(np.isnan(z).sum(axis=(1, 2))[:, None] > 0, np.nan, shares))
    table = np.vstack(rows)
    return Scores(accuracy=table[:, 0], saturated=table[:, 1], recalls=table[:, 2:])


@np.errstate(all="ignore")
def mean_loss(
    objective: Objective, classifier: Classifier, samples: Samples, epochs: Sequence[int] = (-1,)
) -> Array:
    """The mean of `objective.loss` at each of `epochs`, without class weights or added noise."""
    targets, loss = 2 * _members(classifier, samples) - 1, objective.averaged.unchecked_loss
    losses = (
        loss(z, np.broadcast_to(targets, z.shape), classifier.head).mean(axis=1)
        for z in _logits(classifier, samples, epochs)
    )
    return np.concatenate([*losses])


def confusion(classifier: Classifier, samples: Samples, epoch: int = -1) -> Indices:
    """How many samples of each class, by row, are predicted as each class, by column."""
    count = len(classifier.classes)
    predicted = np.eye(count)[classifier.logits(samples.x, epoch).argmax(axis=1)]
    return np.asarray(_members(classifier, samples).T @ predicted, dtype=np.intp)


def _members(classifier: Classifier, samples: Samples) -> Array:
    """Whether each sample is of each class, laid out in memory as the logits are."""
    return (classifier.classes[:, None] == samples.labels).astype(float).T


def _logits(classifier: Classifier, samples: Samples, epochs: Sequence[int]) -> Iterator[Array]:
    """Several epochs at once, as far as their activities fit in the processor's cache."""
    together = max(1, 200_000 // (len(samples.labels) * sum(classifier.history.sizes[1:])))
    x = (samples.x - classifier.centre) / classifier.spread
    for start in range(0, len(epochs), together):
        with np.errstate(all="ignore"):
            logits = classifier.history[list(epochs[start : start + together])].outputs(x)
        yield logits


@np.errstate(all="ignore")
def _bipolar(logits: Array, head: str) -> Array:
    """The outputs on the paper's scale, from -1 to 1."""
    return 2 * softmax(logits) - 1 if head == "softmax" else np.tanh(logits / 2)
