"""Dash as its tutorials teach it: every tick of a slider returns two whole figures."""

import plotly.graph_objects as go
from dash import ALL, Input, Output, ctx, dcc

from benchmarks.peers.dash_sliders import slider_app
from benchmarks.peers.picture import COST_LINE, FIELD_LINE, INK, picture, sliders, tuned
from benchmarks.peers.plotly_panel import figure

app = slider_app(
    __name__, [dcc.Graph(id=name, config={"showSendToCloud": False}) for name in ("cost", "field")]
)
server = app.server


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
    return figure(cost, COST_LINE), figure(strength, FIELD_LINE).add_trace(quiver)
