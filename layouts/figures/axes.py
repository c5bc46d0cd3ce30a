"""A plot's frame: its axes, and the landmarks that belong to them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from layouts.engine.call import Call, call
from layouts.engine.formatting import literal, number
from layouts.engine.plot import Extent, Margin, Span, Trace
from layouts.figures.layer import Layer, Mark
from layouts.figures.levels import round_ticks
from layouts.figures.marks import Labels, Lines, Star, joined
from layouts.figures.palette import FONT, GUIDE, INK, MUTED
from layouts.figures.series import Series
from objectives.analysis.plane import Plane
from objectives.base import Array

WITH_BAR = Margin(50, 76, 24, 38)
COMPACT = Margin(40, 10, 10, 34)
CHART = Margin(58, 14, 12, 40, shape=0.5)
TALL = CHART._replace(left=74, shape=0.66)
SQUARISH = CHART._replace(left=74, shape=1.15)
# This many pixels between the y axis and its numbers leave room for a pin on the edge.
TICK_GAP = 10


@dataclass(frozen=True)
class Axis:
    """`labels` replace the ticks' numbers. `suffix` follows the title in the picture only."""

    title: str
    range: Span = (-1, 1)
    ticks: Sequence[float] = (-1, -0.5, 0, 0.5, 1)
    labels: Sequence[str] = ()
    suffix: str = ""
    logarithmic: bool = False

    @property
    def tick_labels(self) -> list[str]:
        labels = self.labels or [number(tick, 10) for tick in self.ticks]
        return [literal(label) for label in labels]

    @property
    def shown_title(self) -> str:
        return literal(self.title + self.suffix)

    def within(self, span: Span, most: int = 6) -> "Axis":
        """This axis over another range, with round ticks."""
        ticks = [tick for tick in round_ticks(np.array(span), most) if span[0] <= tick <= span[1]]
        return replace(self, range=span, ticks=ticks, labels=())

    def layout(self) -> dict[str, Any]:
        return {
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
class Axes:
    """`heading` stands above the colour bar. `grid` draws a line across at each y tick."""

    x: Axis
    y: Axis
    margin: Margin = CHART
    marks: Sequence[Mark] = ()
    heading: str = ""
    grid: bool = False

    @property
    def extent(self) -> Extent:
        return Extent(self.x.range, self.y.range, self.x.logarithmic)

    @property
    def axis_titles(self) -> tuple[str, str]:
        return self.x.title, self.y.title

    def traces(self) -> list[Trace]:
        return self._layer.traces()

    def series(self) -> list[Series]:
        return self._layer.series()

    def layout(self) -> dict[str, Any]:
        # Plotly moves an axis's own title to suit the ticks. An annotation stays where it is put,
        # so the SVG can match it.
        on_paper = {"xref": "paper", "yref": "paper", "showarrow": False, "font": {"size": 12}}
        annotations = [
            on_paper
            | {"name": name, "text": text, "x": x, "y": 1 - y, "xshift": dx, "yshift": -dy}
            | {"xanchor": "center", "yanchor": "middle", "textangle": angle}
            for name, (text, x, y, dx, dy, angle) in self._titles.items()
        ]
        ratio = float(np.ptp(self.x.range) / np.ptp(self.y.range))
        square = {"scaleanchor": "x", "scaleratio": ratio} if self.margin.shape == 1 else {}
        return plain_layout() | {
            "xaxis": self.x.layout(),
            "yaxis": self.y.layout() | square | {"ticklabelstandoff": TICK_GAP - 6},
            "margin": dict(zip("lrtb", self.margin, strict=False), autoexpand=False),
            "annotations": annotations,
        }

    def svg(self, extent: Extent) -> str:
        left, bottom = extent.x[0], extent.y[0]
        across = extent.fractions([(tick, bottom) for tick in self.x.ticks])[:, 0]
        down = extent.fractions([(left, tick) for tick in self.y.ticks])[:, 1]
        below = (
            f'<rect x="{x:.2%}" y="100%" width="1" height="3"/>'
            f'<text x="{x:.2%}" y="100%" dy="15">{label}</text>'
            for x, label in zip(across, self.x.tick_labels, strict=True)
        )
        beside = (
            f'<rect x="-4" y="{y:.2%}" width="3" height="1"/>'
            f'<text x="-{TICK_GAP}" y="{y:.2%}" dy=".35em" text-anchor="end">{label}</text>'
            for y, label in zip(down, self.y.tick_labels, strict=True)
        )
        titles = (
            f'<svg x="{x:.0%}" y="{y:.0%}"><text font-size="12" dy=".35em" '
            f'transform="translate({dx} {dy}) rotate({angle})">{text}</text></svg>'
            for text, x, y, dx, dy, angle in self._titles.values()
        )
        words = "".join([*below, *beside, *titles])
        return f'{self._layer.svg(extent)}<svg class="overlay axes">{words}</svg>'

    @property
    def _layer(self) -> Layer:
        lines = [np.array([(x, y) for x in self.x.range]) for y in self.y.ticks]
        return Layer([Lines(joined(lines), GUIDE, 1), *self.marks] if self.grid else self.marks)

    @property
    def _titles(self) -> dict[str, tuple[str, float, float, int, int, int]]:
        """Each text with its middle, as shares of the plot plus pixels, and with its angle."""
        return {
            "xaxis": (self.x.shown_title, 0.5, 1, 0, self.margin.bottom - 9, 0),
            "yaxis": (self.y.shown_title, 0, 0.5, 8 - self.margin.left, 0, -90),
            **({"heading": (self.heading, 1, 0, 30, -15, 0)} if self.heading else {}),
        }


def plain_layout() -> dict[str, Any]:
    return {
        "font": {"family": FONT, "size": 11, "color": MUTED},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "hoverlabel": {"bgcolor": "white", "bordercolor": MUTED, "font": {"color": INK}},
        "showlegend": False,
    }


def zoomed(axes: Call[Axes], window: Extent) -> Axes:
    whole = axes()
    most = len(whole.x.ticks)
    return replace(whole, x=whole.x.within(window.x, most), y=whole.y.within(window.y, most))


def letter(plane: Plane) -> str:
    """The letter of the plane's coordinates."""
    if plane.in_logits:
        return "z"
    return "y" if plane.head == "tanh" else "p"


def output_plane(plane: Plane, heading: str = "", *, crowded: bool = False) -> Axes:
    """The plane's axes with its borders and target.

    With a `heading` it leaves room for a colour bar. A `crowded` target goes without its word.
    """
    if plane.window:
        return zoomed(
            call(output_plane, plane.whole, heading, crowded=crowded), Extent(*plane.window)
        )
    places, words = landmarks(plane, roomy=bool(heading))
    count = len(words) - (crowded or (plane.is_triangle and not heading))
    marks = [
        Lines(joined(list(plane.borders)), width=1.4, dash=(5, 4)),
        Labels(places[:count], words[:count], bold=True),
        Star(plane.target_point),
    ]
    across, up = plane.view
    titles = ("p₁ − p₂", "p₃") if plane.is_triangle else [letter(plane) + k for k in "₁₂"]
    # A small plot has no room for a tick as wide as 0.5 beside its title.
    x_ticks, y_ticks = (
        np.linspace(low, high, 5 if heading else 2 if low == 0 else 3).tolist()
        for low, high in (across, (0, 1) if plane.is_triangle else up)
    )
    x, y = Axis(titles[0], across, x_ticks), Axis(titles[1], up, y_ticks)
    return Axes(x, y, WITH_BAR if heading else COMPACT, marks, heading)


def landmarks(plane: Plane, *, roomy: bool) -> tuple[Array, list[str]]:
    """The place and the word for each class's region, and last for the target."""
    t = plane.target
    words = ["hit" if wanted > 0 else "miss" for wanted in t]
    if plane.is_triangle:
        named = [f"{k}: {word}" for k, word in enumerate(words, 1)] if roomy else words
        places = [(0.33, 0.15), (-0.33, 0.15), (0.03, 0.56), (t[0] * 0.78, 0.07)]
        return np.array(places), [*named, "target"]
    inward = (0.76 if roomy else 0.6) - 0.1 * plane.in_logits
    places = [(-0.48, -0.82), (-0.76, -0.44), (t[0] * inward, t[1] * 0.93)]
    return plane.in_view(places), [*words, "to target" if plane.in_logits else "target"]
