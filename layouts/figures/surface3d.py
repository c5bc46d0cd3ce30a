"""An objective as a surface in three dimensions."""

from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

import numpy as np
import orjson
import shapely

from layouts.engine.plot import Extent, Point, Trace
from layouts.figures.axes import WITH_BAR, Axes, output_plane, plain_layout
from layouts.figures.bands import Bands
from layouts.figures.layer import packed
from layouts.figures.levels import Levels
from layouts.figures.marks import Area, joined
from layouts.figures.palette import ALARM, INK, TRAIL
from layouts.figures.series import Series
from layouts.figures.surfaces import cost_bands, measure
from objectives import Objective
from objectives.analysis.plane import PAPER, Plane, mesh
from objectives.analysis.ranking import misranked_on
from objectives.base import Array


@dataclass(frozen=True)
class Surface3D:
    """A plot's frame and its only layer. WebGL draws all of it."""

    objective: Objective
    plane: Plane = PAPER
    logarithmic: bool = False
    pins: tuple[tuple[str, Point], ...] = ()
    path: Array | None = None
    shade: bool = False

    margin = WITH_BAR

    @property
    def extent(self) -> Extent:
        return Extent(*self.plane.view)

    @property
    def axis_titles(self) -> tuple[str, str]:
        return output_plane(self.plane).axis_titles

    @cached_property
    def bands(self) -> Bands:
        return cost_bands(self.objective, self.plane, logarithmic=self.logarithmic)

    def series(self) -> list[Series]:
        return self.bands.series()

    def svg(self, extent: Extent) -> str:
        """In place of SVG, a drag gets this figure on a coarser grid for Plotly to draw."""
        figure = {"data": self.traces(stride=4), "layout": self.layout()}
        text = orjson.dumps(figure, option=orjson.OPT_SERIALIZE_NUMPY).decode()
        return f"<div hidden data-figure>{escape(text, quote=False)}</div>"

    def traces(self, stride: int = 1) -> list[Trace]:
        bands, levels = self.bands, self.bands.levels
        plane = self.plane
        points = [plane.target_point, *(point for _, point in self.pins)]

        def on_surface(points: Array, **style: object) -> Trace:
            low, high = _ends(levels)
            x, y = np.transpose(points)
            # A row of NaN only lifts the pen, whatever its height.
            z = self._heights(np.nan_to_num(points), levels) + (high - low) / 100
            where = {"x": packed(x), "y": packed(y), "z": packed(z)}
            return {"type": "scatter3d", "hoverinfo": "skip", **where, **style}

        border = joined([np.linspace(start, end, 101) for start, end in plane.borders])
        data = [
            _surface(bands, stride),
            on_surface(border, mode="lines", line={"color": INK, "width": 3}),
            on_surface(np.array(points), mode="markers", marker={"color": INK, "size": 4}),
        ]
        if self.shade:
            region = misranked_on(plane, self.objective).region
            outline = Area(region.segmentize(np.ptp(plane.view[0]) / 100), ALARM).outline()
            grid = plane.in_view(mesh(np.linspace(-0.98, 0.98, 41)).reshape(-1, 2))
            inside = grid[shapely.contains_xy(region, grid)]
            data += [
                on_surface(outline, mode="lines", line={"color": ALARM, "width": 4}),
                on_surface(inside, mode="markers", marker={"color": ALARM, "size": 1.5}),
            ]
        if self.path is not None:
            data += [
                on_surface(self.path, mode="lines", line={"color": TRAIL, "width": 7}),
                on_surface(self.path[-1:], mode="markers", marker={"color": TRAIL, "size": 5}),
            ]
        return data

    def layout(self) -> dict[str, Any]:
        levels, plane = self.bands.levels, self.plane
        named = [("to target" if plane.in_logits else "target", plane.target_point), *self.pins]
        for region, t in zip(plane.regions, plane.target, strict=True):
            named.append(("hit" if t > 0 else "miss", region.centroid.coords[0]))
        words, points = [word for word, _ in named], np.array([point for _, point in named])
        tags = _tags(points, self._heights(points, levels), words)
        scene = _axes_and_camera(self.bands, output_plane(plane), self._eye(levels))
        scene["annotations"] = tags
        return plain_layout() | {"scene": scene, "margin": dict.fromkeys("lrtb", 0)}

    def _eye(self, levels: Levels) -> Point:
        """A place on the low side, from which the slope is in view and not its underside."""
        t = self.plane.target[:2]
        near, far = self._heights(self.plane.in_view([t / 2, -t / 2]), levels)
        own, rival = (-1.7, -0.9) if near > far else (0.8, -1.75)
        return (own, rival) if self.plane.sample_class == 1 else (rival, own)

    def _heights(self, points: Array, levels: Levels) -> Array:
        coordinates = self.plane.nearest(self.plane.coordinates(points))
        values = measure(self.objective, self.plane, coordinates, logarithmic=self.logarithmic)
        return _height(values, levels)


