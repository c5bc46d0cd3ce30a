"""A layer of marks can be drawn two ways: by Plotly at rest, and as plain SVG during a drag."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from objectives.base import Array

# Plotly takes figures as plain dictionaries, which skips its slow validation.
Figure = dict[str, Any]
Trace = dict[str, Any]

# SVG paths use whole numbers from 0 to this: finer than a pixel, even on a projector.
UNITS = 2000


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
class Layer:
    marks: Sequence[Mark]
    extent: Extent = Extent()

    def svg(self) -> str:
        shapes = "".join(mark.shapes(self.extent) for mark in self.marks)
        lettering = "".join(mark.lettering(self.extent) for mark in self.marks)
        margin = "".join(mark.margin(self.extent) for mark in self.marks)
        return (
            f'<div class="window"><svg class="zoomed"><svg viewBox="0 0 {UNITS} {UNITS}" '
            f'preserveAspectRatio="none">{shapes}</svg>{lettering}</svg></div>'
            f'<svg class="margin">{margin}</svg>'
        )


def compose(
    frame: Figure, ground: Layer | None = None, action: Layer | None = None, name: str = ""
) -> Figure:
    """One Plotly figure: the ground, then the frame's own traces, then the action."""
    data = [*_named(ground, f"ground{name}"), *frame["data"], *_named(action, f"action{name}")]
    return {"data": data, "layout": frame["layout"]}


def _named(layer: Layer | None, prefix: str) -> list[Trace]:
    # Plotly makes a CSS class of the uid, by which the page hides a layer while its SVG shows.
    # It also makes the id of a clip path, so two plots on one page need different names.
    traces = [trace for mark in (layer.marks if layer else ()) for trace in mark.traces()]
    return [trace | {"uid": f"{prefix}-{i}"} for i, trace in enumerate(traces)]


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
