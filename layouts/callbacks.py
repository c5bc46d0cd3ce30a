"""The Dash callbacks, which bind the controls to the mathematics, and that to the plots."""

from typing import Any

import flask
from dash import ALL, ClientsideFunction, Dash, Input, Output, State, ctx

from layouts.lanes import TRAINING
from layouts.messages import Request, Shown
from layouts.moment import page_at
from layouts.pages.lessons import REVEALED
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
        flask.g.shareable = not (before or asked.edits or asked.table)
        page = page_at(before.page if before else asked.path)
        keys = [*(before.remembered if before else ()), *(edit.key for edit in asked.edits)]
        # A lesson's answer may quote runs of its own.
        if asked.private or REVEALED.key in keys or (page and page.trains):
            view, children, figures = TRAINING.run(
                answer, asked, before, regions, plots, most_ahead=20
            )
        else:
            view, children, figures = answer(asked, before, regions, plots)
        return view, {name: view[name] for name in Shown.model_fields}, children, figures

    # A slider that has come to rest, or a chosen file, becomes the next request.
    app.clientside_callback(
        ClientsideFunction("atlas", "sliderMoved"), Input({"slider": ALL}, "value")
    )
    app.clientside_callback(
        ClientsideFunction("atlas", "fileChosen"),
        Input({"upload": ALL}, "contents"),
        prevent_initial_call=True,
    )
    app.clientside_callback(ClientsideFunction("atlas", "viewArrived"), Input("view", "data"))
