"""The routes beside Dash's own, and the refusal of requests that no page would make."""

import io
import math
import re
from collections.abc import Callable, Iterable
from typing import Any

import flask
import segno
from dash import Dash
from dash.exceptions import CallbackException, DependencyException
from plotly.io.json import to_json_plotly
from pydantic import ValidationError
from werkzeug.exceptions import BadRequest, HTTPException

from layouts.cache import privately
from layouts.config import CONFIG
from layouts.export import ExportRequest, export
from layouts.lanes import SWEEPS, TRAINING, BusyError
from layouts.link import RefusalError
from layouts.messages import MOST_BODY_BYTES, CallbackBody
from layouts.serving.document import scripts
from layouts.site import PAGES
from layouts.sweep import SweepRequest, UnfinishedError, sweep

# So little is spent on a sweep that its browser has stopped asking for.
SWEEP_TURN = 0.4


def add_routes(app: Dash) -> None:
    server: flask.Flask = app.server
    server.config["MAX_CONTENT_LENGTH"] = MOST_BODY_BYTES
    server.wsgi_app = _without_prefix(server.wsgi_app)  # type: ignore[method-assign]

    @server.before_request
    def check_callback() -> None:
        """Dash takes the shape of a callback's request on trust."""
        if flask.request.path == "/_dash-update-component":
            if flask.request.content_encoding:
                raise BadRequest("Requests are not compressed.")
            CallbackBody.model_validate_json(flask.request.get_data())

    @server.get("/healthz")
    def health() -> flask.Response:
        return _plain("ok", 200)

    @server.get("/_scripts.js")
    def send_scripts() -> flask.Response:
        return flask.Response(scripts(), mimetype="text/javascript")

    @server.route("/_sweep", methods=["GET", "POST"])
    def send_sweep() -> flask.Response:
        """A browser keeps the answer to a GET. A table, or a long request, comes by POST."""
        asked = flask.request.args.get("of") or flask.request.get_data()
        request = SweepRequest.model_validate_json(asked)
        # A sweep of a run goes where that run is cached, but gives way to the views there.
        lane, most_ahead = (TRAINING, 0) if PAGES[request.page].trains else (SWEEPS, 3)
        if flask.request.headers.get("Urgent") == "true":  # A hand is on its slider.
            most_ahead += 8
        try:
            answer = lane.run(_sweep_json, request, most_ahead=most_ahead)
        except (BusyError, UnfinishedError):
            return _plain("Not ready yet; ask again.", 202)
        flask.g.shareable = not request.table
        return flask.Response(answer, mimetype="application/json")

    @server.post("/_export")
    def send_export() -> flask.Response:
        request = ExportRequest.model_validate_json(flask.request.get_data())
        answer = TRAINING.run(_export_json, request, most_ahead=16)
        return flask.Response(answer, mimetype="application/json")

    @server.get("/_qr")
    def send_qr_code() -> flask.Response:
        picture = io.BytesIO()
        code = segno.make_qr(flask.request.args["text"], mask=0)
        code.save(picture, kind="svg", light="white", omitsize=True)
        return flask.Response(picture.getvalue(), mimetype="image/svg+xml")

    @server.errorhandler(BusyError)
    def busy(error: Exception) -> flask.Response:
        response = _plain("The server is busy. Try again in a moment.", 503)
        response.headers["Retry-After"] = "2"
        return response

    @server.errorhandler(HTTPException)
    def explain(error: HTTPException) -> flask.Response:
        return _plain(error.description or error.name, error.code or 400)

    @server.errorhandler(ValidationError)
    def name_the_fault(error: ValidationError) -> flask.Response:
        fault = error.errors(include_input=False)[0]
        return _plain(
            f"{'.'.join(map(str, fault['loc'])) or 'The request'}: {fault['msg']}"[:300], 400
        )

    @server.errorhandler(DependencyException)
    @server.errorhandler(FileNotFoundError)  # Dash lists source maps that it does not ship.
    def no_such_script(error: Exception) -> flask.Response:
        return _plain("There is no such file.", 404)

    @server.errorhandler(CallbackException)
    @server.errorhandler(ValueError)
    @server.errorhandler(KeyError)
    @server.errorhandler(RefusalError)
    def refuse(error: Exception) -> flask.Response:
        return _plain(f"This request is not one that the page makes: {error}"[:300], 400)


def warm_up(server: flask.Flask) -> None:
    """Compress the scripts now, so that a class arriving at once does not do it many times over."""
    client, gzip = server.test_client(), {"Accept-Encoding": "gzip"}
    for url in re.findall(r'<script src="(.+?)"', client.get("/").text):
        client.get(url, headers=gzip)


def _sweep_json(request: SweepRequest) -> str:
    # A run's sweep is bounded with the run, and done in one go, since a table's is never cached.
    with privately(bool(request.table)):
        return str(
            to_json_plotly(sweep(request, math.inf if PAGES[request.page].trains else SWEEP_TURN))
        )


def _export_json(request: ExportRequest) -> str:
    with privately(bool(request.table)):
        return str(to_json_plotly(export(request)))


def _plain(text: str, status: int) -> flask.Response:
    return flask.Response(text, status, mimetype="text/plain")


def _without_prefix(inner: Callable[..., Iterable[bytes]]) -> Callable[..., Iterable[bytes]]:
    """The same server then works whether a proxy passes the prefix on or strips it."""

    def outer(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        path = environ.get("PATH_INFO", "")
        if f"{path}/".startswith(CONFIG.prefix):
            environ["PATH_INFO"] = "/" + path[len(CONFIG.prefix) :]
        return inner(environ, start_response)

    return outer
