"""Filled contours with their colour bar."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from contourpy import contour_generator
from numpy.typing import NDArray

from layouts.engine.plot import Extent, Trace
from layouts.figures.layer import Mark, packed
from layouts.figures.levels import Levels
from layouts.figures.marks import Labels, joined, path_data
from layouts.figures.palette import shades
from layouts.figures.series import Series
from objectives.base import Array

BAR_GAP, BAR_WIDTH = 12, 10


@dataclass(frozen=True)
class Bands(Mark):
    """`values[row, column]` at (x[column], y[row]), coloured between `levels`."""

    x: Array
    y: Array
    values: Array
    levels: Levels
    colour_map: tuple[str, ...]
    line: str = "rgba(27,36,48,0.45)"
    hover: str | None = None
    bar: bool = True

    @property
    def colours(self) -> tuple[str, ...]:
        return shades(self.colour_map, self.levels.bands)

    @cached_property
    def _edges(self) -> Array:
        return self.levels.straighten(self.levels.edges)

    @cached_property
    def _z(self) -> Array:
        # Neither tracer copes with NaN or infinity, so those go far beyond the ends instead.
        low, high = self._edges[[0, -1]]
        z = self.levels.straighten(self.values)
        return np.fmax(np.fmin(z, high + 9 * (high - low)), low - 9 * (high - low))

    @property
    def stepped(self) -> list[list[Any]]:
        """A Plotly colour scale that holds each colour across its band."""
        count = self.levels.bands
        return [
            [(i + end) / count, colour] for i, colour in enumerate(self.colours) for end in (0, 1)
        ]

    def traces(self) -> list[Trace]:
        step = float(self._edges[1] - self._edges[0])
        contour = {
            "type": "contour",
            "x": self.x.tolist(),
            "y": self.y.tolist(),
            "z": packed(self._z),
            "contours": {
                "start": self._edges[1],
                "end": self._edges[-2] + step / 1e3,
                "size": step,
            },
            "colorscale": self.stepped,
            "line": {"color": self.line, "width": 0.7, "smoothing": 0},
            "showscale": False,
            "hoverinfo": "skip",
        }
        if self.hover:
            true_value = "%{z:.5~g}"
            if not np.array_equal(self._z, self.values):
                contour["customdata"], true_value = packed(self.values), "%{customdata:.5~g}"
            place = "at (%{x:.3~f}, %{y:.3~f})<extra></extra>"
            contour |= {
                "hoverinfo": "all",
                "hovertemplate": f"{self.hover} = {true_value}<br>{place}",
            }
        return [contour, self._colour_bar()] if self.bar else [contour]

    def series(self) -> list[Series]:
        points = np.stack(np.meshgrid(self.x, self.y), axis=-1)
        return [Series(self.hover, points, self.values)] if self.hover else []

    def _colour_bar(self) -> Trace:
        # A contour's own bar halves its end bands and cannot label their outer edges.
        ticks = self.levels.ticks()
        bar = {"x": 1, "xpad": BAR_GAP, "ypad": 0, "thickness": BAR_WIDTH, "outlinewidth": 0}
        bar_ticks = {"tickvals": list(ticks), "ticktext": list(ticks.values())}
        marker = {
            "color": [0],
            "cmin": 0,
            "cmax": self.levels.bands,
            "colorscale": self.stepped,
            "colorbar": bar | bar_ticks | {"ticklabeloverflow": "allow"},
        }
        return {"type": "scatter", "mode": "markers", "x": [None], "y": [None], "marker": marker}

    def shapes(self, extent: Extent) -> str:
        # Each band is painted over the one before, so every contour is sent only once.
        tracer = contour_generator(self.x, self.y, self._z, fill_type="ChunkCombinedOffset")
        tolerance = (self.x[-1] - self.x[0]) / 2500
        traced: Any = [tracer.filled(edge, np.inf) for edge in self._edges[1:-1]]
        paths = [f'<rect width="100%" height="100%" fill="{self.colours[0]}"/>']
        for ([points], [offsets]), colour in zip(traced, self.colours[1:], strict=True):
            if points is not None:
                outline = path_data(_thinned(points, offsets, tolerance), extent)
                paths.append(f'<path fill="{colour}" d="{outline}"/>')
        return f'<g stroke="{self.line}" stroke-width=".7">{"".join(paths)}</g>'

    def overlay(self, extent: Extent) -> str:
        if not self.bar:
            return ""
        count = self.levels.bands
        swatches = "".join(
            f'<rect width="{BAR_WIDTH}" height="{1 - i / count:.2%}" fill="{colour}"/>'
            for i, colour in enumerate(self.colours)
        )
        ticks = "".join(
            f'<text x="{BAR_WIDTH + 3}" y="{1 - i / count:.2%}" dy=".35em">{name}</text>'
            for i, name in self.levels.ticks().items()
        )
        bar = f'<g transform="translate({BAR_GAP})">{swatches}{ticks}</g>'
        return f'<svg x="100%" class="axes" text-anchor="start">{bar}</svg>'

    def labels(self, span: tuple[float, float], room: float, aside: int = 0) -> Labels:
        """Each contour's value where it crosses the falling diagonal, or a line `aside` of it.

        On a fixed line the labels glide with a slider instead of hopping about. They keep within
        `span` across, `room` apart, and clear of the dashes of the hit and miss border.
        """
        z = np.flipud(self._z).diagonal(-aside)
        diagonal = np.column_stack([self.x[: len(z)], self.y[::-1][aside:]])
        points: list[Array] = []
        words = []
        ticks = self.levels.ticks()
        for i in sorted(range(1, self.levels.bands), key=lambda i: i not in ticks):
            for k in np.flatnonzero(np.diff(z > self._edges[i])):
                share = (self._edges[i] - z[k]) / (z[k + 1] - z[k])
                point = diagonal[k] + share * (diagonal[k + 1] - diagonal[k])
                placed = span[0] < point[0] < span[1] and abs(point[0] - point[1]) > 0.15
                if placed and all(abs(point[1] - p[1]) > room for p in points):
                    points.append(point)
                    words.append(self.levels.name(i))
        return Labels(np.array(points), words)


def _thinned(points: Array, offsets: NDArray[np.uint32], tolerance: float) -> Array:
    """Rings without the points that no one could see, and with a row of NaN between them."""
    rings: Any = [
        shapely.linestrings(points[start:end]) for start, end in pairwise(offsets.tolist())
    ]
    thin = shapely.simplify(rings, tolerance, preserve_topology=False)
    return joined([shapely.get_coordinates(ring) for ring in thin])
