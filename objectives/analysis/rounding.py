"""Telling a small result from the rounding error of one that is really 0."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from objectives.base import Array

# A typed decimal such as 0.9 is up to half a float from its true value, and arithmetic adds more.
_NUDGE = 4 * np.finfo(float).eps
# Rounding never explains a larger result. A jump at a kink would otherwise pass for it.
_LARGEST_ERROR = 1e-12


def without_rounding_error(
    function: Callable[[Array], Array], y: ArrayLike, limits: tuple[float, float] = (-1, 1)
) -> Array:
    """`function(y)`, but 0 wherever the last digits of the outputs `y` decide the result.

    (1 - 0.9) - 0.1 then gives 0 and not -2.8e-17, while nCE's true 2e-22 is kept.
    """
    y = np.asarray(y, dtype=float)
    result, *nearby = function(np.clip([y, y - _NUDGE, y + _NUDGE], *limits))
    with np.errstate(invalid="ignore"):
        doubt = np.minimum(np.abs(nearby - result).max(axis=0), _LARGEST_ERROR)
    return np.where(np.abs(result) <= doubt, 0.0, result)
