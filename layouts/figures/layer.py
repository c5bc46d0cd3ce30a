"""A layer is a list of marks. Each mark draws itself twice, for Plotly and as SVG."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from layouts.engine.plot import Extent, Trace
from layouts.figures.series import Series
from objectives.base import Array

# SVG paths use whole numbers from 0 to this, which is finer than a pixel even on a projector.
UNITS = 2000


class Mark:
    def traces(self) -> list[Trace]:
        return []

    def series(self) -> list[Series]:
        """The numbers that it stands for, if it is more than decoration."""
        return []

    def shapes(self, extent: Extent) -> str:
        """SVG in UNITS, which stretches with the plot and is cut off at its axes."""
        return ""

    def overlay(self, extent: Extent) -> str:
        """SVG in pixels and percentages, which lies over the shapes and may pass the axes."""
        return ""


@dataclass(frozen=True)
class Layer:
    marks: Sequence[Mark]

    def traces(self) -> list[Trace]:
        return [trace for mark in self.marks for trace in mark.traces()]

    def series(self) -> list[Series]:
        return [series for mark in self.marks for series in mark.series()]

    def svg(self, extent: Extent) -> str:
        shapes = "".join(mark.shapes(extent) for mark in self.marks)
        overlay = "".join(mark.overlay(extent) for mark in self.marks)
        return (shapes and stretched(shapes)) + (
            overlay and f'<svg class="overlay">{overlay}</svg>'
        )


def stretched(shapes: str) -> str:
    return f'<svg viewBox="0 0 {UNITS} {UNITS}" preserveAspectRatio="none">{shapes}</svg>'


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
