"""A fitted curve, and the noise that its error function assumes."""

import numpy as np
import shapely

from layouts.figures.layer import Layer, Mark
from layouts.figures.marks import Area, Data, Dots, Lines, joined
from layouts.figures.palette import GUIDE, POINTS, TRAIL
from layouts.figures.series import Series
from objectives.base import Array

WASH = "rgba(76,153,160,0.3)"


def steps_between(edges: Array, lower: Array, upper: Array) -> Area:
    """Boxes side by side: a tolerance band, or a histogram."""
    return Area(
        shapely.union_all(shapely.box(edges[:-1], lower, edges[1:], upper)[upper > lower]), WASH
    )


def histogram(values: Array, reach: float, density: Array | None) -> Layer:
    """`values` as a density, under an assumed `density` of rows (value, height).

    The outermost bars also hold whatever lies beyond them.
    """
    edges = np.linspace(-reach, reach, 22)
    heights = np.histogram(np.clip(values, -reach, reach), edges, density=True)[0]
    middles = (edges[1:] + edges[:-1]) / 2
    marks: list[Mark] = [
        steps_between(edges, np.zeros_like(heights), heights),
        Data(Series("The histogram", np.column_stack([middles, heights]))),
    ]
    if density is not None:
        marks.append(Lines(density, TRAIL, 2.2, name="assumed noise"))
    return Layer(marks)


def reliability(probabilities: Array, targets: Array) -> Layer:
    """The share of ones among points of similar output, within the binomial's ±2 σ."""
    bins = np.minimum((probabilities * 8).astype(int), 7)
    dots, whiskers = [], []
    for members in (bins == k for k in np.unique(bins)):
        p = probabilities[members]
        deviation = np.sqrt(np.sum(p * (1 - p))) / len(p)
        dots.append((p.mean(), targets[members].mean()))
        whiskers.append(np.array([(p.mean(), p.mean() + k * deviation) for k in (-2, 2)]))
    diagonal = Lines(np.array([(0, 0), (1, 1)]), GUIDE, 2)
    marks = [
        diagonal,
        Lines(joined(whiskers), TRAIL, 2.2),
        Dots(np.array(dots), POINTS, 9, "white", "Shares of ones"),
    ]
    return Layer(marks)
