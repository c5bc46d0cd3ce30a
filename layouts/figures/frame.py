"""What holds still in a plot: its axes and the landmarks of the output plane."""

from typing import Any

from layouts.figures.layer import Figure, Trace
from layouts.figures.palette import FONT, INK, MUTED
from objectives.analysis.plane import target

Point = tuple[float, float]

MARGIN = {"l": 42, "r": 76, "t": 24, "b": 38}


def axis(title: str, **options: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "standoff": 2, "font": {"size": 13}},
        "showgrid": False,
        "zeroline": False,
        "ticks": "outside",
        "ticklen": 3,
        "tickcolor": MUTED,
        "ticklabeloverflow": "allow",
        **options,
    }


def layout(x: dict[str, Any], y: dict[str, Any], **options: Any) -> dict[str, Any]:
    return {
        "xaxis": x,
        "yaxis": y,
        "margin": MARGIN | {"autoexpand": False},
        "font": {"family": FONT, "size": 11, "color": MUTED},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "hoverlabel": {"bgcolor": "white", "bordercolor": MUTED, "font": {"color": INK}},
        # The browser places its layers by this, since zooming changes the axes' own ranges.
        "meta": {"x": x["range"], "y": y["range"]},
        "showlegend": False,
        "uirevision": "keep the zoom",
        **options,
    }


def output_plane(
    sample_class: int, quantity: str, pins: tuple[tuple[str, Point], ...] = ()
) -> Figure:
    """The square of outputs with its border, target and named `pins`. `quantity` heads the bar."""
    t1, t2 = target(sample_class).tolist()
    below, above = ("hit", "miss") if sample_class == 1 else ("miss", "hit")
    border = {"mode": "lines", "line": {"color": INK, "width": 1.4, "dash": "5px,4px"}}
    star = {"symbol": "star", "size": 17, "color": "white", "line": {"color": INK, "width": 1.4}}
    data = [
        {"type": "scatter", "x": [-1, 1], "y": [-1, 1], "hoverinfo": "skip", **border},
        _marker((t1, t2), "target", star),
        *(_pin(name, point) for name, point in pins),
    ]
    heading = {"xref": "paper", "yref": "paper", "xanchor": "left", "yanchor": "bottom"}
    notes = [
        _tag(below, -0.5, -0.78),
        _tag(above, -0.78, -0.5),
        _tag("target", t1, t2) | {"xshift": -32 * t1, "yshift": -12 * t2},
        {"text": quantity, "x": 1, "y": 1, "xshift": 8, "yshift": 6, "showarrow": False, **heading},
    ]
    square = {"range": [-1, 1], "constrain": "domain", "nticks": 5}
    x, y = axis("y₁", **square), axis("y₂", scaleanchor="x", **square)
    return {"data": data, "layout": layout(x, y, annotations=notes)}


def _marker(point: Point, name: str, marker: dict[str, Any]) -> Trace:
    x, y = point
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": [x],
        "y": [y],
        "marker": marker,
        "cliponaxis": False,
        "hoverinfo": "skip",
    }


def _pin(name: str, point: Point) -> Trace:
    disc = {"size": 20, "color": INK, "line": {"color": "white", "width": 1.5}}
    letter = {"text": [name], "textfont": {"color": "white", "size": 12, "weight": 700}}
    return (
        _marker(point, name, disc)
        | letter
        | {"mode": "markers+text", "uid": f"pin{name}", "meta": {"pin": name.lower()}}
    )


def _tag(word: str, x: float, y: float) -> dict[str, Any]:
    return {
        "text": word,
        "x": x,
        "y": y,
        "showarrow": False,
        "bgcolor": "rgba(255,255,255,0.82)",
        "borderpad": 1,
        "font": {"color": INK, "size": 11, "weight": 600},
    }
