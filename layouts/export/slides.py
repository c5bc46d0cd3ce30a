"""Plots as Plotly figures that stand alone: on white, with a title, a legend and a size."""

import math
import textwrap
import unicodedata
from collections.abc import Sequence
from html import unescape
from typing import Any

from layouts.engine.formatting import literal
from layouts.engine.plot import Plot, Trace
from layouts.figures.layer import Layer
from layouts.figures.marks import Pinned
from layouts.figures.palette import INK

# These are pixels.
_WIDTH, _PANEL, _TITLE = 560, 250, 40
_LEGEND_SAMPLE, _LEGEND_LETTER, _LEGEND_LINE = 64, 7, 20
_LETTERS_IN_A_LINE = 32
_MOST_PANELS_IN_A_ROW = 4


def pins(plot: Plot) -> Layer:
    return Layer([Pinned(pin) for pin in plot.pins if pin.letter])


def for_slides(plot: Plot) -> dict[str, Any]:
    layout = _layout(plot)
    left, right, top, bottom, shape = plot.axes.margin
    data: list[Trace] = [{"showlegend": "name" in trace} | trace for trace in _traces(plot)]
    data = [t | {"name": _wrapped(t["name"])} if t["showlegend"] else t for t in data]
    lines = [line for t in data if t["showlegend"] for line in t["name"].split("<br>")]
    legend_width = max((_LEGEND_SAMPLE + _text_width(line) for line in lines), default=0)
    margin = {"l": left + 14, "r": right + 14 + legend_width, "t": top + _TITLE, "b": bottom + 10}
    width = _WIDTH - left - right
    if "scene" in layout:  # A surface's axes lie inside its area.
        width, right, shape = _WIDTH + 100, 0, 0.85
        margin = {"l": 0, "r": legend_width, "t": _TITLE, "b": 0}
    height = round(width * shape)
    # Plotly would give a legend that is taller than the axes a scroll bar.
    legend_height = _LEGEND_LINE * (len(lines) + 1)
    margin["b"] = max(margin["b"], legend_height - height)
    title = {"text": literal(plot.title), "x": 0.02, "y": 1, "yanchor": "top"}
    layout |= _sheet(width, height, margin) | {
        "title": title | {"pad": {"t": 14}, "font": _title_font(plot.title, 16, _WIDTH)},
        "showlegend": bool(lines),
        "legend": {"x": 1 + right / width, "maxheight": max(legend_height, height)},
    }
    return {"data": data, "layout": layout}


def side_by_side(plots: Sequence[Plot]) -> dict[str, Any]:
    """Panels of one shape in a grid, each under its own title."""
    rows = math.ceil(len(plots) / _MOST_PANELS_IN_A_ROW)
    columns = math.ceil(len(plots) / rows)
    left, right, top, bottom, shape = plots[0].axes.margin
    margin = {"l": left + 14, "r": right + 14, "t": top + _TITLE, "b": bottom + 10}
    panel_height = round(_PANEL * shape)
    across, down = _PANEL + margin["l"] + margin["r"], panel_height + margin["t"] + margin["b"]
    width, height = (columns - 1) * across + _PANEL, (rows - 1) * down + panel_height
    data: list[Trace] = []
    layout, notes = _layout(plots[0]), []
    for i, plot in enumerate(plots):
        own, number = _layout(plot), str(i + 1) if i else ""
        x, y = f"x{number}", f"y{number}"
        row, column = divmod(i, columns)
        start, end = column * across, height - row * down
        x_domain = [start / width, (start + _PANEL) / width]
        y_domain = [(end - panel_height) / height, end / height]
        layout[f"xaxis{number}"] = own["xaxis"] | {"anchor": y, "domain": x_domain}
        layout[f"yaxis{number}"] = own["yaxis"] | {"anchor": x, "domain": y_domain}
        if "scaleanchor" in own["yaxis"]:
            layout[f"yaxis{number}"]["scaleanchor"] = x
        data += [trace | {"xaxis": x, "yaxis": y} for trace in _traces(plot)]
        title = {"text": literal(plot.title), "showarrow": False}
        title |= {"x": 0.5, "y": 1, "yanchor": "bottom", "yshift": top}
        title["font"] = _title_font(plot.title, 14, across)
        on_panel = {"xref": f"{x} domain", "yref": f"{y} domain"}
        notes += [note | on_panel for note in [*own["annotations"], title]]
    return {"data": data, "layout": layout | _sheet(width, height, margin) | {"annotations": notes}}


def _traces(plot: Plot) -> list[Trace]:
    return [*plot.traces(), *pins(plot).traces()]


def _layout(plot: Plot) -> dict[str, Any]:
    """A notebook's user expects to find the axes' titles on the axes."""
    layout = plot.axes.layout()
    notes = []
    for note in layout.get("annotations", []):
        if (axis := note.get("name")) in ("xaxis", "yaxis"):
            layout[axis]["title"] = {"text": note["text"], "standoff": 4}
        else:
            notes.append(note)
    return layout | {"annotations": notes}


def _sheet(width: int, height: int, margin: dict[str, int]) -> dict[str, Any]:
    return {
        "margin": margin | {"autoexpand": False},
        "width": width + margin["l"] + margin["r"],
        "height": height + margin["t"] + margin["b"],
        "paper_bgcolor": "white",
        "template": {"layout": {}},
    }


def _title_font(title: str, largest: int, room: int) -> dict[str, Any]:
    return {"size": max(1, min(largest, int(1.7 * room / max(len(title), 1)))), "color": INK}


def _wrapped(name: str) -> str:
    lines = textwrap.wrap(unescape(name), _LETTERS_IN_A_LINE)
    return "<br>".join(literal(line) for line in lines)


def _text_width(line: str) -> int:
    """An upper bound, since the reader's font is unknown. Capitals and the like count double."""
    return _LEGEND_LETTER * sum(
        2 if c.isupper() or c in "mw@%^+=<>~#&−" or unicodedata.east_asian_width(c) != "Na" else 1
        for c in unescape(line)
    )
