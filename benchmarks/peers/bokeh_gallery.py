"""Seven panels on Bokeh's server. A slider replaces only the data that it changes."""

from typing import Any

from bokeh.io import curdoc
from bokeh.layouts import column, grid, row
from bokeh.models import ColumnDataSource

from benchmarks.peers.bokeh_panel import Panel, slider
from benchmarks.peers.picture import COST_LINE, INK, cost_view, sliders
from benchmarks.peers.race import PANEL_SIDE, PANELS, lineup, paths
from layouts.figures.palette import TRAIL
from layouts.pages.parts.descent import STEP


class Lane(Panel):
    def __init__(self, name: str) -> None:
        super().__init__(name, COST_LINE, PANEL_SIDE, bar=False)
        self.whole, self.travelled = ColumnDataSource(), ColumnDataSource()
        self.plot.line("xs", "ys", color=INK, line_dash="dotted", source=self.whole)
        self.plot.scatter("x", "y", color=TRAIL, size=12, source=self.travelled)
        self.plot.multi_line("xs", "ys", color=TRAIL, line_width=2.5, source=self.travelled)


def redraw(names: tuple[str, ...], *, contours: bool) -> None:
    values = {name: control.value for name, control in controls.items()}
    objectives = lineup(values)
    document.hold("combine")
    for name in names:
        lane, (whole, (xs, ys)) = lanes[name], paths(objectives[name], values)
        if contours:
            lane.show(cost_view(objectives[name], bar=False))
            lane.whole.data = {"xs": whole[0], "ys": whole[1]}
        lane.travelled.data = {"xs": [xs], "ys": [ys], "x": xs[-1:], "y": ys[-1:]}
    document.unhold()


document: Any = curdoc()
beta = sliders("cfm")["beta"]
controls = {
    "3.beta": slider("3.beta", beta.low, beta.high, beta.step or 1, beta.default),
    # The step's stops are uneven, so its track counts them.
    "step": slider("step", 0, len(STEP.stops) - 1, 1, 0),
}
lanes = {name: Lane(name) for name in PANELS}
controls["3.beta"].on_change("value", lambda attr, old, new: redraw(("panel-3",), contours=True))
controls["step"].on_change("value", lambda attr, old, new: redraw(PANELS, contours=False))
redraw(PANELS, contours=True)
plots = grid([lane.plot for lane in lanes.values()], ncols=4)
document.add_root(row(column(*controls.values()), plots))