def _ends(levels: Levels) -> Array:
    return levels.straighten(levels.edges[[0, -1]])


def _height(values: Array, levels: Levels) -> Array:
    """Height follows the colour bar, and so is cut off at its ends."""
    return np.clip(levels.straighten(values), *_ends(levels))


def _surface(bands: Bands, stride: int) -> Trace:
    low, high = _ends(bands.levels)
    points, values = (each[::stride, ::stride] for each in bands.grid)
    return {
        "type": "surface",
        "x": packed(points[..., 0]) if bands.fitted else bands.x[::stride].tolist(),
        "y": packed(points[..., 1]) if bands.fitted else bands.y[::stride].tolist(),
        "z": packed(_height(values, bands.levels)),
        "customdata": packed(values),
        "hovertemplate": f"{bands.hover} = %{{customdata:.5~g}}<extra></extra>",
        "colorscale": bands.stepped,
        "cmin": low,
        "cmax": high,
        "showscale": False,
        "lighting": {"ambient": 0.9, "diffuse": 0.3, "specular": 0},
    }


def _tags(points: Array, heights: Array, words: list[str]) -> list[dict[str, Any]]:
    """A word above each point, unless the surface is undefined there."""
    style = {
        "font": {"color": INK, "size": 12},
        "bgcolor": "rgba(255,255,255,0.8)",
        "showarrow": False,
        "yshift": 13,
    }
    return [
        {"x": x, "y": y, "z": z, "text": word, **style}
        for (x, y), z, word in zip(points.tolist(), heights.tolist(), words, strict=True)
        if np.isfinite(z)
    ]


def _axes_and_camera(bands: Bands, flat: Axes, eye: Point) -> dict[str, Any]:
    levels, ticks = bands.levels, bands.levels.ticks()
    axis = {
        "showbackground": False,
        "gridcolor": "#aab2bd",  # WebGL turns a see-through grey white.
        "zeroline": False,
        "showspikes": False,
        "color": "#7f8a99",
    }
    across, back = (
        {"title": {"text": each.title}, "range": list(each.range), "tickvals": list(each.ticks)}
        for each in (flat.x, flat.y)
    )
    upward = {
        "title": {"text": bands.hover},
        "tickvals": levels.straighten(levels.edges[list(ticks)]).tolist(),
        "ticktext": list(ticks.values()),
    }
    return {
        "xaxis": axis | across,
        "yaxis": axis | back,
        "zaxis": axis | upward,
        "dragmode": "turntable",
        "aspectratio": {"x": 1, "y": 1, "z": 0.8},
        "camera": {
            "eye": {"x": eye[0], "y": eye[1], "z": 0.95},
            "center": {"x": 0, "y": 0, "z": -0.15},
            "up": {"x": 0, "y": 0, "z": 1},
            "projection": {"type": "perspective"},
        },
    }
