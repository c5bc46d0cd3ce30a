"""What every peer draws: Explore's own grid, levels, colours and arrows, as plain arrays."""

from dataclasses import dataclass
from typing import cast

import numpy as np

import objectives
from layouts.figures.bands import Bands
from layouts.figures.marks import Lines
from layouts.figures.surfaces import contours, gradient_field
from objectives import Objective, Parameter
from objectives.analysis.plane import Plane
from objectives.base import Array

SIDE = 377  # The plane's width and height in pixels, as on Explore at 1366x768.
COST_LINE, FIELD_LINE, INK = "rgba(27,36,48,0.45)", "rgba(255,255,255,0.35)", "#1b2430"


@dataclass(frozen=True)
class View:
    """`z` is counted in bands, so the contours lie at 1, 2, 3 and so on."""

    axis: Array
    z: Array
    colours: tuple[str, ...]
    ticks: dict[int, str]


def sliders(key: str) -> dict[str, Parameter]:
    return {name: p for name, p in objectives.get(key).parameters.items() if p.step}


def tuned(key: str, values: dict[str, float], moved: str | None) -> Objective:
    """The objective at these slider values. Where they conflict, the one just moved wins."""
    objective = objectives.get(key)
    for name in sorted(values, key=lambda name: name == moved):
        objective = objective.dragged(name, values[name])
    return objective


def picture(objective: Objective) -> tuple[View, View, Array]:
    """The contours, the gradient's magnitude, and the arrows: 225 strokes of 6 points each."""
    strength, arrows = cast(tuple[Bands, Lines], gradient_field(objective, Plane()).marks[:2])
    return cost_view(objective), _view(strength), arrows.points.reshape(-1, 6, 2)


def cost_view(objective: Objective, *, bar: bool = True) -> View:
    return _view(cast(Bands, contours(objective, Plane(), bar=bar).marks[0]))


def _view(bands: Bands) -> View:
    levels = bands.levels
    edges = levels.straighten(levels.edges)
    z = np.interp(levels.straighten(bands.values), edges, np.arange(len(edges)))
    return View(bands.x, z, bands.colours, levels.ticks())
