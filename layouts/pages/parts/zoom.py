"""Zooming into a plot. The window is a setting, so a link keeps it and sweeps are drawn for it."""

from dataclasses import dataclass, replace
from typing import Any

from layouts.engine.call import Call, call
from layouts.engine.link import Link
from layouts.engine.plot import Extent, Plot
from layouts.engine.settings import Numbers
from layouts.figures.axes import zoomed
from objectives.errors import InputError


@dataclass(frozen=True)
class Window(Numbers):
    def parse(self, text: str) -> tuple[float, ...]:
        edges = super().parse(text)
        if edges and not all(
            1e-6 <= size <= 1e4 for size in (edges[1] - edges[0], edges[3] - edges[2])
        ):
            raise InputError("must be left:right:bottom:top, and at least 1e-6 across")
        return edges


def zoomable(link: Link, owner: str | int, plot: Plot) -> Plot:
    """`plot` in the window of the setting "<owner>.zoom", if it has one."""
    setting = Window(f"{owner}.zoom", "The zoom", width=4, most=1)
    frame: Call[Any] = plot.frame
    if edges := link.take(setting):
        left, right, bottom, top = edges
        frame = call(zoomed, frame, Extent((left, right), (bottom, top)))
    return replace(plot, frame=frame, zoom=setting.key)
