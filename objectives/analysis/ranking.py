"""How badly an objective's ranking of outputs disagrees with hit and miss."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from objectives.analysis.plane import Plane, region_above
from objectives.base import Objective
from objectives.errors import InputError

# Label smoothing is infinite all round the rim, so its contours need grid lines close to it.
_RIM = np.array([0.995, 0.998, 0.999, 0.9997, 0.9999])
_AXIS = np.sort(np.concatenate([np.arange(-100, 101) / 100, _RIM, -_RIM]))


@dataclass(frozen=True)
class Misranking:
    """The hits that cost more than the cheapest miss, and their share of all hits by area.

    The share is NaN for a formula that is undefined somewhere inside the plane.
    """

    region: BaseGeometry
    share: float


def misranked_hits(
    objective: Objective, sample_class: int = 1, head: str = "tanh", axes: str = "outputs"
) -> Misranking:
    """Find the hits to which `objective` prefers some miss."""
    return misranked_on(Plane(head, axes, sample_class), objective)


@lru_cache(maxsize=512)
def misranked_on(plane: Plane, objective: Objective) -> Misranking:
    """The same for a plane that has no window."""
    if refusal := objective.refusal(plane.head):
        raise InputError(refusal)
    grid = plane.grid(_AXIS)
    coordinates = plane.nearest(plane.coordinates(grid))
    cost = plane.cost(objective, coordinates)
    if np.isnan(cost[1:-1, 1:-1]).any():
        return Misranking(shapely.Polygon(), math.nan)
    # Misses come as close to the border as they like, and the cheapest is usually there.
    border = plane.coordinates(np.linspace(plane.borders[:, 0], plane.borders[:, 1], 4001))
    misses = np.append(cost[plane.lead(coordinates) < 0], plane.cost(objective, border))
    cheapest_miss = float(np.fmin.reduce(misses))

    hits = plane.regions[plane.sample_class - 1]
    level = cheapest_miss * (1 + math.copysign(1e-12, cheapest_miss))
    dearer = region_above(grid, np.fmax(np.fmin(cost, 1e30), -1e30), level)
    region = dearer.intersection(hits, grid_size=1e-6).simplify(1e-5)
    return Misranking(region, region.area / hits.area)
