"""The Dash callbacks, which bind the controls to the mathematics, and that to the plots."""

from typing import Any

import flask
from dash import ALL, ClientsideFunction, Dash, Input, Output, State, ctx

from layouts.lanes import TRAINING
from layouts.messages import Request, Shown
from layouts.session import answer


def register(app: Dash) -> None:
    @app.callback(
        Output("view", "data"),
        Output("shown", "data"),
        Output({"region": ALL}, "children"),
        Output({"plot": ALL}, "figure"),
        Input("request", "data"),
        State("shown", "data"),
        prevent_initial_call=True,
    )
    def update(request: Any, shown: Any) -> Any:
        asked = Request.model_validate(request)
        before = None if shown is None else Shown.model_validate(shown)
        regions = [output["id"]["region"] for output in ctx.outputs_list[2]]
        plots = [output["id"]["plot"] for output in ctx.outputs_list[3]]
        flask.g.shareable = not (before or asked.edits or asked.private)
        view, children, figures = TRAINING.run_if_costly(
            answer, asked, before, regions, plots, most_ahead=20
        )
        return view, {name: view[name] for name in Shown.model_fields}, children, figures

    # Once Dash's slider has stopped changing, its value becomes the next request. So does a file.
    app.clientside_callback(
        ClientsideFunction("atlas", "sliderMoved"), Input({"slider": ALL}, "value")
    )
    app.clientside_callback(
        ClientsideFunction("atlas", "fileChosen"),
        Input({"upload": ALL}, "contents"),
        prevent_initial_call=True,
    )
    app.clientside_callback(ClientsideFunction("atlas", "viewArrived"), Input("view", "data"))
