"""The textbook Dash app's page: a slider for each parameter of the link's objective."""

from typing import Any
from urllib.parse import parse_qs

from dash import Dash, Input, Output, dcc, html

from benchmarks.peers.picture import sliders


def slider_app(name: str, views: list[Any]) -> Dash:
    app = Dash(name)
    app.layout = html.Div(
        [
            dcc.Location(id="link"),
            dcc.Store(id="objective"),
            html.Div(id="sliders", style={"width": 300}),
            html.Div(views, style={"display": "flex"}),
        ]
    )

    @app.callback(
        Output("objective", "data"), Output("sliders", "children"), Input("link", "search")
    )
    def open_link(query: str) -> tuple[str, list[Any]]:
        [key] = parse_qs(query.lstrip("?")).get("objective", ["mse"])
        rows = []
        for name, p in sliders(key).items():
            slider = dcc.Slider(
                id={"slider": name},
                min=p.low,
                max=p.high,
                step=p.step,
                value=p.default,
                marks=None,
                updatemode="drag",
                allow_direct_input=False,
            )
            rows.append(html.Div([p.symbol, slider]))
        return key, rows

    return app
