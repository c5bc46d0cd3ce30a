"""What an objective asks of the first output, y1. Noise is averaged out."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from objectives.analysis.plane import target
from objectives.analysis.rounding import without_rounding_error
from objectives.base import Array, Objective
from objectives.errors import InputError
from objectives.margin import Pairwise
from objectives.search import lowest_point


def signal_curve(objective: Objective, y1: ArrayLike, *, equalised: bool = False) -> Array:
    """The error signal of y1 when its target is +1."""
    error_signal = partial(objective.averaged.error_signal, t=target(1))
    signal = without_rounding_error(error_signal, _with_rival(objective, y1))
    return (signal * (objective.equaliser if equalised else 1))[..., 0]


def optimal_output(objective: Objective, posterior: ArrayLike) -> Array:
    """The y1 with the lowest expected cost, where class 1 has probability `posterior`."""
    q = np.reshape(np.asarray(posterior, dtype=float), (-1, 1))
    if not ((q > 0) & (q < 1)).all():
        raise InputError("the posterior must lie strictly between 0 and 1")

    def expected(y1: Array) -> Array:
        y, excess = _with_rival(objective, y1), objective.averaged.excess
        return q * excess(y, target(1)) + (1 - q) * excess(y, target(2))

    return lowest_point(expected).reshape(np.shape(posterior))


def _with_rival(objective: Objective, y1: ArrayLike) -> Array:
    # A pairwise objective sees only y1 - y2, whose whole range lies along y2 = -y1. In the others
    # y2 only adds a constant; it is not 0, where typed formulas are often undefined.
    y1 = np.asarray(y1, dtype=float)
    return np.stack([y1, -y1 if isinstance(objective, Pairwise) else np.full_like(y1, 0.5)], -1)
