"""The routes beside Dash's own, and the refusal of requests that no page would make."""

import io
from collections.abc import Callable, Iterable
from typing import Any

import flask
import segno
from dash.exceptions import DependencyException
from werkzeug.exceptions import HTTPException

from layouts.components.assets import ASSETS
from layouts.engine.messages import MOST_BODY_BYTES, ExportRequest, SweepRequest, reading_request
from layouts.pages import site
from layouts.server import work
from layouts.server.config import CONFIG
from layouts.server.document import VERSION, Document
from layouts.server.pools import BusyError
from objectives.errors import InputError


def add_routes(app: Document) -> None:
    server: flask.Flask = app.server
    server.config["MAX_CONTENT_LENGTH"] = MOST_BODY_BYTES
    server.wsgi_app = _without_prefix(server.wsgi_app)  # type: ignore[method-assign]

    @server.get("/healthz")
    def health() -> flask.Response:
        return _plain("ok", 200)

    @server.get("/_static/<version>/<path:name>")
    def send_asset(version: str, name: str) -> flask.Response:
        flask.g.immutable = version == VERSION
        response = flask.send_from_directory(ASSETS, name, conditional=False)
        response.direct_passthrough = False  # Its bytes have to be read, to be compressed.
        return response

    @server.get("/_image/<digest>")
    def send_image(digest: str) -> flask.Response:
        image = site.IMAGES.get(digest) or flask.abort(404)
        flask.g.immutable = True
        return flask.Response(image.content, mimetype=image.media_type)

    @server.route("/_sweep", methods=["GET", "POST"])
    def send_sweep() -> flask.Response:
        """A browser keeps the answer to a GET. A table, or a long request, comes by POST."""
        asked = flask.request.args.get("of") or flask.request.get_data()
        with reading_request():
            request = SweepRequest.model_validate_json(asked)
        try:
            answer, whole = work.sweep(
                request, urgent=flask.request.headers.get("Urgent") == "true"
            )
        except BusyError:
            return _plain("Not ready yet; ask again.", 202)
        flask.g.shareable = whole and not request.table
        flask.g.immutable = flask.g.shareable and flask.request.args.get("v") == VERSION
        return flask.Response(answer, mimetype="application/json")

    @server.post("/_export")
    def send_export() -> flask.Response:
        with reading_request():
            request = ExportRequest.model_validate_json(flask.request.get_data())
        return flask.Response(work.export(request), mimetype="application/json")

    @server.get("/_qr")
    def send_qr_code() -> flask.Response:
        try:
            code = segno.make_qr(flask.request.args["text"], mask=0)
        except segno.DataOverflowError as error:
            raise InputError("This link is too long for a QR code.") from error
        code.save(picture := io.BytesIO(), kind="svg", light="white", omitsize=True)
        return flask.Response(picture.getvalue(), mimetype="image/svg+xml")

    # Any exception that has no handler here is a bug. Flask logs it, and answers with a 500.
    @server.errorhandler(InputError)
    def refuse(error: InputError) -> flask.Response:
        return _plain(str(error)[:300], 400)

    @server.errorhandler(BusyError)
    def busy(error: Exception) -> flask.Response:
        response = _plain("The server is busy. Try again in a moment.", 503)
        response.headers["Retry-After"] = "2"
        return response

    @server.errorhandler(HTTPException)
    def explain(error: HTTPException) -> flask.Response:
        return _plain(error.description or error.name, error.code or 400)

    @server.errorhandler(DependencyException)
    @server.errorhandler(FileNotFoundError)  # Dash lists source maps that it does not ship.
    def no_such_script(error: Exception) -> flask.Response:
        if not flask.request.path.startswith("/_dash-component-suites/"):
            raise error
        return _plain("There is no such file.", 404)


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
