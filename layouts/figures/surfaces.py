"""An objective over a plane: its contours and its gradient field."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import shapely

from layouts.figures.axes import letter
from layouts.figures.bands import Bands
from layouts.figures.layer import Layer, Mark
from layouts.figures.levels import Levels, even_levels, log_levels
from layouts.figures.marks import Area, Data, Dots, Labels, Lines, joined
from layouts.figures.palette import ALARM, COST, INK, STRENGTH, UNDEFINED
from layouts.figures.series import Series
from objectives import Objective
from objectives.analysis.plane import EVENLY_SPACED, PAPER, Plane, mesh, region_above
from objectives.analysis.ranking import misranked_on
from objectives.base import Array
from objectives.squared import AdditiveNoise

_ARROW_PLACES = mesh(np.arange(-7, 8) * 0.13).reshape(-1, 2)


def cost_symbol(objective: Objective, plane: Plane = PAPER, *, logarithmic: bool = False) -> str:
    """What the contours measure. Of the paper's values, only the excess has a logarithm."""
    if plane.head != "tanh":
        return "L"
    if logarithmic:
        return "best − O" if objective.maximised else "E − best"
    return "O" if objective.maximised else "E"


def push_symbol(objective: Objective, plane: Plane, *, on_logits: bool) -> str:
    if plane.head != "tanh":
        return "∂L/∂z" if on_logits else "∂L/∂p"
    return "δ" if on_logits else f"∇{cost_symbol(objective)}"


def measure(objective: Objective, plane: Plane, coordinates: Array, *, logarithmic: bool) -> Array:
    """The height that the contours show, which `cost_symbol` names."""
    return (plane.cost if logarithmic else plane.value)(objective, coordinates)


def strength(objective: Objective, plane: Plane, coordinates: Array, *, on_logits: bool) -> Array:
    """The length of the push, which the gradient field shows."""
    return np.hypot.reduce(plane.push(objective, coordinates, on_logits=on_logits), axis=-1)


def cost_bands(objective: Objective, plane: Plane, *, logarithmic: bool) -> Bands:
    return _bands(
        plane,
        partial(measure, objective, plane, logarithmic=logarithmic),
        log_levels if logarithmic else even_levels,
        COST[::-1] if plane.maximises(objective) and not logarithmic else COST,
        cost_symbol(objective, plane, logarithmic=logarithmic),
    )


def _bands(
    plane: Plane,
    height: Callable[[Array], Array],
    levels: Callable[[Array, Array], Levels],
    colours: tuple[str, ...],
    symbol: str,
) -> Bands:
    """The contours of a function of the plane's coordinates, with levels to suit the view."""
    x, y = plane.lines()
    if not plane.is_triangle:
        values = height(plane.grid())
        return Bands(x, y, values, levels(values[EVENLY_SPACED], values), colours, hover=symbol)
    box, fitted = np.stack(np.meshgrid(x, y), axis=-1), plane.grid()
    # Points on the edges are left out as the square's are, since a loss may be infinite there.
    inside: Any = plane.outputs(plane.coordinates(box)).min(axis=-1) > 1e-14
    values = np.full(inside.shape, np.nan)
    values[inside] = height(plane.coordinates(box[inside]))
    traced = height(plane.nearest(plane.coordinates(fitted)))
    chosen = levels(values[EVENLY_SPACED], traced)
    return Bands(x, y, values, chosen, colours, hover=symbol, fitted=(fitted, traced))


def hit_and_miss(plane: Plane = PAPER) -> Layer:
    """The paper's Fig. 1."""
    regions = zip(plane.regions, plane.target, strict=True)
    areas = [Area(region, COST[1] if t > 0 else STRENGTH[1]) for region, t in regions]
    return Layer([*areas, Data(Series("The border", joined(list(plane.borders))[:-1]))])


