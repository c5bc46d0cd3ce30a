"""The plane on which an objective is drawn: a square of outputs, a triangle, or two logits."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely
from contourpy import contour_generator
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from objectives import heads
from objectives.analysis.rounding import without_rounding_error
from objectives.base import Array, Objective
from objectives.errors import InputError

AXES = ("outputs", "logits")

# Even steps, and finer ones at the rim, where cross-entropy runs off to infinity.
_RIM = np.array([0.99, 0.995, 0.999])
AXIS = np.concatenate([-_RIM[::-1], np.arange(-49, 50) / 50, _RIM])
EVENLY_SPACED = np.s_[2:-2, 2:-2]

# A picture shows logits up to the first size. Up to the second, tanh still has 8 digits to spare.
_SHOWN_LOGIT, _LARGEST_LOGIT = 8.0, 20.0
# The triangle is equilateral in a square picture that shows this much of p3.
_TRIANGLE_HEIGHTS = (-0.0774, 1.0773)

Span = tuple[float, float]
Box = tuple[Span, Span]


def target(sample_class: int, classes: int = 2) -> Array:
    """The desired outputs, as ±1, for a sample of class 1 or 2."""
    if sample_class not in (1, 2):
        raise InputError(f"the sample's class must be 1 or 2, not {sample_class!r}")
    return np.where(np.arange(1, classes + 1) == sample_class, 1.0, -1.0)


@dataclass(frozen=True)
class Plane:
    """A place on it has two *coordinates*: two outputs, or with `axes="logits"` two logits.

    They are also its *point* in a picture, the first running right and the second up. The one
    exception is a softmax's outputs, which are three probabilities and so fill a triangle. There
    the coordinates are p1 and p2, and the point is (p1 - p2, p3).

    window: the part of the picture that is in view, if that is not all of it.
    """

    head: str = "tanh"
    axes: str = "outputs"
    sample_class: int = 1
    window: Box | None = None

    def __post_init__(self) -> None:
        heads.check_head(self.head)
        if self.axes not in AXES:
            raise InputError(f"axes must be {' or '.join(AXES)}, not {self.axes!r}")
        target(self.sample_class)

    @property
    def in_logits(self) -> bool:
        return self.axes == "logits"

    @property
    def is_triangle(self) -> bool:
        return self.head == "softmax" and not self.in_logits

    @property
    def is_the_papers(self) -> bool:
        return self.head == "tanh" and not self.in_logits

    @property
    def whole(self) -> "Plane":
        return replace(self, window=None)

    @property
    def target(self) -> Array:
        return target(self.sample_class, 3 if self.is_triangle else 2)

    @property
    def limits(self) -> Span:
        """The least and the most that a coordinate can be."""
        if self.in_logits:
            return -_LARGEST_LOGIT, _LARGEST_LOGIT
        return (-1.0, 1.0) if self.head == "tanh" else (0.0, 1.0)

    # From coordinates to what the network has, and back.

    def outputs(self, coordinates: ArrayLike) -> Array:
        """The head's outputs. The triangle has three."""
        given = np.asarray(coordinates, dtype=float)
        if self.in_logits:
            return heads.outputs(given, self.head)
        if not self.is_triangle:
            return given
        # The rounding makes 1 - 0.7 - 0.3 come to 0.
        rest = np.round(1 - given[..., :1] - given[..., 1:], 15)
        return np.maximum(np.concatenate([given, rest], axis=-1), 0)

    def signed_outputs(self, coordinates: ArrayLike) -> Array:
        """The outputs on the paper's scale, from -1 to 1."""
        outputs = self.outputs(coordinates)
        return outputs if self.head == "tanh" else 2 * outputs - 1

    @np.errstate(divide="ignore")
    def logits(self, coordinates: ArrayLike) -> Array:
        if self.in_logits:
            return np.asarray(coordinates, dtype=float)
        if self.is_triangle:
            return heads.softmax_logits(self.outputs(coordinates))
        return 2 * np.arctanh(self.signed_outputs(coordinates))

    def from_logits(self, logits: Array) -> Array:
        """The coordinates at which a network has these logits."""
        return logits if self.in_logits else heads.outputs(logits, self.head)[..., :2]

    def lead(self, coordinates: ArrayLike) -> Array:
        """How far the correct class is ahead: positive for a hit, negative for a miss."""
        scores = self.logits(coordinates) if self.in_logits else self.outputs(coordinates)
        return scores[..., self.sample_class - 1] - scores[..., self.target < 0].max(axis=-1)

    def nearest(self, coordinates: ArrayLike, margin: float = 0) -> Array:
        """Coordinates moved onto the plane, with `margin` of their range to spare."""
        low, high = self.limits
        inset = margin * (high - low)
        inside = np.clip(coordinates, low + inset, high - inset)
        if not self.is_triangle:
            return inside
        over = np.maximum(inside.sum(axis=-1, keepdims=True) - (1 - inset), 0)
        return np.clip(inside - over / 2, inset, 1 - 2 * inset)

    # From coordinates to the picture, and back.

    def point(self, coordinates: ArrayLike) -> Array:
        if not self.is_triangle:
            return np.asarray(coordinates, dtype=float)
        return self.direction(self.outputs(coordinates)) + np.array([0, 1 / 3])

    def coordinates(self, points: ArrayLike) -> Array:
        given = np.asarray(points, dtype=float)
        if not self.is_triangle:
            return given
        return (1 - given[..., 1:] + given[..., :1] * (1, -1)) / 2

    def direction(self, change: Array) -> Array:
        """Where a change in each output points. On the triangle, their common part is dropped."""
        if not self.is_triangle:
            return change
        first, second, third = np.moveaxis(change, -1, 0)
        return np.stack([first - second, (2 * third - first - second) / 3], axis=-1)

    def holds(self, points: Array) -> Any:
        coordinates = self.coordinates(points)
        return (np.abs(self.nearest(coordinates) - coordinates) < 1e-12).all(axis=-1)

    @property
    def view(self) -> Box:
        """What the picture shows, across and up."""
        if self.window:
            return self.window
        if self.is_triangle:
            return (-1.0, 1.0), _TRIANGLE_HEIGHTS
        span = (-_SHOWN_LOGIT, _SHOWN_LOGIT) if self.in_logits else self.limits
        return span, span

    def in_view(self, places: ArrayLike) -> Array:
        """The points at `places`, which run from -1 to 1 across the view and up it."""
        return _spread(np.asarray(places, dtype=float), *np.transpose(self.view))

    @property
    def regions(self) -> list[shapely.Polygon]:
        """For each class, the part of the whole picture where it wins."""
        if self.is_triangle:
            corners, middle = self.point(np.eye(3)[:, :2]), (0, 1 / 3)
            return [
                shapely.Polygon([own, (own + left) / 2, middle, (own + right) / 2])
                for own, left, right in (np.roll(corners, -k, axis=0) for k in range(3))
            ]
        halves = ([(-1, -1), (x, -x), (1, 1)] for x in (1, -1))
        return [shapely.Polygon(self.whole.in_view(half)) for half in halves]

    @property
    def borders(self) -> Array:
        """The two ends of each line between regions."""
        if self.is_triangle:
            return np.array([[(0, 1 / 3), end] for end in [(0, 0), (0.5, 0.5), (-0.5, 0.5)]])
        return self.whole.in_view([[(-1, -1), (1, 1)]])

    @property
    def target_point(self) -> Array:
        """The target's corner. In logits the target itself lies endlessly far beyond that."""
        if self.is_triangle:
            return self.point(self.target[:2] > 0)
        return self.whole.in_view(self.target)

    def lines(self, axis: Array = AXIS) -> tuple[Array, Array]:
        """The columns and rows of a grid over the part of the view that the plane can reach."""
        reach = np.array([(-1, 1), (0, 1)] if self.is_triangle else [self.limits] * 2, dtype=float)
        box = np.clip(self.view, reach[:, :1], reach[:, 1:])
        if self.is_triangle:
            box[1] = np.minimum(box[1], 1 - abs(np.clip(0, *box[0])))
        if (box[:, 0] >= box[:, 1]).any():
            return self.whole.lines(axis)
        return _spread(axis, *box[0]), _spread(axis, *box[1])

    def grid(self, axis: Array = AXIS) -> Array:
        """The points of that grid, row by row. The triangle's rows are shortened to fit it."""
        x, y = self.lines(axis)
        points = np.stack(np.meshgrid(x, y), axis=-1)
        if self.is_triangle:
            inset = (1 - axis[-1]) / 2 * (x[-1] - x[0])
            reach = np.maximum(1 - y[:, None] - inset / 2, 0)
            ends = np.clip(x[[0, -1]], -reach, reach)
            points[..., 0] = _spread(axis / axis[-1], ends[:, :1], ends[:, 1:])
        return points

    # An objective's numbers. Under a sigmoid or a softmax they are those of its `loss`.

    def maximises(self, objective: Objective) -> bool:
        return objective.maximised and self.head == "tanh"

    def value(self, objective: Objective, coordinates: ArrayLike) -> Array:
        if self.head == "tanh":
            return objective.value(self.outputs(coordinates), self.target)
        if self.in_logits:
            return self._ask(objective.unchecked_loss, self.logits(coordinates))
        return self._ask(objective.loss_at_outputs, self.signed_outputs(coordinates))

    def cost(self, objective: Objective, coordinates: ArrayLike) -> Array:
        """A number that is lower where the objective is better: the excess, or the loss."""
        if self.head == "tanh":
            return objective.excess(self.outputs(coordinates), self.target)
        return self.value(objective, coordinates)

    def gradient(self, objective: Objective, coordinates: ArrayLike) -> Array:
        """The slope of `value` by each output."""
        y = self.signed_outputs(coordinates)
        if self.head == "tanh":
            return objective.gradient(y, self.target)
        return self._ask(objective.loss_slope_at_outputs, y)

    def error_signal(self, objective: Objective, coordinates: ArrayLike) -> Array:
        """Minus the slope of `cost` by each logit."""
        if self.head == "tanh":
            return objective.error_signal(self.outputs(coordinates), self.target)
        if self.head == "sigmoid" and not self.in_logits:
            y = self.signed_outputs(coordinates)
            return objective.loss_scale * objective.error_signal(y, self.target)
        return self._ask(objective.logit_push, self.logits(coordinates))

    def push(self, objective: Objective, coordinates: ArrayLike, *, on_logits: bool) -> Array:
        """Where learning pushes: the outputs themselves, or the logits behind the head."""
        if on_logits:
            return self.error_signal(objective, coordinates)
        return self.gradient(objective, coordinates) * (1 if self.maximises(objective) else -1)

    def exactly(self, function: Callable[[Array], Array], coordinates: ArrayLike) -> Array:
        """`function` at one place, with 0 in place of mere rounding error."""
        return without_rounding_error(function, coordinates, self.limits)

    @np.errstate(divide="ignore", under="ignore")
    def _ask(self, method: Callable[[Array, Array, str], Array], where: Array) -> Array:
        return method(where, np.broadcast_to(self.target, where.shape), self.head)


