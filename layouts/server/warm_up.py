"""Work that a new server does before its first visitor asks for it."""

import threading
import time
from urllib.parse import urlencode

from layouts.engine.messages import SweepRequest
from layouts.engine.settings import Number
from layouts.engine.sweep import pieces
from layouts.engine.view import View
from layouts.pages import site
from layouts.server.document import VERSION, Document

_GZIP = {"Accept-Encoding": "gzip"}


def compress_libraries(app: Document) -> None:
    """A class that arrives at once would otherwise have this done many times over."""
    client = app.server.test_client()
    client.get("/")
    for url in app.libraries:
        client.get(url, headers=_GZIP)


def start_default_sweeps(app: Document) -> None:
    """Fill the cache of answers with the sweeps of the views that a class opens first."""
    threading.Thread(target=_ask_for_sweeps, args=(app,), daemon=True).start()


def _ask_for_sweeps(app: Document) -> None:
    pages = site.NAVIGATION.values()
    led_to = [site.opened(page.path, urlencode(page.opening)) for page in pages]
    bare = [site.opened(page.path) for page in pages if page.opening]
    for views in (led_to, bare):
        _ask_for_sweeps_of(app, views)


def _without(settings: dict[str, str], slider: str) -> dict[str, str]:
    """A browser leaves a slider's own value out of the request for its sweep."""
    return {key: text for key, text in settings.items() if key != slider}


def _ask_for_sweeps_of(app: Document, views: list[View]) -> None:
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
    client = app.server.test_client()
    for _, request in sorted(wanted, key=lambda entry: entry[0] > 0):  # Coarse passes go first.
        # An answer is kept only once it is whole, which takes several turns for a slow sweep.
        for _ in range(10):
            answer = client.get(
                "/_sweep",
                query_string={"of": request.model_dump_json(), "v": VERSION},
                headers=_GZIP,
            )
            if answer.cache_control.immutable:
                break
            time.sleep(1 if answer.status_code == 202 else 0)