def contours(
    objective: Objective,
    plane: Plane,
    *,
    logarithmic: bool = False,
    shade: bool = False,
    bar: bool = True,
) -> Layer:
    """Labelled, filled contours, pale where the objective is satisfied."""
    bands = replace(cost_bands(objective, plane, logarithmic=logarithmic), bar=bar)
    marks: list[Mark] = [bands, *_undefined(plane, bands)]
    if shade:
        area = Area(misranked_on(plane.whole, objective).region, "rgba(226,52,92,0.5)")
        marks += [area, Lines(area.outline(), ALARM)]
    if (draws := noisy_targets(objective, plane)) is not None:
        drawn, others = draws[0], draws[plane.holds(draws)]
        marks += [
            Dots(others, "rgba(27,36,48,0.4)", 4),
            Dots(drawn, INK, 11, name="This draw's target"),
            Dots(drawn, "white"),
        ]
    clear_of_target = (-0.92, 0.8) if plane.sample_class == 1 else (-0.8, 0.92)
    # A small panel's labels stand further apart, and clear of the path along the diagonal.
    spacing = (clear_of_target, 0.11, 0) if bar else ((-0.86, 0.45), 0.19, 13)
    return Layer([*marks, bands.labels(plane, *spacing)])


def noisy_targets(objective: Objective, plane: Plane) -> Array | None:
    """Where additive noise moves the target in 200 draws. Only a square of outputs can show it."""
    if not isinstance(objective, AdditiveNoise) or plane.in_logits or plane.is_triangle:
        return None
    return plane.whole.in_view(plane.target + objective.noise(2, draws=200))


def gradient_field(objective: Objective, plane: Plane, *, through_sigmoid: bool = False) -> Layer:
    """Arrows in the direction of learning, over the strength of the push.

    The push is on the outputs, or `through_sigmoid` (or softmax) on the logits.
    """
    bands = _bands(
        plane,
        partial(strength, objective, plane, on_logits=through_sigmoid),
        partial(log_levels, least_ratio=40),
        STRENGTH,
        f"|{push_symbol(objective, plane, on_logits=through_sigmoid)}|",
    )
    places = _ARROW_PLACES[plane.holds(plane.in_view(_ARROW_PLACES))]
    if plane.is_triangle:
        tips = places[:, None] + 0.04 * np.array([(-1, 0.6), (1, 0.6), (0, -1)])
        places = places[plane.holds(plane.in_view(tips)).all(axis=1)]
    points = plane.in_view(places)
    push = plane.push(
        objective, plane.nearest(plane.coordinates(points)), on_logits=through_sigmoid
    )

    # Length follows the colour bar, not the raw size, so that the weakest arrow still points.
    straighten, ends = bands.levels.straighten, bands.levels.edges[[0, -1]]
    share = np.interp(straighten(np.hypot.reduce(push, axis=-1)), straighten(ends), [0, 1])
    with np.errstate(invalid="ignore"):
        way = plane.direction(push) / np.ptp(plane.view, axis=1)
        vectors = way / np.hypot(*way.T)[:, None] * (0.05 + 0.065 * share[:, None])
    pushed = "z" if through_sigmoid and not plane.is_the_papers else letter(plane)
    numbers = [
        Data(Series(f"push on {pushed}{k}", points, values))
        for k, values in zip("₁₂₃", push.T, strict=False)
    ]
    arrows = Lines(plane.in_view(_arrows(places, vectors)), width=1.2)
    pale_lines = replace(bands, line="rgba(255,255,255,0.35)")
    return Layer([pale_lines, *_undefined(plane, bands), arrows, *numbers])


def _undefined(plane: Plane, bands: Bands) -> list[Mark]:
    """A grey cover, with the reason on it, wherever a formula has no finite value."""
    grid, values = bands.grid
    gaps = ~np.isfinite(values)
    if not gaps.any():
        return []
    region: Any = region_above(grid, gaps.astype(float), 0.01)
    if region.is_empty:
        return []
    # The label takes the roomiest spot that is clear of the border and its own labels.
    busy = plane.in_view([(-1, -1), (-1, -0.2), (0.8, 1), (1, 0.8), (-0.2, -1)])
    clear = region - shapely.Polygon(busy)
    tolerance = float(np.ptp(plane.view[0])) / 100
    radius = shapely.maximum_inscribed_circle(region if clear.is_empty else clear, tolerance)
    middle = np.clip(shapely.get_coordinates(radius)[:1], *plane.in_view([[-0.72], [0.72]]))
    return [Area(region, UNDEFINED), Labels(middle, ["undefined"], bold=True)]


def _arrows(centres: Array, vectors: Array) -> Array:
    """Each arrow as one stroke: tail, tip, barb, tip, barb."""
    tip = centres + vectors / 2
    back, side = -0.34 * vectors, 0.17 * vectors[..., ::-1] * (1, -1)
    stroke = [tip - vectors, tip, tip + back + side, tip, tip + back - side, tip * np.nan]
    return np.stack(stroke, axis=-2).reshape(-1, 2)
