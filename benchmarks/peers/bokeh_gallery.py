"""Seven panels on Bokeh's server. A slider replaces only the data that it changes."""

from typing import Any

from bokeh.io import curdoc
from bokeh.layouts import column, grid, row
from bokeh.models import ColumnDataSource
from bokeh.models.widgets import Button, Slider

from benchmarks.peers.bokeh_panel import Panel, stamped
from benchmarks.peers.picture import COST_LINE, INK, cost_view
from benchmarks.peers.race import PANEL_SIDE, lineup, paths
from benchmarks.shots import GALLERY_SLIDERS, PANELS
from layouts.figures.palette import TRAIL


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
            lane.show(cost_view(objectives[name], bar=False), values)
            lane.whole.data = {"xs": whole[0], "ys": whole[1]}
        lane.travelled.data = stamped({"xs": [xs], "ys": [ys], "x": xs[-1:], "y": ys[-1:]}, values)
    document.unhold()


def advance() -> None:
    step = controls["step"]
    step.value = min(step.value + 1, step.end)


document: Any = curdoc()
controls = {
    name: Slider(
        title=name,
        start=track.low,
        end=track.high,
        step=track.step,
        value=track.default,
        width=250,
        html_attributes={"data-slider": name},
    )
    for name, track in GALLERY_SLIDERS.items()
}
lanes = {name: Lane(name) for name in PANELS}
controls["3.beta"].on_change("value", lambda attr, old, new: redraw(("panel-3",), contours=True))
controls["step"].on_change("value", lambda attr, old, new: redraw(PANELS, contours=False))
play = Button(label="Play")
play.on_click(lambda: document.add_periodic_callback(advance, 1000 / 60))
redraw(PANELS, contours=True)
plots = grid([lane.plot for lane in lanes.values()], ncols=4)
document.add_root(row(column(play, *controls.values()), plots))
