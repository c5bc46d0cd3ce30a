"""What neighbouring points tell about a curve: its outline, and whether a fit follows it."""

import math
from typing import Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from objectives.base import Array, Indices

# With fewer points than this, noise and outliers cannot be told from the curve itself.
FEW = 8


def left_to_right(x: Array) -> Indices:
    """The order of x. Ties are shuffled, since a table may list them in the order of their y."""
    return np.lexsort((np.random.RandomState(0).permutation(len(x)), x))


def without_outliers(t: Array) -> Array:
    """Ordered targets, with the median of its neighbours in place of each outlier.

    A peak differs from an outlier in that several points in a row rise with it.
    """
    if len(t) < FEW:
        return t
    run = _shortest_run(len(t))
    noise = np.median(np.abs(np.diff(t)))
    near = np.median(_windows(t, run - 1), axis=1)
    # Repeating the ends, rather than mirroring them, keeps a trend's end from looking like a peak.
    wide = np.median(_windows(t, 2 * run, "edge"), axis=1)
    # Each point lies in `run` runs, and takes the largest rise that one of them shares.
    shared = sliding_window_view(np.pad(_shared(t - wide, run), run - 1), run).max(axis=1)
    in_peak = shared > np.maximum(2 * noise, np.abs(t - wide) / 10)
    return np.where(in_peak | (np.abs(t - near) <= 3 * noise), t, near)


def worst_miss(x: Array, residuals: Array, tolerance: float) -> float | None:
    """The x at which a curve misses its points most, or None if noise explains the residuals.

    Noise differs from one point to the next, whereas a curve that is wrong misses neighbours
    alike. Residuals below `tolerance` are too small to matter.
    """
    order = left_to_right(x)
    x, residuals, size = x[order], residuals[order], len(x)
    if size < FEW:
        # No curve can do better than the mean of the points that share an x.
        misses = np.abs([residuals[x == at].mean() for at in x])
        return float(x[misses.argmax()]) if np.sum(misses > tolerance) > 1 else None

    # For Gaussian noise, the mean of these is the standard deviation.
    jumps = np.abs(np.diff(residuals, append=residuals[-2])) * math.sqrt(math.pi) / 2
    scatter = np.maximum(_windows(jumps, 10).mean(axis=1), np.median(jumps))
    run = _shortest_run(size)
    shared = _shared(residuals, run)
    middles = np.arange(len(shared)) + run // 2
    in_one_place = shared > np.maximum(2 * scatter[middles], tolerance)
    if in_one_place.any():
        return float(x[middles[np.argmax(shared * in_one_place)]])
    # Noise alone leaves a median residual of 0.67 standard deviations.
    throughout = np.median(np.abs(residuals)) > max(
        (1.15 + 2 / size**0.5) * jumps.mean(), tolerance
    )
    return float(x[middles[shared.argmax()]]) if throughout else None


def _shortest_run(size: int) -> int:
    """How many far points in a row are too many for chance, among `size` points."""
    return max(3, math.ceil(math.log10(size)) + 1)


def _shared(values: Array, run: int) -> Array:
    """How far each `run` values in a row all lie on one side of 0. Negative if they do not."""
    runs = sliding_window_view(values, run)
    return np.maximum(runs.min(axis=1), -runs.max(axis=1))


def _windows(values: Array, reach: int, ends: Literal["reflect", "edge"] = "reflect") -> Array:
    """Each value with `reach` neighbours on either side."""
    return sliding_window_view(np.pad(values, reach, mode=ends), 2 * reach + 1)
