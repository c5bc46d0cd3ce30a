"""A classifier's predictions against the truth: its reliability diagram and confusion matrix."""

from collections.abc import Sequence

import numpy as np
import shapely

from layouts.figures.axes import Axes, Axis
from layouts.figures.fits import steps_between
from layouts.figures.layer import Layer, Mark
from layouts.figures.marks import Area, Data, Dots, Labels, Lines, joined
from layouts.figures.palette import GUIDE, POINTS, TRAIL, LineStyle, tint
from layouts.figures.series import Series
from layouts.figures.training import PANEL
from objectives.base import Indices
from objectives.training.calibration import BINS, Reliability

CURVES = {"as trained": LineStyle(TRAIL, ()), "with the temperature": LineStyle("#2f7fd1", ())}
# Beyond so many classes, a cell has no room for its count.
_MOST_WITH_COUNTS = 10


def reliability_axes(classes: int) -> Axes:
    """The predicted class has a probability of at least 1/classes, so the axis starts there."""
    confidence = Axis("confidence").within((BINS // classes / BINS, 1.015), 6)
    right = Axis("share right", (0, 1.03), (0, 0.25, 0.5, 0.75, 1))
    diagonal = Lines(np.array([(0, 0), (1, 1)]), GUIDE, 6)
    return Axes(confidence, right, PANEL, [diagonal], grid=True)


def reliability(*curves: Reliability) -> Layer:
    """One for each of CURVES, or only the first. Bars show where the last has its samples."""
    heights = np.bincount(curves[-1].bins, curves[-1].shares, BINS)
    edges = np.arange(BINS + 1) / BINS
    middles = (edges[1:] + edges[:-1]) / 2
    marks: list[Mark] = [
        steps_between(edges, np.zeros(BINS), heights),
        Data(Series("The share of the samples", np.column_stack([middles, heights]))),
    ]
    for curve, (name, style) in zip(curves, CURVES.items(), strict=False):
        points = np.column_stack([curve.confidence, curve.accuracy])
        # A bin with only a few samples says little, so it gets a small dot and no line.
        few = curve.shares < 0.01
        marks += [
            Lines(points[~few], style.colour, 2, name=name),
            Dots(points[~few], style.colour, 8, "white"),
            Dots(points[few], style.colour, 3.5),
            Data(Series(f"{name}, bins of under 1%", points[few], scattered=True)),
        ]
    return Layer(marks)


def confusion_axes(names: Sequence[str]) -> Axes:
    """Cell (k, -j) counts the samples of class j that are taken for class k, from 1 up."""
    count = len(names)
    across, down = ([_cut(name, room) for name in names] for room in (max(30 // count, 1), 9))
    if count > 6 or len(set(across)) < count:  # Numbers stand in where names would not fit.
        across = [str(k + 1) for k in range(count)]
        down = [f"{_cut(name, 6)} {k}" for k, name in enumerate(names, 1)]
    shown = slice(None, None, 1 + count // 16)
    ticks = np.arange(1, count + 1)[shown]
    x = Axis("predicted class", (0.5, count + 0.5), ticks.tolist(), across[shown])
    y = Axis("true class", (-count - 0.5, -0.5), (-ticks).tolist(), down[shown])
    return Axes(x, y, PANEL._replace(left=84, bottom=40, shape=1.15))


def confusion(counts: Indices) -> Layer:
    """A cell is darker for a larger share of its row. Mistakes have a colour of their own."""
    rows, columns = np.indices(counts.shape).reshape(2, -1)
    middles, counted = np.column_stack([columns + 1, -1 - rows]), counts.ravel()
    # The root lets a few mistakes show.
    strengths = np.ceil(12 * np.sqrt(counted / counts.sum(axis=1).clip(1)[rows])) / 20
    colours = np.array(
        [
            tint(POINTS if right else TRAIL, s)
            for right, s in zip(rows == columns, strengths, strict=True)
        ]
    )
    cells = shapely.box(*(middles - 0.5).T, *(middles + 0.5).T)
    marks: list[Mark] = [
        Area(shapely.MultiPolygon(cells[colours == colour]), colour)
        for colour in np.unique(colours)
    ]
    edges = np.arange(len(counts) + 1) + 0.5
    grid = [np.array([(e, -edges[0]), (e, -edges[-1])]) for e in edges]
    marks += [
        Lines(joined([*grid, *(-line[:, ::-1] for line in grid)]), GUIDE, 1),
        Data(Series("The count of samples", np.abs(middles), counted)),
    ]
    if len(counts) <= _MOST_WITH_COUNTS:
        marks.append(Labels(middles, [f"{count:,}" for count in counted], bold=True))
    return Layer(marks)


def _cut(name: str, room: int) -> str:
    """A name such as "quality = 5" is told from the others by its end."""
    name = name if len(name) <= room else name.rpartition(" = ")[2]
    return name if len(name) <= room else f"{name[: room - 1]}…"
