"""Whether a classifier's confidence can be believed, and temperature scaling to mend it."""

import math
from dataclasses import dataclass

import numpy as np

from objectives.base import Array, Indices
from objectives.heads import log_sigmoid, log_softmax

BINS = 15
# A temperature lies between this and its inverse.
HOTTEST = 20
# So many rows are plenty for fitting one number.
_MOST_ROWS = 2000


@np.errstate(all="ignore")
def log_probabilities(logits: Array, head: str) -> Array:
    """Outputs that are independent of each other are divided by their sum."""
    return log_softmax(logits if head == "softmax" else log_sigmoid(logits))


@dataclass(frozen=True, eq=False)
class Reliability:
    """Samples in BINS equal bins of confidence, the probability given to the predicted class.

    Each array has an entry for every bin that holds a sample. `shares` are of all the samples.
    """

    bins: Indices
    shares: Array
    confidence: Array
    accuracy: Array

    @property
    def error(self) -> float:
        """The expected calibration error, ECE."""
        return float(self.shares @ np.abs(self.accuracy - self.confidence))


def reliability(probabilities: Array, labels: Indices) -> Reliability:
    """`labels` are the true classes, as indices into the columns of `probabilities`."""
    confidence, right = probabilities.max(axis=1), probabilities.argmax(axis=1) == labels
    bin_of = np.searchsorted(np.arange(1, BINS) / BINS, confidence)
    bins, counts = np.unique(bin_of, return_counts=True)
    means = (np.bincount(bin_of, values)[bins] / counts for values in (confidence, right))
    return Reliability(bins, counts / len(labels), *means)


def fitted_temperature(logits: Array, labels: Indices, head: str) -> float:
    """The divisor of the logits that makes the true `labels` likeliest, to about four digits."""
    by_class, labels = np.ascontiguousarray(logits[:_MOST_ROWS].T), labels[:_MOST_ROWS]
    rows, limit = np.arange(len(labels)), math.log(HOTTEST)
    best, spacing = 0.0, limit / 4
    for _ in range(8):
        tried = np.clip(best + spacing * np.arange(-4, 5), -limit, limit)
        scaled = by_class / np.exp(tried)[:, None, None]
        likelihoods = log_probabilities(scaled.mT, head)[:, rows, labels].sum(axis=1)
        best, spacing = tried[likelihoods.argmax()], spacing / 4
    return math.exp(best)
