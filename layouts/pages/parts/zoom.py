"""Zooming into a plot. The window is a setting, so a link keeps it and sweeps are drawn for it."""

from dataclasses import dataclass, replace
from typing import Any

from layouts.engine.call import Call, call
from layouts.engine.link import Link
from layouts.engine.plot import Extent, Plot
from layouts.engine.settings import Numbers
from layouts.figures.axes import zoomed
from objectives.analysis.plane import Box, Plane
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


def key(owner: str | int) -> str:
    return f"{owner}.zoom"


def take_window(link: Link, owner: str | int) -> Box | None:
    edges = link.take(Window(key(owner), "The zoom", width=4, most=1))
    return ((edges[0], edges[1]), (edges[2], edges[3])) if edges else None


def take_view(link: Link, owner: str | int, plane: Plane) -> Plane:
    """The part of `plane` that the owner's plot shows, which is then drawn afresh in detail."""
    return replace(plane, window=take_window(link, owner))


def zoomable(link: Link, owner: str | int, plot: Plot) -> Plot:
    """`plot`, merely magnified to the window of the setting "<owner>.zoom" if it has one."""
    frame: Call[Any] = plot.frame
    if window := take_window(link, owner):
        frame = call(zoomed, frame, Extent(*window))
    return replace(plot, frame=frame, zoom=key(owner))
