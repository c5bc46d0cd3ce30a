"""An objective as a surface in three dimensions."""

from dataclasses import dataclass

import numpy as np

from layouts.figures.bands import Bands
from layouts.figures.frame import WITH_BAR, Point, plain_layout
from layouts.figures.layer import Figure, Layer, Trace, packed
from layouts.figures.palette import GUIDE, INK, TRAIL
from layouts.figures.surfaces import cost_bands, measure
from objectives import Objective
from objectives.analysis.plane import AXIS, target
from objectives.base import Array


@dataclass(frozen=True)
class Relief:
    """Stands in for a `Frame`. WebGL draws all of it, so it has no layers and no SVG."""

    objective: Objective
    sample_class: int = 1
    logarithmic: bool = False
    pins: tuple[tuple[str, Point], ...] = ()
    path: Array | None = None

    margin = WITH_BAR
    axis_titles = ("y₁", "y₂")

    @property
    def marks(self) -> list[Bands]:
        return [cost_bands(self.objective, self.sample_class, logarithmic=self.logarithmic)]

    def figure(
        self, ground: Layer | None = None, action: Layer | None = None, name: str = ""
    ) -> Figure:
        [bands] = self.marks
        levels, t = bands.levels, target(self.sample_class)
        low, high = edges = levels.straighten(levels.edges[[0, -1]])

        def height(values: Array) -> Array:
            return np.clip(levels.straighten(values), *edges)

        def on_surface(points: Array, **style: object) -> Trace:
            values = measure(self.objective, points, t, logarithmic=self.logarithmic)
            x, y = np.transpose(points)
            z = height(values) + (high - low) / 100
            where = {"x": packed(x), "y": packed(y), "z": packed(z)}
            return {"type": "scatter3d", "hoverinfo": "skip", **where, **style}

        surface = {
            "type": "surface",
            "x": AXIS.tolist(),
            "y": AXIS.tolist(),
            "z": packed(height(bands.values)),
            "customdata": packed(bands.values),
            "hovertemplate": f"{bands.hover} = %{{customdata:.5~g}}<extra></extra>",
            "colorscale": bands.stepped,
            "cmin": low,
            "cmax": high,
            "showscale": False,
            "lighting": {"ambient": 0.9, "diffuse": 0.3, "specular": 0},
        }
        names, points = zip(("target", tuple(t)), *self.pins, strict=True)
        lettering = {"color": INK, "size": 12}
        data = [
            surface,
            on_surface(
                np.column_stack([AXIS, AXIS]), mode="lines", line={"color": INK, "width": 3}
            ),
            on_surface(np.array(points), mode="markers", marker={"color": INK, "size": 4}),
        ]
        if self.path is not None:
            data.append(on_surface(self.path, mode="lines", line={"color": TRAIL, "width": 7}))
            data.append(
                on_surface(self.path[-1:], mode="markers", marker={"color": TRAIL, "size": 5})
            )
        tagged = np.array([*points, -0.25 * t - 0.5, 0.25 * t - 0.5])
        heights = height(measure(self.objective, tagged, t, logarithmic=self.logarithmic))
        tags = [
            {
                "x": x,
                "y": y,
                "z": z,
                "text": word,
                "font": lettering,
                "bgcolor": "rgba(255,255,255,0.8)",
                "showarrow": False,
                "yshift": 13,
            }
            for (x, y), z, word in zip(
                tagged.tolist(), heights.tolist(), [*names, "miss", "hit"], strict=True
            )
            if np.isfinite(z)
        ]
        ticks = levels.ticks()
        axis = {
            "showbackground": False,
            "gridcolor": GUIDE,
            "zeroline": False,
            "showspikes": False,
            "color": "#7f8a99",
        }
        plane = axis | {"range": [-1, 1], "tickvals": [-1, 0, 1]}
        upward = {
            "title": {"text": bands.hover},
            "tickvals": levels.straighten(levels.edges[list(ticks)]).tolist(),
            "ticktext": list(ticks.values()),
        }
        scene = {
            "xaxis": plane | {"title": {"text": "y₁"}},
            "yaxis": plane | {"title": {"text": "y₂"}},
            "zaxis": axis | upward,
            "dragmode": "turntable",
            "aspectratio": {"x": 1, "y": 1, "z": 0.8},
            # From the side of low y2, so that y1 still runs right and y2 away.
            "camera": {
                "eye": {"x": 0.8 * t[0], "y": -1.75, "z": 0.95},
                "center": {"x": 0, "y": 0, "z": -0.15},
                "up": {"x": 0, "y": 0, "z": 1},
                "projection": {"type": "perspective"},
            },
            "annotations": tags,
        }
        return {
            "data": data,
            "layout": plain_layout() | {"scene": scene, "margin": dict.fromkeys("lrtb", 0)},
        }

    def svg(self, *, with_y_ticks: bool = True) -> str:
        return ""
