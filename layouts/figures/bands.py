"""Filled contours with their colour bar."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from contourpy import contour_generator
from numpy.typing import NDArray

from layouts.engine.plot import Extent, Span, Trace
from layouts.figures.axes import landmarks
from layouts.figures.layer import Layer, Mark, packed
from layouts.figures.levels import Levels
from layouts.figures.marks import Area, Labels, Lines, joined, path_data
from layouts.figures.palette import shades
from layouts.figures.series import Series
from objectives.analysis.plane import Plane, region_above
from objectives.base import Array

BAR_GAP, BAR_WIDTH = 12, 10


@dataclass(frozen=True)
class Bands(Mark):
    """`values[row, column]` at (x[column], y[row]), coloured between `levels`.

    fitted: for a shape that is no rectangle, the points of a grid that is bent to fill it, and the
    values there. The contours are then traced on that grid.
    """

    x: Array
    y: Array
    values: Array
    levels: Levels
    colour_map: tuple[str, ...]
    line: str = "rgba(27,36,48,0.45)"
    hover: str | None = None
    bar: bool = True
    fitted: tuple[Array, Array] | None = None

    @cached_property
    def grid(self) -> tuple[Array, Array]:
        """The points on which the contours are traced, and their values."""
        return self.fitted or (np.stack(np.meshgrid(self.x, self.y), axis=-1), self.values)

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
        z = self.levels.straighten(self.grid[1])
        return np.fmax(np.fmin(z, high + 9 * (high - low)), low - 9 * (high - low))

    @property
    def stepped(self) -> list[list[Any]]:
        """A Plotly colour scale that holds each colour across its band."""
        count = self.levels.bands
        return [
            [(i + end) / count, colour] for i, colour in enumerate(self.colours) for end in (0, 1)
        ]

    def traces(self) -> list[Trace]:
        bands = self._polygons() if self.fitted else [self._contour()]
        return [*bands, self._colour_bar()] if self.bar else bands

    def _contour(self) -> Trace:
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
            contour |= self._hovering(true_value)
        return contour

    def _polygons(self) -> list[Trace]:
        """Plotly traces only rectangles. So it gets the bands, and unseen values to hover over."""
        regions = (
            region_above(self.grid[0], self._z, edge).simplify(self._tolerance)
            for edge in self._edges[1:-1]
        )
        marks: list[Mark] = [Area(shapely.Polygon(self._rim), self.colours[0])]
        for region, colour in zip(regions, self.colours[1:], strict=True):
            area = Area(region, colour)
            marks += [] if region.is_empty else [area, Lines(area.outline(), self.line, 0.7)]
        where = {"x": self.x.tolist(), "y": self.y.tolist(), "z": packed(self.values)}
        unseen = {"type": "heatmap", "opacity": 0, "showscale": False, "hoverongaps": False}
        return [unseen | where | self._hovering("%{z:.5~g}"), *Layer(marks).traces()]

    def _hovering(self, value: str) -> Trace:
        digits = max(3, 3 - math.floor(math.log10(self.x[-1] - self.x[0]) + 0.01))
        place = f"at (%{{x:.{digits}~f}}, %{{y:.{digits}~f}})<extra></extra>"
        return {"hoverinfo": "all", "hovertemplate": f"{self.hover} = {value}<br>{place}"}

    @property
    def _tolerance(self) -> float:
        return float(min(self.x[-1] - self.x[0], self.y[-1] - self.y[0]) / 1600)

    @property
    def _rim(self) -> Array:
        points = self.grid[0]
        ring = shapely.linestrings(np.concatenate([points[:, 0], points[::-1, -1]]))
        return shapely.get_coordinates(shapely.simplify(ring, self._tolerance))

    def series(self) -> list[Series]:
        return [Series(self.hover, *self.grid)] if self.hover else []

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
        x, y = np.moveaxis(self.grid[0], -1, 0)
        tracer = contour_generator(x, y, self._z, fill_type="ChunkCombinedOffset")
        traced: Any = [tracer.filled(edge, np.inf) for edge in self._edges[1:-1]]
        paths = [
            f'<path stroke="none" fill="{self.colours[0]}" d="{path_data(self._rim, extent)}"/>'
        ]
        for ([points], [offsets]), colour in zip(traced, self.colours[1:], strict=True):
            if points is not None:
                outline = path_data(_thinned(points, offsets, self._tolerance), extent)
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

    def labels(self, plane: Plane, span: Span, room: float, aside: int = 0) -> Labels:
        """Each contour's value where it crosses the grid's falling diagonal, or one `aside` of it.

        On a fixed line the labels glide with a slider instead of hopping about. They keep within
        `span` across, `room` apart, and clear of the borders and the regions' names. Lengths are
        measured as if the view ran from -1 to 1.
        """
        z = np.flipud(self._z).diagonal(-aside)
        middle, half = plane.in_view((0, 0)), np.ptp(plane.view, axis=1) / 2
        diagonal = (np.flipud(self.grid[0]).diagonal(-aside).T - middle) / half
        borders = shapely.multilinestrings((plane.borders - middle) / half)
        tags = (landmarks(plane.whole, roomy=self.bar)[0][:-1] - middle) / half
        places: list[Array] = []
        words = []
        ticks = self.levels.ticks()
        for i in sorted(range(1, self.levels.bands), key=lambda i: i not in ticks):
            for k in np.flatnonzero(np.diff(z > self._edges[i])):
                share = (self._edges[i] - z[k]) / (z[k + 1] - z[k])
                place = diagonal[k] + share * (diagonal[k + 1] - diagonal[k])
                free = span[0] < place[0] < span[1] and abs(place[1]) < 0.96
                free = free and (np.abs(tags - place) > (0.3, 0.6 * room)).any(axis=1).all()
                free = free and all(abs(place[1] - other[1]) > room for other in places)
                if free and shapely.distance(borders, shapely.points(place)) > 0.106:
                    places.append(place)
                    words.append(self.levels.name(i))
        return Labels(plane.in_view(np.reshape(places, (-1, 2))), words)


def _thinned(points: Array, offsets: NDArray[np.uint32], tolerance: float) -> Array:
    """Rings without the points that no one could see, and with a row of NaN between them."""
    rings: Any = [
        shapely.linestrings(points[start:end]) for start, end in pairwise(offsets.tolist())
    ]
    thin = shapely.simplify(rings, tolerance, preserve_topology=False)
    return joined([shapely.get_coordinates(ring) for ring in thin])
