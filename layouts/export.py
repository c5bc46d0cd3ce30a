"""A plot, out of the page: as a figure for slides or a notebook, as numbers, or as Python."""

from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import plotly.graph_objects as go

from layouts.engine.link import Upload, is_private
from layouts.engine.messages import ExportRequest
from layouts.engine.plot import Plot
from layouts.engine.view import View
from layouts.figures.layer import Layer
from layouts.figures.marks import Pinned
from layouts.figures.palette import INK
from layouts.figures.series import spreadsheet
from layouts.pages import site
from layouts.pages.site import PAGES
from objectives.errors import InputError

_WIDTH, _TITLE, _LEGEND = 560, 40, 190


def export(request: ExportRequest) -> dict[str, Any]:
    """One plot of the browser's view, in the form that it asks for."""
    view = site.requested(request)
    plot = _plot_in(view, request.plot)
    if request.kind == "figure":
        return for_slides(plot)
    if request.kind == "csv":
        layers = [*(layer() for layer in plot.layers.values()), _pins(plot)]
        series = [each for layer in layers for each in layer.series()]
        return {"text": spreadsheet(*plot.axes.axis_titles, series)}
    return {"text": _python(view, request.plot)}


def figure(
    link: str, plot: str, table: str | Path | None = None, settings: Mapping[str, str] = {}
) -> Any:
    """The Plotly figure called `plot` in the view that `link` opens. It needs no server.

    A view of your own data also needs the `table` file, and any `settings` that links leave out.
    """
    address, _, query = link.partition("?")
    upload = Upload.of(Path(table).read_bytes()) if table else None
    view = site.opened(_page_path(address), query, upload, settings)
    if view.link.lacks_upload:
        raise InputError("A link never carries a table. Pass its file as `table`.")
    if view.link.notices or view.scene.waiting_for:
        raise InputError(" ".join(view.link.notices) or view.scene.waiting_for)
    return go.Figure(for_slides(_plot_in(view, plot)))


def _plot_in(view: View, name: str) -> Plot:
    if name not in view.scene.plots:
        raise InputError(f"this view has no plot {name!r}; it has: {', '.join(view.scene.plots)}")
    return view.scene.plots[name]


def _pins(plot: Plot) -> Layer:
    return Layer([Pinned(pin) for pin in plot.pins if pin.letter])


def _page_path(address: str) -> str:
    """The page at an address, which may start with a host and a server's prefix."""
    path = urlsplit(address).path.casefold()
    _, lessons, name = f"/{path}".rstrip("/").rpartition("/lessons/")
    if lessons and f"lessons/{name}" not in PAGES:
        raise InputError(f"there is no lesson {name!r}; set ATLAS_LESSONS to the folder it is in")
    if lessons:
        return f"lessons/{name}"
    last = name.rpartition("/")[2]
    # A prefix alone, as in /atlas/, leads to Explore.
    return "" if path.endswith("/") and last not in PAGES else last


def for_slides(plot: Plot) -> dict[str, Any]:
    """The figure on white, with a title, a legend and a size of its own."""
    layout = plot.axes.layout()
    # A notebook's user expects to find the axes' titles on the axes.
    notes = {note["name"]: note for note in layout.pop("annotations", [])}
    for axis in notes.keys() & {"xaxis", "yaxis"}:
        layout[axis]["title"] = {"text": notes.pop(axis)["text"], "standoff": 4}
    left, right, top, bottom, shape = plot.axes.margin
    data = [
        {"showlegend": "name" in trace} | trace for trace in [*plot.traces(), *_pins(plot).traces()]
    ]
    legend = any(trace["showlegend"] for trace in data)
    margin = {
        "l": left + 14,
        "r": right + (_LEGEND if legend else 14),
        "t": top + _TITLE,
        "b": bottom + 10,
    }
    width = _WIDTH - left - right
    if "scene" in layout:  # A surface's axes lie inside its area.
        width, margin = _WIDTH + 100, {"l": 0, "r": 0, "t": _TITLE, "b": 0}
        shape = 0.85
    title = {
        "text": escape(plot.title, quote=False),
        "x": 0.02,
        "y": 1,
        "yanchor": "top",
        "pad": {"t": 14},
    }
    layout |= {
        "annotations": [*notes.values()],
        "title": title | {"font": {"size": min(16, 950 // max(len(plot.title), 1)), "color": INK}},
        "margin": margin | {"autoexpand": False},
        "width": width + margin["l"] + margin["r"],
        "height": round(width * shape) + margin["t"] + margin["b"],
        "paper_bgcolor": "white",
        "showlegend": legend,
        "legend": {"x": 1 + right / width},
        "template": {"layout": {}},
    }
    return {"data": data, "layout": layout}


def _python(view: View, plot: str) -> str:
    arguments = [repr(f"/{view.page.path}?{view.link.query}".removesuffix("?")), repr(plot)]
    if view.link.texts.get("data") == "table":
        columns = {key: text for key, text in view.link.chosen.items() if is_private(key)}
        arguments.append('table="your-table.csv"')
        if columns:
            arguments.append(f"settings={columns!r}")
    return (
        "# First install Loss Atlas: run `pip install .` in its folder.\n"
        "from layouts.export import figure\n\n"
        f"view = figure({', '.join(arguments)})\n"
        "view.show()\n"
    )
