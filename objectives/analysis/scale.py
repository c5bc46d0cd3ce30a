"""Whether two objectives teach the same thing, one merely harder than the other."""

from functools import lru_cache

import numpy as np

from objectives.analysis.plane import Plane
from objectives.base import Array, Objective

_LOGITS = np.random.RandomState(0).uniform(-5, 5, (200, 3))


def scale_between(
    one: Objective, other: Objective, plane: Plane, *, equalised: bool = False
) -> float | None:
    """The factor from the other's error signal to the one's, if it is the same everywhere."""
    first, second = (
        _signals(each, plane) * (each.equaliser if equalised else 1) for each in (one, other)
    )
    if not np.isfinite(first + second).all() or not second.any():
        return None
    factor = float(np.sum(first * second) / np.sum(second**2))
    return factor if factor > 0 and np.allclose(first, factor * second, 1e-7, 1e-12) else None


@lru_cache(maxsize=256)
def _signals(objective: Objective, plane: Plane) -> Array:
    return plane.error_signal(objective, plane.from_logits(_LOGITS[:, : len(plane.target)]))
