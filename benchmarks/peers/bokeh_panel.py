"""Filled contours in Bokeh."""

from typing import Any

import numpy as np
from bokeh.models import ColumnDataSource, FixedTicker, LinearColorMapper, Range1d
from bokeh.models.annotations import ColorBar
from bokeh.models.widgets import Slider
from bokeh.plotting import figure
from contourpy import contour_generator

from benchmarks.peers.picture import SIDE, View


class Panel:
    """One view. All its geometry is in one source, so that a tick costs one message for it."""

    def __init__(self, name: str, line: str, side: int = SIDE, *, bar: bool = True) -> None:
        self.plot: Any = figure(
            name=name,
            frame_width=side,
            frame_height=side,
            x_range=Range1d(start=-1, end=1),
            y_range=Range1d(start=-1, end=1),
            min_border_right=90 if bar else 10,
            toolbar_location="above" if bar else None,
        )
        self.plot.grid.visible = False
        self.source = ColumnDataSource()
        self.plot.multi_polygons(
            "xs", "ys", fill_color="colour", line_color=line, line_width=0.7, source=self.source
        )
        self.mapper, self.ticker = LinearColorMapper(low=0), FixedTicker()
        self.bar = ColorBar(color_mapper=self.mapper, ticker=self.ticker, width=10)
        if bar:
            self.plot.add_layout(self.bar, "right")

    def show(self, view: View) -> None:
        # Bokeh sends only the properties that differ, so an unchanged bar costs nothing.
        self.mapper.update(palette=list(view.colours), high=len(view.colours))
        self.ticker.ticks = list(view.ticks)
        self.bar.major_label_overrides = dict(view.ticks.items())
        self.source.data = bands(view)


def slider(key: str, low: float, high: float, step: float, value: float) -> Slider:
    stops = round((high - low) / step) + 1
    marks = {"data-slider": key, "data-stops": str(stops)}
    return Slider(
        title=key, start=low, end=high, step=step, value=value, width=300, html_attributes=marks
    )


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
