"""Work that a new server does before its first visitor asks for it."""

import threading
import time
from urllib.parse import urlencode

import flask
from flask.testing import FlaskClient

from layouts.engine.messages import SweepRequest
from layouts.engine.settings import Number
from layouts.engine.sweep import pieces
from layouts.engine.view import View
from layouts.pages import site
from layouts.server.document import VERSION, Document

_GZIP = {"Accept-Encoding": "gzip"}
# The background work waits until no visitor has asked for anything for this long. On a lecturer's
# laptop it would otherwise take the processor from the browser in the middle of a drag.
QUIET_SECONDS = 10
_last_visit = 0.0


def note_visits(app: Document) -> None:
    @app.server.before_request  # type: ignore[untyped-decorator]
    def note() -> None:
        global _last_visit
        if "atlas.warm_up" not in flask.request.environ and flask.request.path != "/healthz":
            _last_visit = time.monotonic()


def before_serving(app: Document) -> None:
    """Compress the libraries and draw the home page's sweeps, once for all workers."""
    client = _client(app)
    client.get("/")
    for url in app.libraries:
        client.get(url, headers=_GZIP)
    _ask_for_sweeps(app, [site.opened("")])


def in_the_background(app: Document) -> None:
    """Fill the cache of answers with the sweeps of the other views that a class opens first."""
    pages = site.NAVIGATION.values()
    led_to = [site.opened(page.path, urlencode(page.opening)) for page in pages]
    bare = [site.opened(page.path) for page in pages if page.opening]
    threading.Thread(target=_ask_for_sweeps, args=(app, led_to + bare), daemon=True).start()


def _client(app: Document) -> FlaskClient:
    client: FlaskClient = app.server.test_client()
    client.environ_base["atlas.warm_up"] = "yes"
    return client


def _without(settings: dict[str, str], slider: str) -> dict[str, str]:
    """A browser leaves a slider's own value out of the request for its sweep."""
    return {key: text for key, text in settings.items() if key != slider}


def _ask_for_sweeps(app: Document, views: list[View]) -> None:
    wanted = [
        (
            number,
            SweepRequest(
                page=view.page.path, settings=_without(view.settings, key), slider=key, stops=stops
            ),
        )
        for view in views
        for key, setting in view.link.settings.items()
        if isinstance(setting, Number) and setting.stops and view.scene.sweeping(key) != "never"
        for number, stops in enumerate(pieces(len(setting.stops)))
    ]
    client = _client(app)
    for _, request in sorted(wanted, key=lambda entry: entry[0] > 0):  # Coarse passes go first.
        # An answer is kept only once it is whole, which takes several turns for a slow sweep.
        for _ in range(10):
            while _last_visit and time.monotonic() < _last_visit + QUIET_SECONDS:
                time.sleep(1)
            answer = client.get(
                "/_sweep",
                query_string={"of": request.model_dump_json(), "v": VERSION},
                headers=_GZIP,
            )
            if answer.cache_control.immutable:
                break
            time.sleep(1 if answer.status_code == 202 else 0)
