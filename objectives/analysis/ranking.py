"""How badly an objective's ranking of outputs disagrees with hit and miss."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from objectives.analysis.plane import lead, mesh, region_above, target
from objectives.base import Objective

# Label smoothing is infinite all round the rim, so its contours need grid lines close to it.
_RIM = np.array([0.995, 0.998, 0.999, 0.9997, 0.9999])
_AXIS = np.sort(np.concatenate([np.arange(-100, 101) / 100, _RIM, -_RIM]))
_SQUARE = mesh(_AXIS)
_BORDER = np.linspace([-1, -1], [1, 1], 4001)


@dataclass(frozen=True)
class Misranking:
    """The hits that cost more than the cheapest miss, and their share of all hits by area.

    The share is NaN for a formula that is undefined somewhere inside the square.
    """

    region: BaseGeometry
    share: float


@lru_cache(maxsize=512)
def misranked_hits(objective: Objective, sample_class: int = 1) -> Misranking:
    """Find the hits to which `objective` prefers some miss."""
    t = target(sample_class)
    excess = objective.excess(_SQUARE, t)
    if np.isnan(excess[1:-1, 1:-1]).any():
        return Misranking(shapely.Polygon(), math.nan)
    # Misses come as close to the border as they like, and the cheapest is usually there.
    misses = np.append(excess[lead(_SQUARE, t) < 0], objective.excess(_BORDER, t))
    cheapest_miss = float(np.fmin.reduce(misses))

    hits = shapely.Polygon([(-1, -1), tuple(t), (1, 1)])
    dearer = region_above(_AXIS, np.fmin(excess, 1e30), cheapest_miss * (1 + 1e-12))
    region = dearer.intersection(hits, grid_size=1e-6).simplify(1e-5)
    return Misranking(region, region.area / hits.area)
