"""Seven panels as Dash's tutorials teach it: one callback returns every figure whole."""

import plotly.graph_objects as go
from dash import Dash, Input, Output, dcc, html

from benchmarks.peers.picture import COST_LINE, INK, cost_view
from benchmarks.peers.plotly_panel import figure
from benchmarks.peers.race import PANEL_SIDE, lineup, paths
from benchmarks.shots import GALLERY_SLIDERS, PANELS
from layouts.figures.palette import TRAIL

app = Dash(__name__)
server = app.server
sliders = [
    dcc.Slider(t.low, t.high, t.step, value=t.default, marks=None, id={"slider": name})
    for name, t in GALLERY_SLIDERS.items()
]
graphs = [dcc.Graph(id=name, config={"showSendToCloud": False}) for name in PANELS]
app.layout = html.Div([*sliders, html.Div(graphs, style={"display": "flex", "flexWrap": "wrap"})])


@app.callback(
    [Output(name, "figure") for name in PANELS],
    [Input({"slider": name}, "value") for name in GALLERY_SLIDERS],
)
def draw(*positions: float) -> list[go.Figure]:
    values = dict(zip(GALLERY_SLIDERS, positions, strict=True))
    figures = []
    for objective in lineup(values).values():
        whole, (x, y) = paths(objective, values)
        panel = figure(cost_view(objective, bar=False), COST_LINE, values, PANEL_SIDE, bar=False)
        panel.add_scatter(x=whole[0], y=whole[1], mode="lines", line={"color": INK, "dash": "dot"})
        panel.add_scatter(x=x, y=y, mode="lines", line={"color": TRAIL, "width": 2.5})
        panel.add_scatter(x=x[-1:], y=y[-1:], mode="markers", marker={"color": TRAIL, "size": 12})
        figures.append(panel)
    return figures
