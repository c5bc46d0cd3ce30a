"""Dash as its tutorials teach it: every tick of a slider returns two whole figures."""

import plotly.graph_objects as go
from dash import ALL, Input, Output, ctx, dcc

from benchmarks.peers.dash_sliders import slider_app
from benchmarks.peers.picture import COST_LINE, FIELD_LINE, INK, SIDE, View, picture, sliders, tuned

app = slider_app(
    __name__, [dcc.Graph(id=name, config={"showSendToCloud": False}) for name in ("cost", "field")]
)
server = app.server


def figure(view: View, line: str, values: dict[str, float]) -> go.Figure:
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
        meta=values,  # Tells the benchmark which values this figure shows.
    )
    return go.Figure(contour, layout)


@app.callback(
    Output("cost", "figure"),
    Output("field", "figure"),
    Input("objective", "data"),
    Input({"slider": ALL}, "value"),
)
def draw(key: str, positions: list[float]) -> tuple[go.Figure, go.Figure]:
    values = dict(zip(sliders(key), positions, strict=True))
    moved = ctx.triggered_id["slider"] if isinstance(ctx.triggered_id, dict) else None
    cost, strength, arrows = picture(tuned(key, values, moved))
    (x, y), (u, v) = arrows[:, 0].T, (arrows[:, 1] - arrows[:, 0]).T
    quiver = go.Quiver(
        x=x,
        y=y,
        u=u,
        v=v,
        anchor="tail",
        arrowref="data",
        lengthmode="raw",
        marker={"color": INK, "line": {"width": 1.2}},
    )
    return figure(cost, COST_LINE, values), figure(strength, FIELD_LINE, values).add_trace(quiver)
