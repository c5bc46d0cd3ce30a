"""A plot, out of the page: as a figure for slides or a notebook, as numbers, or as Python."""

from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

import plotly.graph_objects as go

from layouts import upload
from layouts.figures.layer import Figure
from layouts.figures.palette import INK
from layouts.figures.series import spreadsheet
from layouts.link import Link, Upload
from layouts.messages import Name, ViewMessage
from layouts.moment import Moment, opened
from layouts.scene import Plot
from layouts.site import PAGES

_WIDTH, _TITLE, _LEGEND = 560, 40, 190


class ExportRequest(ViewMessage):
    plot: Name
    kind: Literal["figure", "csv", "python"]


def export(request: ExportRequest) -> dict[str, Any]:
    """One plot of the browser's view, in the form that it asks for."""
    table = upload.decoded(request.table) if request.table else None
    moment = Moment(PAGES[request.page], Link(request.values, table=table))
    plot = moment.scene.plots[request.plot]
    if request.kind == "figure":
        return for_slides(plot)
    if request.kind == "csv":
        return {"text": spreadsheet(*plot.frame().axis_titles, plot.series())}
    return {"text": _python(moment, request.plot)}


def figure(
    link: str, plot: str, table: str | Path | None = None, settings: Mapping[str, str] = {}
) -> Any:
    """The Plotly figure called `plot` in the view that `link` opens. It needs no server.

    A view of your own data also needs the `table` file, and any `settings` that links leave out.
    """
    address, _, query = link.partition("?")
    content = Upload.of(Path(table).read_bytes()) if table else None
    moment = opened(_page_path(address), query, content, settings)
    if moment.link.notices:
        raise ValueError(" ".join(moment.link.notices))
    scene = moment.scene
    if scene.waiting_for:
        raise ValueError(scene.waiting_for)
    if plot not in scene.plots:
        raise ValueError(f"this view has no plot {plot!r}; it has: {', '.join(scene.plots)}")
    return go.Figure(for_slides(scene.plots[plot]))


def _page_path(address: str) -> str:
    """The page at an address, which may start with a host and a server's prefix."""
    path = urlsplit(address).path.casefold()
    _, lessons, name = f"/{path}".rstrip("/").rpartition("/lessons/")
    if lessons and f"lessons/{name}" not in PAGES:
        raise ValueError(f"there is no lesson {name!r}; set ATLAS_LESSONS to the folder it is in")
    if lessons:
        return f"lessons/{name}"
    last = name.rpartition("/")[2]
    # A prefix alone, as in /atlas/, leads to Explore.
    return "" if path.endswith("/") and last not in PAGES else last


def for_slides(plot: Plot) -> Figure:
    """The figure on white, with a title, a legend and a size of its own."""
    drawn = plot.figure()
    unlisted = ("target", "A", "B", "Start")  # These are labelled where they stand.
    left, right, top, bottom, shape = plot.margin
    data = [
        trace | {"showlegend": "name" in trace and trace["name"] not in unlisted}
        for trace in drawn["data"]
        if "name" in trace or "meta" not in trace  # The rest are handles, there only to be dragged.
    ]
    legend = any(trace["showlegend"] for trace in data)
    margin = {
        "l": left + 14,
        "r": right + (_LEGEND if legend else 14),
        "t": top + _TITLE,
        "b": bottom + 10,
    }
    width = _WIDTH - left - right
    if "scene" in drawn["layout"]:  # A surface's axes lie inside its area.
        width, margin = _WIDTH + 100, {"l": 0, "r": 0, "t": _TITLE, "b": 0}
        shape = 0.85
    title = {
        "text": escape(plot.title, quote=False),
        "x": 0.02,
        "y": 1,
        "yanchor": "top",
        "pad": {"t": 14},
    }
    layout = drawn["layout"] | {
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


def _python(moment: Moment, plot: str) -> str:
    arguments = [repr(f"/{moment.page.path}?{moment.link.query}".removesuffix("?")), repr(plot)]
    if moment.link.texts.get("data") == upload.KEY:
        columns = {key: text for key, text in moment.link.chosen.items() if key.startswith("_")}
        arguments.append('table="your-table.csv"')
        if columns:
            arguments.append(f"settings={columns!r}")
    return (
        "# First install Loss Atlas: run `pip install .` in its folder.\n"
        "from layouts.export import figure\n\n"
        f"view = figure({', '.join(arguments)})\n"
        "view.show()\n"
    )
