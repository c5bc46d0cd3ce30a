"""Bokeh's server: the figures are built once, and a slider replaces only their data."""

from typing import Any

from bokeh.io import curdoc
from bokeh.layouts import column, row
from bokeh.models import ColumnDataSource
from bokeh.models.widgets import Slider

from benchmarks.peers.bokeh_panel import Panel, slider
from benchmarks.peers.picture import COST_LINE, FIELD_LINE, INK, picture, sliders, tuned


def redraw(moved: str | None) -> None:
    values = {name: control.value for name, control in controls.items()}
    cost, strength, strokes = picture(tuned(key, values, moved))
    xs, ys = strokes.reshape(-1, 2).T.astype("f4")
    document.hold("combine")
    cost_panel.show(cost)
    field_panel.show(strength)
    arrows.data = {"xs": [xs], "ys": [ys]}
    document.unhold()


def follow(name: str, control: Slider) -> None:
    control.on_change("value", lambda attr, old, new: redraw(name))


document: Any = curdoc()
key = document.session_context.request.arguments.get("objective", [b"mse"])[0].decode()
controls = {
    name: slider(name, p.low, p.high, p.step or 1, p.default) for name, p in sliders(key).items()
}
cost_panel, field_panel = Panel("contour", COST_LINE), Panel("field", FIELD_LINE)
arrows = ColumnDataSource()
field_panel.plot.multi_line("xs", "ys", color=INK, line_width=1.2, source=arrows)
for name, control in controls.items():
    follow(name, control)
redraw(None)
document.add_root(column(*controls.values(), row(cost_panel.plot, field_panel.plot)))
