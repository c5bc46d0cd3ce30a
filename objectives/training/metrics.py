"""How well a classifier does, epoch by epoch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from objectives.base import Array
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
    members = (samples.labels[:, None] == classifier.classes).astype(float)
    targets, rows = 2 * members - 1, []
    counts = np.where(members.any(axis=0), members.sum(axis=0), np.nan)
    for epoch in epochs:
        y = classifier.outputs(samples.x, epoch)
        right = classifier.classes[y.argmax(axis=-1)] == samples.labels
        row = [
            right.mean(),
            np.mean(targets * y < -SATURATED),
            *(right @ members / counts),
        ]
        rows.append(np.where(np.isnan(y).any(), np.nan, row))
    table = np.array(rows)
    return Scores(accuracy=table[:, 0], saturated=table[:, 1], recalls=table[:, 2:])
