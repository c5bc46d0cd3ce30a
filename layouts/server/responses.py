"""What happens to every response: its headers, its compression, and its reuse.

A class sends the same few requests hundreds of times, so those are answered from memory.
"""

from collections.abc import Hashable
from threading import Lock
from typing import Any

import flask
from cachetools import LRUCache
from zlib_ng import gzip_ng

from layouts.engine.messages import SweepRequest, reading_request
from layouts.server.config import CONFIG
from layouts.server.document import START_HASH, Document

_YEAR = 365 * 24 * 3600
# Scripts have a cache of their own, so that no amount of other traffic has them compressed again.
_SCRIPTS: LRUCache[Hashable, Any] = LRUCache(24_000_000, lambda kept: len(kept[0]) + 2000)
_ANSWERS: LRUCache[Hashable, Any] = LRUCache(10_000_000, lambda kept: len(kept[0]) + 20_000)
_LOCK = Lock()
# Dash and Flask would ask the system for these, and some Windows machines call a script text/plain.
_TYPES = {"js": "text/javascript", "woff2": "font/woff2", "ico": "image/x-icon"}
# A page in a sandboxed frame may have no origin, and then even its own server counts as foreign.
_FOR_SANDBOXES = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Content-Type, Urgent",
    "Access-Control-Max-Age": "7200",
}


def prepare_responses(app: Document) -> None:
    """A handler sets `flask.g.shareable` to let others have its answer, and `flask.g.immutable`
    to let browsers keep it.
    """
    policy = [
        "default-src 'self'",
        f"script-src 'self' {START_HASH}",
        # Plotly and Dash write styles as they draw, and Plotly saves pictures by way of blobs.
        "style-src 'self' 'unsafe-inline'",
        "img-src 'self' data: blob:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'none'",
        # A * here would still shut out a course page opened from a file.
        *[f"frame-ancestors {CONFIG.embedders}"] * (CONFIG.embedders != "*"),
    ]
    headers = {
        "Content-Security-Policy": "; ".join(policy),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
        "Vary": "Accept-Encoding",
    }
    # These let any site read the answers, so a teacher with lessons of their own has to ask for it.
    asked = "embedders" in CONFIG.model_fields_set or CONFIG.lessons is None
    if asked and not set(CONFIG.embedders.split()) <= {"'none'", "'self'"}:
        headers |= _FOR_SANDBOXES

    @app.server.before_request  # type: ignore[untyped-decorator]
    def reuse() -> flask.Response | None:
        if flask.request.method == "OPTIONS":  # The browser only wants to see the headers.
            return flask.Response(status=204)
        with _LOCK:
            kept = _cache().get(_key())
        flask.g.reused = bool(kept)
        return flask.Response(kept[0], headers=kept[1]) if kept else None

    @app.server.after_request  # type: ignore[untyped-decorator]
    def finish(response: flask.Response) -> flask.Response:
        if flask.g.get("reused"):
            return response
        response.headers.update(headers)
        if response.status_code != 200:
            return response
        if _is_script():
            response.mimetype = _TYPES.get(flask.request.path.rpartition(".")[2], "text/plain")
        # During an update, a request for a new file may reach a server that has only the old one.
        immutable = (
            flask.g.get("immutable") or CONFIG.prefix + flask.request.path[1:] in app.libraries
        )
        response.headers["Cache-Control"] = (
            f"public, max-age={_YEAR}, immutable" if immutable else "no-cache"
        )
        if _accepts_gzip() and (response.content_length or 0) > 500:
            # A script is packed tightly, since that is done only once.
            level = 9 if _is_script() and immutable else 2
            response.set_data(gzip_ng.compress(response.get_data(), level))
            response.content_encoding = "gzip"
        if _key() and ((_is_script() and immutable) or flask.g.get("shareable")):
            with _LOCK:
                _cache()[_key()] = response.get_data(), list(response.headers)
        return response


def _is_script() -> bool:
    return flask.request.path.startswith(("/_dash-component-suites/", "/_static/"))


def _accepts_gzip() -> bool:
    return flask.request.accept_encodings["gzip"] > 0


def _cache() -> LRUCache[Hashable, Any]:
    return _SCRIPTS if _is_script() else _ANSWERS


def _key() -> Hashable:
    """All that an answer depends on, or None for a request too large to be common."""
    request = flask.request
    if _is_script():
        return request.method, request.path, _accepts_gzip()
    if (request.content_length or 0) > 8000:
        return None
    if request.path == "/_sweep" and "of" in request.args:
        # The server's own requests at start-up are spelled differently from a browser's.
        with reading_request():
            sweep = SweepRequest.model_validate_json(request.args["of"]).model_dump_json()
        return sweep, request.args.get("v"), request.method, _accepts_gzip()
    asked = request.get_data() if request.method == "POST" else request.query_string
    return (request.method, request.path, asked, _accepts_gzip()) if len(asked) <= 8000 else None
