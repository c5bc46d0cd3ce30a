"""The HTTP side: routes beside Dash's own, compression and limits."""

from typing import Any

import flask
import plotly
from dash import Dash
from dash.fingerprint import build_fingerprint
from flask_compress import Compress

from layouts.sweep import SweepRequest, sweep

# Dash would fetch plotly.js late, and from an address that browsers may not cache.
PLOTLY_JS = "_dash-component-suites/plotly/" + build_fingerprint(
    "package_data/plotly.min.js", plotly.__version__, 0
)


def equip(app: Dash) -> None:
    server: flask.Flask = app.server
    prefix = app.config.routes_pathname_prefix
    app.config.external_scripts.append(app.get_relative_path(f"/{PLOTLY_JS}"))
    server.config.update(MAX_CONTENT_LENGTH=1_000_000, COMPRESS_ALGORITHM="gzip", COMPRESS_LEVEL=3)
    Compress(server)

    @server.get(f"{prefix}healthz")
    def health() -> flask.Response:
        return flask.Response("ok", mimetype="text/plain")

    @server.post(f"{prefix}_sweep")
    def send_sweep() -> dict[str, Any]:
        return sweep(SweepRequest.model_validate_json(flask.request.get_data()))

    @server.errorhandler(ValueError)
    @server.errorhandler(KeyError)
    def refuse(error: Exception) -> flask.Response:
        server.logger.warning("Refused a request: %.300r", error)
        return flask.Response(
            "This request is not one that the page makes.", 400, mimetype="text/plain"
        )
