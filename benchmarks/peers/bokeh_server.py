"""Bokeh's server: the figures are built once, and a slider replaces only their data."""

from typing import Any

import numpy as np
from bokeh.io import curdoc
from bokeh.layouts import column, row
from bokeh.models import ColumnDataSource, FixedTicker, LinearColorMapper, Range1d
from bokeh.models.annotations import ColorBar
from bokeh.models.widgets import Slider
from bokeh.plotting import figure
from contourpy import contour_generator

from benchmarks.peers.picture import COST_LINE, FIELD_LINE, INK, SIDE, View, picture, sliders, tuned


class Panel:
    """One view. All its geometry is in one source, so that a tick costs one message for it."""

    def __init__(self, name: str, line: str) -> None:
        self.plot: Any = figure(
            name=name,
            frame_width=SIDE,
            frame_height=SIDE,
            x_range=Range1d(start=-1, end=1),
            y_range=Range1d(start=-1, end=1),
            min_border_right=90,
            toolbar_location="above",
        )
        self.plot.grid.visible = False
        self.source = ColumnDataSource()
        self.plot.multi_polygons(
            "xs", "ys", fill_color="colour", line_color=line, line_width=0.7, source=self.source
        )
        self.mapper, self.ticker = LinearColorMapper(low=0), FixedTicker()
        self.bar = ColorBar(color_mapper=self.mapper, ticker=self.ticker, width=10)
        self.plot.add_layout(self.bar, "right")

    def show(self, view: View, values: dict[str, float]) -> None:
        # Bokeh sends only the properties that differ, so an unchanged bar costs nothing.
        self.mapper.update(palette=list(view.colours), high=len(view.colours))
        self.ticker.ticks = list(view.ticks)
        self.bar.major_label_overrides = dict(view.ticks.items())
        self.source.data = stamped(bands(view), values)


def bands(view: View) -> dict[str, Any]:
    """Each band painted over the one before. Bokeh's own `contour` sends every line 3 times."""
    tracer = contour_generator(view.axis, view.axis, view.z, fill_type="OuterOffset")
    square = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    regions = [[[square]]]
    for level in range(1, len(view.colours)):
        traced: Any = tracer.filled(level, np.inf)
        regions.append([np.split(xy, ends[1:-1]) for xy, ends in zip(*traced, strict=True)])
    xs, ys = (
        [[[ring[:, i].astype("f4") for ring in polygon] for polygon in band] for band in regions]
        for i in (0, 1)
    )
    return {"xs": xs, "ys": ys, "colour": list(view.colours)}


def stamped(columns: dict[str, Any], values: dict[str, float]) -> dict[str, Any]:
    """Add columns that tell the benchmark which values the data show."""
    rows = len(columns["xs"])
    return columns | {name: np.full(rows, float(value)) for name, value in values.items()}


def redraw(moved: str | None) -> None:
    values = {name: control.value for name, control in controls.items()}
    cost, strength, strokes = picture(tuned(key, values, moved))
    xs, ys = strokes.reshape(-1, 2).T.astype("f4")
    document.hold("combine")
    cost_panel.show(cost, values)
    field_panel.show(strength, values)
    arrows.data = stamped({"xs": [xs], "ys": [ys]}, values)
    document.unhold()


def follow(name: str, control: Slider) -> None:
    control.on_change("value", lambda attr, old, new: redraw(name))


document: Any = curdoc()
key = document.session_context.request.arguments.get("objective", [b"mse"])[0].decode()
controls = {
    name: Slider(
        title=p.symbol,
        start=p.low,
        end=p.high,
        step=p.step or 1,
        value=p.default,
        width=300,
        html_attributes={"data-slider": name},
    )
    for name, p in sliders(key).items()
}
cost_panel, field_panel = Panel("cost", COST_LINE), Panel("field", FIELD_LINE)
arrows = ColumnDataSource()
field_panel.plot.multi_line("xs", "ys", color=INK, line_width=1.2, source=arrows)
for name, control in controls.items():
    follow(name, control)
redraw(None)
document.add_root(column(*controls.values(), row(cost_panel.plot, field_panel.plot)))
