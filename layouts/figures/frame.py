"""What holds still in a plot: its axes and landmarks."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

import numpy as np

from layouts.figures.layer import TICK_GAP, Extent, Figure, Layer, Mark, y_tick_labels
from layouts.figures.marks import Labels, Lines, Pin, Star
from layouts.figures.palette import FONT, INK, MUTED
from layouts.text import number
from objectives.analysis.plane import target

Point = tuple[float, float]


class Margin(NamedTuple):
    """Pixels around the axes, and the height of what they enclose as a share of its width."""

    left: int
    right: int
    top: int
    bottom: int
    shape: float = 1


WITH_BAR = Margin(46, 76, 24, 38)
COMPACT = Margin(37, 10, 10, 30)
CHART = Margin(58, 14, 12, 40, shape=0.5)
TALL = CHART._replace(left=74, shape=0.66)
SQUARISH = CHART._replace(left=74, shape=1.15)


@dataclass(frozen=True)
class Axis:
    """`labels` replace the ticks' numbers. `suffix` follows the title in the picture only."""

    title: str
    range: tuple[float, float] = (-1, 1)
    ticks: Sequence[float] = (-1, -0.5, 0, 0.5, 1)
    labels: Sequence[str] = ()
    suffix: str = ""
    logarithmic: bool = False

    @property
    def tick_labels(self) -> list[str]:
        labels = self.labels or [number(tick, 10) for tick in self.ticks]
        return [escape(label, quote=False) for label in labels]

    def layout(self) -> dict[str, Any]:
        title = escape(self.title + self.suffix, quote=False)
        return {
            "title": {"text": title, "standoff": 2, "font": {"size": 12}},
            "type": "log" if self.logarithmic else "linear",
            "range": np.log10(self.range).tolist() if self.logarithmic else list(self.range),
            "tickvals": list(self.ticks),
            "ticktext": self.tick_labels,
            "tickangle": 0,
            "ticks": "outside",
            "ticklen": 3,
            "tickcolor": MUTED,
            "ticklabeloverflow": "allow",
            "showgrid": False,
            "zeroline": False,
        }


@dataclass(frozen=True)
class Frame:
    """Axes with their `marks`. A square frame can be zoomed. `heading` tops the colour bar."""

    x: Axis
    y: Axis
    margin: Margin
    marks: Sequence[Mark] = ()
    square: bool = False
    heading: str = ""

    @property
    def axis_titles(self) -> tuple[str, str]:
        return self.x.title, self.y.title

    def figure(
        self, ground: Layer | None = None, action: Layer | None = None, name: str = ""
    ) -> Figure:
        """One Plotly figure: the ground, then the frame's own marks, then the action."""
        y_axis = self.y
        if ground and ground.y_ticks:
            y_axis = Axis(self.y.title, ground.extent.y, ground.y_ticks)
        x, y = self.x.layout(), y_axis.layout() | {"ticklabelstandoff": TICK_GAP - 4}
        for axis in (x, y):
            if self.square:  # Its ticks must follow a zoom.
                most = max(4, len(self.x.ticks))
                axis |= {"constrain": "domain", "tickmode": "auto", "nticks": most}
            else:
                axis["fixedrange"] = True
        corner = {"xref": "paper", "yref": "paper", "x": 1, "y": 1, "showarrow": False}
        offset = {"xanchor": "left", "yanchor": "bottom", "xshift": 8, "yshift": 6}
        layout = plain_layout() | {
            "xaxis": x,
            "yaxis": y | ({"scaleanchor": "x"} if self.square else {}),
            "margin": dict(zip("lrtb", self.margin, strict=False), autoexpand=False),
            "annotations": [{"text": self.heading, **corner, **offset}] if self.heading else [],
            # The browser places its layers by this, since zooming changes the axes' own ranges.
            "meta": {"x": x["range"], "y": y["range"]},
        }
        layers = {"ground": ground, "frame": Layer(self.marks), "action": action}
        data = [t for depth, layer in layers.items() if layer for t in layer.traces(depth + name)]
        return {"data": data, "layout": layout}

    def svg(self, *, with_y_ticks: bool = True) -> str:
        """The frame as the browser shows it until Plotly has loaded."""
        extent = Extent(self.x.range, self.y.range)
        across = extent.fractions([(tick, 0) for tick in self.x.ticks])[:, 0]
        below = "".join(
            f'<text x="{x:.2%}" y="100%" dy="1.5em" text-anchor="middle">{label}</text>'
            for x, label in zip(across, self.x.tick_labels, strict=True)
        )
        beside = y_tick_labels(self.y.ticks, extent) if with_y_ticks else ""
        return f'{Layer(self.marks, extent).svg()}<svg class="margin">{below}{beside}</svg>'


def plain_layout() -> dict[str, Any]:
    return {
        "font": {"family": FONT, "size": 11, "color": MUTED},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "hoverlabel": {"bgcolor": "white", "bordercolor": MUTED, "font": {"color": INK}},
        "showlegend": False,
        "uirevision": "keep the zoom",
    }


def output_plane(
    sample_class: int = 1,
    heading: str = "",
    pins: tuple[tuple[str, Point], ...] = (),
    *,
    crowded: bool = False,
) -> Frame:
    """The square of outputs with its border, target and named `pins`.

    With a `heading` it leaves room for a colour bar. A `crowded` target goes without its word.
    """
    t = target(sample_class)
    sides = ["hit", "miss"] if sample_class == 1 else ["miss", "hit"]
    tags = dict(zip(sides, [(-0.48, -0.82), (-0.76, -0.44)], strict=True))
    if not crowded:
        tags["target"] = (t[0] * (0.76 if heading else 0.6), t[1] * 0.93)
    marks = [
        Lines(np.array([(-1, -1), (1, 1)]), width=1.4, dash=(5, 4)),
        Labels(np.array([*tags.values()]), [*tags], bold=True),
        Star(t),
        *(Pin(name, np.array(point)) for name, point in pins),
    ]
    return square_frame("y₁", "y₂", marks, heading)


def square_frame(x: str, y: str, marks: Sequence[Mark], heading: str = "") -> Frame:
    if heading:
        return Frame(Axis(x), Axis(y), WITH_BAR, marks, square=True, heading=heading)
    return Frame(Axis(x, ticks=(-1, 0, 1)), Axis(y, ticks=(-1, 0, 1)), COMPACT, marks, square=True)


def chart(x: Axis, y: Axis) -> Frame:
    return Frame(x, y, CHART)
