"""The plane of two outputs that the paper draws: y1 runs right and y2 up."""

from typing import Any

import numpy as np
import shapely
from contourpy import contour_generator
from shapely.geometry.base import BaseGeometry

from objectives.base import Array, Objective
from objectives.errors import InputError

# Even steps, and finer ones at the rim, where cross-entropy runs off to infinity.
_RIM = np.array([0.99, 0.995, 0.999])
AXIS = np.concatenate([-_RIM[::-1], np.arange(-49, 50) / 50, _RIM])
EVENLY_SPACED = np.s_[2:-2, 2:-2]


def target(sample_class: int) -> Array:
    """The desired outputs for a sample of class 1 or 2."""
    if sample_class not in (1, 2):
        raise InputError(f"the sample's class must be 1 or 2, not {sample_class!r}")
    return np.array([1.0, -1.0] if sample_class == 1 else [-1.0, 1.0])


def lead(y: Array, t: Array) -> Array:
    """How far the correct output is ahead: positive for a hit, negative for a miss."""
    return np.sum(y * t, axis=-1)


def mesh(axis: Array = AXIS) -> Array:
    """Every point (y1, y2) of a square grid. Rows run along y2 and columns along y1."""
    return np.stack(np.meshgrid(axis, axis), axis=-1)


def learning_direction(objective: Objective, y: Array, t: Array, *, through_sigmoid: bool) -> Array:
    """Where learning pushes: the outputs themselves, or the net inputs behind the sigmoid."""
    if through_sigmoid:
        return objective.error_signal(y, t)
    return objective.gradient(y, t) * (1 if objective.maximised else -1)


def region_above(axis: Array, z: Array, level: float) -> BaseGeometry:
    """The part of the square where the gridded, finite `z` exceeds `level`."""
    traced: Any = contour_generator(axis, axis, z).filled(level, np.inf)
    rings = (np.split(xy, ends[1:-1]) for xy, ends in zip(*traced, strict=True))
    polygons = [shapely.Polygon(outline, holes) for outline, *holes in rings]
    return shapely.make_valid(
        shapely.MultiPolygon(polygons), method="structure", keep_collapsed=False
    )
