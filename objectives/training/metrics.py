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

    def row(self, index: int) -> "Scores":
        return Scores(*(shares[[index]] for shares in vars(self).values()))

    @property
    def geometric_mean(self) -> Array:
        """Of the classes' recalls. It is 0 if any class is ignored, however rare."""
        return np.prod(self.recalls, axis=-1) ** (1 / self.recalls.shape[-1])


def score(classifier: Classifier, samples: Samples, epochs: Sequence[int] = (-1,)) -> Scores:
    """The classifier's scores on `samples` at each of `epochs`, by default only the last."""
    members = (samples.labels[:, None] == classifier.classes).astype(float)
    targets, rows = 2 * members - 1, []
    counts = np.where(members.any(axis=0), members.sum(axis=0), np.nan)
    # Several epochs at once, as far as their activities fit in the processor's cache.
    together = max(1, 200_000 // (len(members) * sum(classifier.history.sizes[1:])))
    for start in range(0, len(epochs), together):
        y = classifier.outputs(samples.x, list(epochs[start : start + together]))
        right = classifier.classes[y.argmax(axis=-1)] == samples.labels
        saturated = np.mean(targets * y < -SATURATED, axis=(1, 2))
        shares = np.column_stack([right.mean(axis=1), saturated, right @ members / counts])
        rows.append(np.where(np.isnan(y.sum(axis=(1, 2)))[:, None], np.nan, shares))
    table = np.vstack(rows)
    return Scores(accuracy=table[:, 0], saturated=table[:, 1], recalls=table[:, 2:])
