"""Filled contours in Plotly."""

import plotly.graph_objects as go

from benchmarks.peers.picture import SIDE, View


def figure(
    view: View, line: str, values: dict[str, float], side: int = SIDE, *, bar: bool = True
) -> go.Figure:
    contour = go.Contour(
        x=view.axis,
        y=view.axis,
        z=view.z.astype("float32"),
        contours={"start": 1, "end": len(view.colours) - 1, "size": 1},
        colorscale=view.colours,
        line={"color": line, "width": 0.7, "smoothing": 0},
        colorbar={
            "tickvals": list(view.ticks),
            "ticktext": list(view.ticks.values()),
            "thickness": 10,
        },
        showscale=bar,
        zorder=-1,
    )
    right = 90 if bar else 10
    layout = go.Layout(
        width=side + 40 + right,
        height=side + 60,
        margin={"l": 40, "r": right, "t": 20, "b": 40, "autoexpand": False},
        xaxis={"range": [-1, 1], "showgrid": False, "zeroline": False},
        yaxis={"range": [-1, 1], "showgrid": False, "zeroline": False},
        showlegend=False,
        meta=values,  # Tells the benchmark which values this figure shows.
    )
    return go.Figure(contour, layout)
