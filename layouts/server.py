"""The HTTP side: routes beside Dash's own, compression and limits."""

import io
import math
from contextlib import suppress
from pathlib import Path
from threading import Lock

import flask
import plotly
import segno
from dash import Dash
from dash.fingerprint import build_fingerprint
from flask_compress import Compress
from plotly.io.json import to_json_plotly

from layouts.cache import privately
from layouts.export import ExportRequest, export
from layouts.first_sight import first_sight
from layouts.sweep import SweepRequest, UnfinishedError, sweep
from objectives.tables import MOST_BYTES

# Dash would fetch plotly.js late, and from an address that browsers may not cache.
PLOTLY_JS = "_dash-component-suites/plotly/" + build_fingerprint(
    "package_data/plotly.min.js", plotly.__version__, 0
)
_SWEEPING, _OWN_TABLES = Lock(), Lock()


def equip(app: Dash) -> None:
    server: flask.Flask = app.server
    prefix = app.config.routes_pathname_prefix
    app.config.external_scripts.append(app.get_relative_path(f"/{PLOTLY_JS}"))
    # A request may carry the table in use and a new one, each a third larger in base 64.
    server.config.update(
        MAX_CONTENT_LENGTH=3 * MOST_BYTES, COMPRESS_ALGORITHM="gzip", COMPRESS_LEVEL=3
    )
    Compress(server)

    @server.after_request
    def add_first_sight(response: flask.Response) -> flask.Response:
        request = flask.request
        if (
            response.mimetype == "text/html"
            and response.status_code == 200
            and request.method == "GET"
        ):
            path, query = (
                request.path.removeprefix(prefix),
                request.query_string.decode(errors="replace"),
            )
            sight = first_sight(path, query, Path(app.config.assets_folder))
            response.set_data(
                response.get_data(as_text=True).replace("<!--first sight-->", str(sight))
            )
        return response

    @server.get(f"{prefix}healthz")
    def health() -> flask.Response:
        return flask.Response("ok", mimetype="text/plain")

    @server.post(f"{prefix}_sweep")
    def send_sweep() -> flask.Response:
        request = SweepRequest.model_validate_json(flask.request.get_data())
        # Sweeps take short turns, one at a time. So they never crowd out a view, and little is
        # spent on one that its browser has stopped asking for.
        # Nothing of a user's table is cached, so its sweep must be done in one go, in its own lane.
        lane, seconds = (_OWN_TABLES, math.inf) if request.table else (_SWEEPING, 0.6)
        if lane.acquire(timeout=0.5):
            try:
                with suppress(UnfinishedError), privately(bool(request.table)):
                    return flask.jsonify(sweep(request, seconds))
            finally:
                lane.release()
        return flask.Response("Not ready yet; ask again.", 202, mimetype="text/plain")

    @server.post(f"{prefix}_export")
    def send_export() -> flask.Response:
        request = ExportRequest.model_validate_json(flask.request.get_data())
        with privately(bool(request.table)):
            return flask.Response(to_json_plotly(export(request)), mimetype="application/json")

    @server.get(f"{prefix}_qr")
    def send_qr_code() -> flask.Response:
        picture = io.BytesIO()
        segno.make_qr(flask.request.args["text"]).save(
            picture, kind="svg", light="white", omitsize=True
        )
        return flask.Response(picture.getvalue(), mimetype="image/svg+xml")

    @server.errorhandler(ValueError)
    @server.errorhandler(KeyError)
    def refuse(error: Exception) -> flask.Response:
        server.logger.warning("Refused a request: %.300r", error)
        return flask.Response(
            "This request is not one that the page makes.", 400, mimetype="text/plain"
        )
