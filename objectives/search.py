"""Finding a minimum without assuming anything about the curve."""

from collections.abc import Callable

import numpy as np

from objectives.base import Array


def lowest_point(cost: Callable[[Array], Array]) -> Array:
    """For each of several curves on [-1, 1], where it is lowest, to about 1e-7.

    `cost` maps points of shape (1 or curves, k) to costs of shape (curves, k). A first look along
    the whole interval finds the right valley, and each later one zooms in on the best point so far.
    The answer is NaN for a curve that is nowhere finite.
    """
    points, spacing = np.arange(-250, 251)[None] / 250, 1 / 250
    for _ in range(5):
        costs = cost(points)
        costs = np.where(np.isfinite(costs), costs, np.inf)
        best = np.take_along_axis(
            np.broadcast_to(points, costs.shape), costs.argmin(axis=1)[:, None], 1
        )
        spacing /= 12
        points = np.clip(best + spacing * np.arange(-12, 13), -1, 1)
    return np.where(np.isfinite(costs.min(axis=1)), best[:, 0], np.nan)
