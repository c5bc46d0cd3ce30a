"""An objective over the output plane: its contours and its gradient field."""

from typing import Any

import numpy as np
import shapely

from layouts.figures.bands import Bands
from layouts.figures.layer import Layer, Mark
from layouts.figures.levels import even_levels, log_levels
from layouts.figures.marks import Area, Data, Dots, Labels, Lines
from layouts.figures.palette import ALARM, COST, INK, STRENGTH, UNDEFINED
from layouts.figures.series import Series
from objectives import Objective
from objectives.analysis.plane import (
    AXIS,
    EVENLY_SPACED,
    learning_direction,
    mesh,
    region_above,
    target,
)
from objectives.analysis.ranking import misranked_hits
from objectives.base import Array
from objectives.squared import AdditiveNoise

_GRID = mesh()
_ARROW_AXIS = np.arange(-7, 8) * 0.13
_ARROW_GRID = mesh(_ARROW_AXIS)


def cost_symbol(objective: Objective, *, logarithmic: bool = False) -> str:
    """What the contours measure. Only the distance from the best value has a logarithm."""
    if logarithmic:
        return "best − O" if objective.maximised else "E − best"
    return "O" if objective.maximised else "E"


def push_symbol(objective: Objective, *, through_sigmoid: bool) -> str:
    return "δ" if through_sigmoid else f"∇{cost_symbol(objective)}"


def measure(objective: Objective, y: Array, t: Array, *, logarithmic: bool) -> Array:
    """The height that the contours show, which `cost_symbol` names."""
    return objective.excess(y, t) if logarithmic else objective.value(y, t)


def cost_bands(
    objective: Objective, sample_class: int, *, logarithmic: bool, bar: bool = True
) -> Bands:
    values = measure(objective, _GRID, target(sample_class), logarithmic=logarithmic)
    levels = (log_levels if logarithmic else even_levels)(values[EVENLY_SPACED], values)
    colours = COST[::-1] if objective.maximised and not logarithmic else COST
    symbol = cost_symbol(objective, logarithmic=logarithmic)
    return Bands(AXIS, AXIS, values, levels, colours, hover=symbol, bar=bar)


def hit_and_miss() -> Layer:
    """The paper's Fig. 1."""
    hits, misses = (shapely.Polygon([(-1, -1), (x, -x), (1, 1)]) for x in (1, -1))
    return Layer(
        [
            Area(hits, COST[1]),
            Area(misses, STRENGTH[1]),
            Data(Series("The border", np.array([(-1, -1), (1, 1)]))),
        ]
    )


def contours(
    objective: Objective,
    sample_class: int = 1,
    *,
    logarithmic: bool = False,
    shade: bool = False,
    bar: bool = True,
) -> Layer:
    """Labelled, filled contours, pale where the objective is satisfied."""
    t = target(sample_class)
    bands = cost_bands(objective, sample_class, logarithmic=logarithmic, bar=bar)
    marks: list[Mark] = [bands, *_undefined(bands.values)]
    if shade:
        area = Area(misranked_hits(objective, sample_class).region, "rgba(226,52,92,0.5)")
        marks += [area, Lines(area.outline(), ALARM)]
    if isinstance(objective, AdditiveNoise):
        draws = t + objective.noise(2, draws=200)
        drawn, others = draws[0], draws[np.abs(draws).max(axis=1) <= 1]
        marks += [
            Dots(others, "rgba(27,36,48,0.4)", 4),
            Dots(drawn, INK, 11, name="This draw's target"),
            Dots(drawn, "white"),
        ]
    clear_of_target = (-0.92, 0.8) if sample_class == 1 else (-0.8, 0.92)
    # A small panel's labels stand further apart, and clear of the path along the diagonal.
    labels = bands.labels(clear_of_target, 0.11) if bar else bands.labels((-0.86, 0.45), 0.19, 13)
    return Layer([*marks, labels])


def gradient_field(
    objective: Objective, sample_class: int = 1, *, through_sigmoid: bool = False
) -> Layer:
    """Arrows in the direction of learning, over the strength of the push."""
    t = target(sample_class)
    everywhere, at_arrows = (
        learning_direction(objective, y, t, through_sigmoid=through_sigmoid)
        for y in (_GRID, _ARROW_GRID)
    )
    strength, arrow_strength = _length(everywhere), _length(at_arrows)
    levels = log_levels(strength[EVENLY_SPACED], strength, least_ratio=40)
    symbol = push_symbol(objective, through_sigmoid=through_sigmoid)
    bands = Bands(AXIS, AXIS, strength, levels, STRENGTH, "rgba(255,255,255,0.35)", f"|{symbol}|")

    # Length follows the colour bar, not the raw size, so that the weakest arrow still points.
    share = np.interp(
        levels.straighten(arrow_strength), levels.straighten(levels.edges[[0, -1]]), [0, 1]
    )
    with np.errstate(invalid="ignore"):
        vectors = at_arrows / arrow_strength[..., None] * (0.05 + 0.065 * share[..., None])
    named = {"push on y₁": at_arrows[..., 0], "push on y₂": at_arrows[..., 1]}
    numbers = [Data(Series(name, _ARROW_GRID, values)) for name, values in named.items()]
    arrows = Lines(_arrows(_ARROW_GRID, vectors), width=1.2)
    return Layer([bands, *_undefined(strength), arrows, *numbers])


def _undefined(values: Array) -> list[Mark]:
    """A grey cover, with the reason on it, wherever a formula has no finite value."""
    gaps = ~np.isfinite(values)
    if not gaps.any():
        return []
    region: Any = region_above(AXIS, gaps.astype(float), 0.01)
    # The label takes the roomiest spot that is clear of the border and its own labels.
    clear = region - shapely.Polygon([(-1, -1), (-1, -0.2), (0.8, 1), (1, 0.8), (-0.2, -1)])
    radius = shapely.maximum_inscribed_circle(region if clear.is_empty else clear, 0.02)
    middle = np.clip(shapely.get_coordinates(radius)[:1], -0.72, 0.72)
    return [Area(region, UNDEFINED), Labels(middle, ["undefined"], bold=True)]


def _length(vectors: Array) -> Array:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def _arrows(centres: Array, vectors: Array) -> Array:
    """Each arrow as one stroke: tail, tip, barb, tip, barb."""
    tip = centres + vectors / 2
    back, side = -0.34 * vectors, 0.17 * vectors[..., ::-1] * (1, -1)
    stroke = [tip - vectors, tip, tip + back + side, tip, tip + back - side, tip * np.nan]
    return np.stack(stroke, axis=-2).reshape(-1, 2)