PAPER = Plane()


def _spread(places: Array, low: Array, high: Array) -> Array:
    """Numbers from -1 to 1, stretched to run from `low` to `high`."""
    return (low + high) / 2 + places * ((high - low) / 2)


def mesh(axis: Array = AXIS) -> Array:
    """Every point (y1, y2) of a square grid. Rows run along y2 and columns along y1."""
    return np.stack(np.meshgrid(axis, axis), axis=-1)


def region_above(grid: Array, z: Array, level: float) -> BaseGeometry:
    """Where the finite `z` exceeds `level`, on a grid of points or on the `mesh` of an axis."""
    return regions_above(grid, z, [level])[0]


def regions_above(grid: Array, z: Array, levels: list[float]) -> list[BaseGeometry]:
    """`region_above` for each of several levels, which is quicker than one by one."""
    x, y = (grid, grid) if grid.ndim == 1 else np.moveaxis(grid, -1, 0)
    tracer = contour_generator(x, y, z)
    return [_region(tracer.filled(level, np.inf)) for level in levels]


def _region(traced: Any) -> BaseGeometry:
    rings = (np.split(xy, ends[1:-1]) for xy, ends in zip(*traced, strict=True))
    polygons = [shapely.Polygon(outline, holes) for outline, *holes in rings]
    return shapely.make_valid(
        shapely.MultiPolygon(polygons), method="structure", keep_collapsed=False
    )
