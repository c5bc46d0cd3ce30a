"""Filled contours in Plotly."""

import plotly.graph_objects as go

from benchmarks.peers.picture import SIDE, View


def figure(view: View, line: str) -> go.Figure:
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
        zorder=-1,
    )
    layout = go.Layout(
        width=SIDE + 130,
        height=SIDE + 60,
        margin={"l": 40, "r": 90, "t": 20, "b": 40, "autoexpand": False},
        xaxis={"range": [-1, 1], "showgrid": False, "zeroline": False},
        yaxis={"range": [-1, 1], "showgrid": False, "zeroline": False},
        showlegend=False,
    )
    return go.Figure(contour, layout)
