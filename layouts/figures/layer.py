"""A layer of marks can be drawn two ways: by Plotly at rest, and as plain SVG during a drag."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from layouts.figures.series import Series
from layouts.text import number
from objectives.base import Array

# Plotly takes figures as plain dictionaries, which skips its slow validation.
Figure = dict[str, Any]
Trace = dict[str, Any]

# SVG paths use whole numbers from 0 to this: finer than a pixel, even on a projector.
UNITS = 2000

# Pixels from the y axis to its numbers: enough for a pin on the edge. Plotly itself leaves 4.
TICK_GAP = 10


@dataclass(frozen=True)
class Extent:
    """The data range that a plot shows before any zoom."""

    x: tuple[float, float] = (-1, 1)
    y: tuple[float, float] = (-1, 1)

    def fractions(self, points: Array) -> Array:
        """Points as shares of the plot's width and height, from its top left corner."""
        (left, right), (bottom, top) = self.x, self.y
        return (np.asarray(points) - (left, top)) / (right - left, bottom - top)


class Mark:
    """Something drawn. It says what it adds to each of the two drawings."""

    def traces(self) -> list[Trace]:
        return []

    def series(self) -> list[Series]:
        """The numbers that it stands for, if it is more than decoration."""
        return []

    def sentences(self) -> list[str]:
        """What a screen reader is told of it."""
        return [series.sentence() for series in self.series()]

    def shapes(self, extent: Extent) -> str:
        """SVG that stretches with the data, in UNITS."""
        return ""

    def lettering(self, extent: Extent) -> str:
        """SVG that moves with the data but keeps its size."""
        return ""

    def margin(self, extent: Extent) -> str:
        """SVG beside the plot, which zooming leaves alone."""
        return ""


@dataclass(frozen=True)
class _Settled(Mark):
    drawn: list[Trace]
    said: list[str]

    def traces(self) -> list[Trace]:
        return self.drawn

    def sentences(self) -> list[str]:
        return self.said


@dataclass(frozen=True)
class Layer:
    """With `y_ticks`, the layer's own extent sets the y axis, which then follows the slider too."""

    marks: Sequence[Mark]
    extent: Extent = Extent()
    y_ticks: Sequence[float] = ()

    def traces(self, prefix: str) -> list[Trace]:
        # Plotly makes a CSS class of the uid, by which the page hides a layer while its SVG shows.
        # It also makes the id of a clip path, so two plots on one page need different prefixes.
        traces = (trace for mark in self.marks for trace in mark.traces())
        return [{"uid": f"{prefix}-{i}"} | trace for i, trace in enumerate(traces)]

    def settled(self) -> "Layer":
        """The same to Plotly and to a screen reader, but worked out, and so cheap to keep."""
        traces = [trace for mark in self.marks for trace in mark.traces()]
        sentences = [sentence for mark in self.marks for sentence in mark.sentences()]
        return replace(self, marks=[_Settled(traces, sentences)])

    def svg(self) -> str:
        shapes = "".join(mark.shapes(self.extent) for mark in self.marks)
        lettering = "".join(mark.lettering(self.extent) for mark in self.marks)
        margin = "".join(mark.margin(self.extent) for mark in self.marks)
        return (
            f'<div class="window"><svg class="zoomed"><svg viewBox="0 0 {UNITS} {UNITS}" '
            f'preserveAspectRatio="none">{shapes}</svg>{lettering}</svg></div>'
            f'<svg class="margin">{margin}{y_tick_labels(self.y_ticks, self.extent)}</svg>'
        )


def y_tick_labels(ticks: Sequence[float], extent: Extent) -> str:
    if not ticks:
        return ""
    down = extent.fractions([(0, tick) for tick in ticks])[:, 1]
    labels = (
        f'<text x="-{TICK_GAP}" y="{y:.2%}" dy=".35em">{number(tick)}</text>'
        for y, tick in zip(down, ticks, strict=True)
    )
    return f'<g class="y-ticks" text-anchor="end">{"".join(labels)}</g>'


def packed(array: Array) -> dict[str, str]:
    """An array in Plotly's binary form, at single precision where that loses no magnitude."""
    array = np.asarray(array, dtype=float)
    sizes = np.abs(array[np.isfinite(array) & (array != 0)])
    dtype = "f4" if sizes.min(initial=1) > 1e-37 and sizes.max(initial=1) < 1e37 else "f8"
    return {
        "dtype": dtype,
        "bdata": base64.b64encode(array.astype(f"<{dtype}").tobytes()).decode(),
        "shape": ", ".join(map(str, array.shape)),
    }
