"""The places on a page that hold a scene's read-outs and plots."""

import htpy as h
from htpy import Node
from markupsafe import Markup

from layouts.components.controls import button
from layouts.components.rendering import Rendering, component
from layouts.engine.plot import Extent, Pin
from layouts.engine.scene import Slot


@component
def text(page: Rendering, name: str, style: str = "") -> Node:
    contents = page.view.scene.contents.get(Slot("text", name))
    return contents and h.div(class_=style, data_text=name)[Markup(contents())]


@component
def plot(page: Rendering, name: str) -> Node:
    """Plotly draws in the graph. The layers stand in for it before it arrives, and in a drag."""
    scene = page.view.scene
    shown = scene.plots[name]
    *sides, shape = shown.axes.margin
    margins = zip(("left", "right", "top", "bottom"), sides, strict=True)
    layers = [
        h.div(".layer", {f"data-{depth}": name}, id=f"{depth}-{name}")[
            page.with_svg and Markup(scene.contents[Slot(depth, name)]())
        ]
        for depth in shown.layers
    ]
    pins = [_pin(pin, shown.axes.extent, page.saved) for pin in shown.pins]
    zoomed = shown.zoom and page.view.link.texts[shown.zoom]
    return h.div(
        ".plot",
        id=f"plot-{name}",
        role="figure",
        aria_label=shown.title,
        style=f"--shape: {shape}; " + "; ".join(f"--{side}: {size}px" for side, size in margins),
        data_plot=name,
        data_svg=page.with_svg,
        data_clickable=shown.clickable and not page.saved,
        data_zoom=shown.zoom or None,
    )[
        h.div(".stage")[
            h.div(".graph"), h.div(".layers", aria_hidden="true")[layers], h.div(".area")[pins]
        ],
        zoomed and button("Zoom out", shown.zoom, style=".button.zoom-out"),
        h.p(".unseen")[shown.summary()],
    ]


def _pin(pin: Pin, extent: Extent, fixed: bool) -> Node:
    across, down = extent.fractions(pin.point)
    tooltip = pin.tooltip()
    return h.button(
        ".pin" if pin.letter else ".handle",
        style=f"left: {across:.3%}; top: {down:.3%}",
        hidden=not extent.holds(pin.point),
        aria_label=f"{pin.name}: drag it, or use the arrow keys",
        inert=fixed,
        data_pin=pin.key,
    )[pin.letter, tooltip and h.span(".tooltip")[tooltip]]


def figure(name: str, heading: Node, *tools: Node, caption: Node = "") -> Node:
    """A plot with a heading, and under it `caption`, or else the scene's text "<name>-caption"."""
    below = h.p[caption] if caption else text(f"{name}-caption")
    return h.section(".view")[h.header[h.h2[heading], tools], plot(name), h.div(".caption")[below]]
