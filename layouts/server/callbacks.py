"""The Dash callback, which binds the controls to the mathematics, and that to the plots.

The browser writes a request into one store, and the callback writes its update into another.
"""

from typing import Any, Literal

import flask
from dash import ClientsideFunction, Dash, Input, Output, dcc
from pydantic import BaseModel, ConfigDict

from layouts.engine.messages import Update, UpdateRequest, reading_request
from layouts.server import work
from objectives.errors import InputError


class _Input(BaseModel):
    id: Literal["request"]
    property: Literal["data"]
    value: Any


class _Output(BaseModel):
    id: Literal["update"]
    property: Literal["data"]


class _Envelope(BaseModel):
    """What Dash's renderer sends. Dash itself takes this shape on trust."""

    model_config = ConfigDict(extra="forbid")

    output: Literal["update.data"]
    outputs: _Output
    inputs: tuple[_Input]
    changedPropIds: list[Literal["request.data"]] = []
    parsedChangedPropsIds: list[Literal["request.data"]] = []


def register(app: Dash) -> None:
    app.layout = [dcc.Store(id="request"), dcc.Store(id="update")]

    @app.callback(Output("update", "data"), Input("request", "data"), prevent_initial_call=True)
    def answer(message: Any) -> Update:
        with reading_request():
            request = UpdateRequest.model_validate(message)
        flask.g.shareable = not (request.edits or request.table)
        return work.update(request)

    app.clientside_callback(ClientsideFunction("atlas", "updated"), Input("update", "data"))

    @app.server.before_request  # type: ignore[untyped-decorator]
    def check_envelope() -> None:
        if flask.request.path == "/_dash-update-component":
            if flask.request.content_encoding:
                raise InputError("Requests are not compressed.")
            with reading_request():
                _Envelope.model_validate_json(flask.request.get_data())
